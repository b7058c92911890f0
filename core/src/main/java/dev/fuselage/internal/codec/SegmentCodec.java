package dev.fuselage.internal.codec;

import dev.fuselage.NdArray;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.array.Unwraps;
import dev.fuselage.internal.array.Wraps;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.ByteSizes;
import dev.fuselage.io.ArrayCodec;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The bytes of a segment. New ones are native, so that they can be passed to C. */
record SegmentCodec() implements ArrayCodec<MemorySegment> {
  private static final int ALIGNMENT = 64;

  @Override
  public Class<MemorySegment> type() {
    return MemorySegment.class;
  }

  @Override
  public NdArray toArray(MemorySegment value) {
    return Wraps.segment(value);
  }

  @Override
  public MemorySegment fromArray(NdArray array) {
    MemorySegment wrapped = Unwraps.segment(array);
    return wrapped != null ? wrapped : nativeCopy(array);
  }

  static MemorySegment nativeCopy(NdArray array) {
    long bytes = array.size() * array.dtype().byteSize();
    Allocator.checkLimit(bytes);
    MemorySegment copy;
    try {
      copy = Arena.ofAuto().allocate(bytes, ALIGNMENT);
    } catch (OutOfMemoryError refused) {
      throw new MemoryLimitException(
          "cannot allocate a segment of %s: %s; use copyTo with a segment of your own"
              .formatted(ByteSizes.format(bytes), refused.getMessage()));
    }
    Reads.copy(array, Buffer.ofSegment(copy), 0);
    return copy;
  }
}
