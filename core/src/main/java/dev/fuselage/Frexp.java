package dev.fuselage;

import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;

/**
 * Floats taken apart, so that each is its mantissa times 2 to the power of its exponent.
 *
 * {@snippet :
 * Frexp parts = Nd.frexp(24.0);
 * assert parts.mantissa().toDouble() == 0.75 && parts.exponent().toInt() == 5;
 * }
 */
public final class Frexp {
  private static final int FRACTION_BITS = Double.PRECISION - 1;

  /** Scaled by 2 to this power, a subnormal double is a normal one. */
  private static final int LIFT = 64;

  private final NdArray mantissa;
  private final NdArray exponent;

  Frexp(NdArray array) {
    NdArray x = Casts.to(array, array.dtype().promote(DType.FLOAT16));
    NdArray magnitude = Casts.asConstant(Arguments.float64(x, "the operand of frexp")).abs();
    NdArray isTiny = magnitude.less(Double.MIN_NORMAL);
    NdArray normal = Nd.where(isTiny, magnitude.mul(Math.scalb(1.0, LIFT)), magnitude);
    NdArray biased = normal.view(DType.INT64).rightShift(FRACTION_BITS);
    NdArray power = biased.sub(Nd.where(isTiny, LIFT, 0)).sub(Double.MAX_EXPONENT - 1);
    this.exponent = Nd.where(x.isfinite().logicalAnd(x), power, 0).astype(DType.INT32);
    this.mantissa = Nd.ldexp(x, exponent.neg());
  }

  /** From a half up to 1 in magnitude. Zero, infinity and NaN are their own. */
  public NdArray mantissa() {
    return mantissa;
  }

  /** The int32 exponents. */
  public NdArray exponent() {
    return exponent;
  }
}
