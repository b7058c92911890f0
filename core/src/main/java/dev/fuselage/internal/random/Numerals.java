package dev.fuselage.internal.random;

import static dev.fuselage.internal.scalar.ScalarType.F64;

import dev.fuselage.internal.scalar.Value;

/** Small arithmetic on float64 values that several samplers share. */
final class Numerals {
  /** Its last place is 1, so a sum with it holds a small whole number in its low bits. */
  private static final double ROUNDER = 0x1.8p52;

  private Numerals() {}

  /** With coefficients from the constant term up. */
  static Value polynomial(double[] coefficients, Value x) {
    Value sum = x.like(coefficients[coefficients.length - 1]);
    for (int i = coefficients.length - 2; i >= 0; i--) {
      sum = sum.fma(x, x.like(coefficients[i]));
    }
    return sum;
  }

  static Value reciprocal(Value x) {
    return x.like(1).div(x);
  }

  /** A whole number near to one under 2^51 in size, in fewer steps than {@link Value#rint}. */
  static Value nearest(Value x) {
    return x.add(ROUNDER).sub(ROUNDER);
  }

  /** A whole number under 2^51 in size as an I64, by a bit cast, as AVX2 cannot convert it. */
  static Value toLong(Value whole) {
    return whole.add(ROUNDER).bits().sub(F64.bitsOf(ROUNDER));
  }
}
