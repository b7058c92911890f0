package dev.fuselage.internal.array;

import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.runtime.ForeignStorages;
import dev.fuselage.type.DType;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;

/** Arrays over memory that someone else owns. Take a {@code view} for another dtype or shape. */
public final class Wraps {
  private Wraps() {}

  /** The 1-d array over a primitive array, of its own dtype; a {@code char[]} is uint16. */
  public static ArrayHandle array(Object array) {
    DType dtype = DTypes.of(JavaArrays.typeOf(array));
    Layout layout = Layout.dense(new long[] {Array.getLength(array)}, dtype.byteSize());
    return ArrayHandle.of(dtype, ForeignStorages.ofArray(array), layout, DeviceHandle.scoped());
  }

  /**
   * The 1-d uint8 array over a segment, read-only if that is. Its layout's offset need not be 0,
   * and its storage may be larger than the segment, so check a view against the segment's size.
   */
  public static ArrayHandle segment(MemorySegment segment) {
    ForeignStorages.Found found = ForeignStorages.ofSegment(segment);
    Layout layout = Layout.dense(new long[] {segment.byteSize()}, 1).shifted(found.offset());
    ArrayHandle bytes = ArrayHandle.of(DType.UINT8, found.storage(), layout, DeviceHandle.scoped());
    return segment.isReadOnly() ? bytes.readOnly() : bytes;
  }
}
