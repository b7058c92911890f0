package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.memory.Buffer;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Gives back the memory that {@link Wraps} took. Memory of our own is never given out: it is reused
 * when its array dies, and a write to it from outside would reach expressions built earlier.
 */
public final class Unwraps {
  private Unwraps() {}

  /** The Java array that a writable array wraps, whole and in order; or null. */
  public static @Nullable Object array(NdArray array) {
    ArrayHandle handle = ArrayHandle.of(array);
    Buffer buffer = wrapped(handle);
    return buffer != null && handle.isWritable() && buffer.byteSize() == byteSize(handle)
        ? buffer.array()
        : null;
  }

  /** The wrapped bytes of the elements, if they follow one another in C order; or null. */
  public static @Nullable MemorySegment segment(NdArray array) {
    ArrayHandle handle = ArrayHandle.of(array);
    Buffer buffer = wrapped(handle);
    if (buffer == null || !buffer.hasSegment()) {
      return null;
    }
    MemorySegment bytes = buffer.segment().asSlice(handle.layout().offset(), byteSize(handle));
    return handle.isWritable() ? bytes : bytes.asReadOnly();
  }

  private static @Nullable Buffer wrapped(ArrayHandle array) {
    return array.storage().isForeign()
            && array.size() > 0
            && array.layout().isDense(array.dtype().byteSize())
            && array.storage().current().definition() instanceof Definition.Stored(Buffer buffer)
        ? buffer
        : null;
  }

  private static long byteSize(NdArray array) {
    return array.size() * array.dtype().byteSize();
  }
}
