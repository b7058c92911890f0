package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.storage.ForeignStorages;
import dev.fuselage.type.DType;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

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

  /** The Java array that an array shares, if it does. */
  public static @Nullable Object javaArrayOf(NdArray array) {
    ArrayHandle handle = ArrayHandle.of(array);
    return handle.wrapsMemory()
            && handle.storage().current().definition() instanceof Definition.Stored(Buffer buffer)
        ? buffer.array()
        : null;
  }

  /** Whether two arrays are separate wraps of overlapping memory, which a kernel takes for two. */
  public static boolean overlapApart(NdArray first, NdArray second) {
    ArrayHandle a = ArrayHandle.of(first);
    ArrayHandle b = ArrayHandle.of(second);
    return a.wrapsMemory()
        && b.wrapsMemory()
        && a.storage() != b.storage()
        && a.sharesStorageWith(b);
  }
}
