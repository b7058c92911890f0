package dev.fuselage.internal.print;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.Arrays;

/** The elements that a printed array shows, in C order, or one part of each of them. */
final class Shown {
  private final DType dtype;
  private final Buffer buffer;
  private final long[] offsets;

  private Shown(DType dtype, Buffer buffer, long[] offsets) {
    this.dtype = dtype;
    this.buffer = buffer;
    this.offsets = offsets;
  }

  /** Computes no more of a large array than its corners. */
  static Shown of(NdArray array, PrintSettings settings) {
    ArrayHandle handle = ArrayHandle.of(array);
    Layout corners = corners(handle.layout(), settings);
    if (corners.size() > JavaArrays.MAX_LENGTH) {
      throw new IllegalArgumentException("cannot print " + corners.size() + " elements");
    }
    Buffer buffer = Allocator.allocate(DTypes.element(array.dtype()), corners.size());
    Reads.copy(handle.view(corners), buffer, 0);
    long[] offsets = new long[(int) corners.size()];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = i * array.dtype().byteSize();
    }
    return new Shown(array.dtype(), buffer, offsets);
  }

  DType dtype() {
    return dtype;
  }

  int count() {
    return offsets.length;
  }

  /** The type of the scalars, which for a complex number is that of its parts. */
  ScalarType type() {
    return DTypes.element(dtype).fields().getFirst().type();
  }

  /** The bits of each element's scalar number {@code part}. */
  long[] bits(int part) {
    Element.Field field = DTypes.element(dtype).fields().get(part);
    long[] bits = new long[offsets.length];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = buffer.get(field.type(), offsets[i] + field.offset());
    }
    return bits;
  }

  /** The items of one field of each element. */
  Shown field(StructType.Field field) {
    int count = (int) field.count();
    long[] items = new long[Math.multiplyExact(offsets.length, count)];
    for (int i = 0; i < items.length; i++) {
      items[i] = offsets[i / count] + field.offset() + i % count * field.dtype().byteSize();
    }
    return new Shown(field.dtype(), buffer, items);
  }

  /** Each axis that is cut becomes two: which end, and where in that end. */
  private static Layout corners(Layout layout, PrintSettings settings) {
    long[] shape = new long[2 * layout.rank()];
    long[] strides = new long[shape.length];
    int rank = 0;
    for (int axis = 0; axis < layout.rank(); axis++) {
      long extent = layout.extent(axis);
      if (settings.cuts(layout.shape(), axis)) {
        shape[rank] = 2;
        strides[rank++] = (extent - settings.edgeItems()) * layout.stride(axis);
        extent = settings.edgeItems();
      }
      if (extent != 1) {
        shape[rank] = extent;
        strides[rank++] = layout.stride(axis);
      }
    }
    return new Layout(Arrays.copyOf(shape, rank), Arrays.copyOf(strides, rank), layout.offset());
  }
}
