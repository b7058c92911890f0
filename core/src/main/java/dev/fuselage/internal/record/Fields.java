package dev.fuselage.internal.record;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.Arrays;

/** Views of parts of elements. They share the array's memory, and can be written through. */
public final class Fields {
  private Fields() {}

  /** One field of every element. An array field adds its axes after those of the array. */
  public static NdArray field(NdArray array, String name) {
    StructType.Field field = struct(array).field(name);
    Layout outer = ArrayHandle.of(array).layout();
    Layout inner =
        Layout.dense(
            field.shape().stream().mapToLong(Long::longValue).toArray(), field.dtype().byteSize());
    Layout joined =
        new Layout(
            join(outer.shape(), inner.shape()),
            join(outer.strides(), inner.strides()),
            outer.offset() + field.offset());
    return ArrayHandle.of(array).view(field.dtype(), joined);
  }

  /** The elements with only these fields; the others become padding. */
  public static NdArray select(NdArray array, String... names) {
    return part(array, struct(array).select(names), 0);
  }

  /** The real parts; of real numbers, the array itself. */
  public static NdArray real(NdArray array) {
    return array.dtype().isComplex() ? part(array, array.dtype().realType(), 0) : array;
  }

  /** The imaginary parts; of real numbers, read-only zeros. */
  public static NdArray imag(NdArray array) {
    DType dtype = array.dtype();
    if (dtype instanceof StructType) {
      throw new DTypeException("an array of " + dtype + " has no imaginary part");
    }
    return dtype.isComplex()
        ? part(array, dtype.realType(), dtype.realType().byteSize())
        : Forms.constant(dtype, 0, array.shape()).readOnly();
  }

  static StructType struct(NdArray array) {
    if (array.dtype() instanceof StructType struct) {
      return struct;
    }
    throw new DTypeException("an array of " + array.dtype() + " has no fields");
  }

  private static NdArray part(NdArray array, DType dtype, long offset) {
    ArrayHandle handle = ArrayHandle.of(array);
    return handle.view(dtype, handle.layout().shifted(offset));
  }

  private static long[] join(long[] first, long[] second) {
    long[] joined = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, joined, first.length, second.length);
    return joined;
  }
}
