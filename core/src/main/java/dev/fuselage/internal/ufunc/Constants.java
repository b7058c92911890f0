package dev.fuselage.internal.ufunc;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;

/** Arrays that hold one value and no memory. */
public final class Constants {
  private Constants() {}

  /** A 0-d int64. */
  public static ArrayHandle of(long value) {
    return Forms.constant(DType.INT64, value);
  }

  /** A 0-d float64. */
  public static ArrayHandle of(double value) {
    return Forms.constant(DType.FLOAT64, Double.doubleToRawLongBits(value));
  }

  /** An array in which every element is {@code value}. */
  public static <T> ArrayHandle of(ElementCodec<T> codec, T value, long... shape) {
    return of(codec.dtype(), codec.encode(value), shape);
  }

  /** An array of any dtype, from the bits of each of its fields. */
  public static ArrayHandle of(DType dtype, long[] fieldBits, long... shape) {
    if (Casts.isReal(dtype)) {
      return Forms.constant(dtype, fieldBits[0], shape);
    }
    if (Words.isWide(dtype)) {
      return Words.constant(dtype, fieldBits, shape);
    }
    List<ScalarType> types = DTypes.element(dtype).types();
    List<NdArray> fields = new ArrayList<>();
    for (int i = 0; i < fieldBits.length; i++) {
      fields.add(Forms.constant(DTypes.of(types.get(i)), fieldBits[i], shape));
    }
    return Forms.map(dtype, Casts.function(dtype, dtype), fields);
  }
}
