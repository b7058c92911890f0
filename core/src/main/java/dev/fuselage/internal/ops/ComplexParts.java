package dev.fuselage.internal.ops;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.function.UnaryOperator;

/** Operations that NumPy applies to the two parts of a complex array separately. */
public final class ComplexParts {
  private ComplexParts() {}

  /** Joins two real arrays. Unlike {@code real + 1j * imag}, it keeps infinities and -0.0. */
  public static NdArray join(DType dtype, NdArray real, NdArray imag) {
    return Forms.map(dtype, Casts.function(dtype, dtype), List.of(real, imag));
  }

  /** Applies an operation that keeps the dtype to each part, or to a real array as it is. */
  public static NdArray map(NdArray array, UnaryOperator<NdArray> operation) {
    return array.dtype().isComplex()
        ? join(array.dtype(), operation.apply(array.real()), operation.apply(array.imag()))
        : operation.apply(array);
  }
}
