package dev.fuselage.internal.math.special;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.Value;

/**
 * The modified Bessel function of order 0: a polynomial in {@code x^2} below 8, and above it {@code
 * exp(x) / sqrt(x)} times one in {@code 1 / x}.
 */
final class Bessel {
  private static final int LARGE = 8;

  private Bessel() {}

  static Value i0(Value x) {
    Value a = x.abs();
    // The exponential alone would overflow a little before the result does.
    Value growth = MathFunction.EXP.apply(a.sub(LARGE));
    return a.lt(LARGE).select(small(a), growth.mul(scaledLarge(a).mul(StrictMath.exp(LARGE))));
  }

  static Value i0e(Value x) {
    Value a = x.abs();
    return a.lt(LARGE).select(small(a).mul(MathFunction.EXP.apply(a.neg())), scaledLarge(a));
  }

  private static Value small(Value a) {
    Value square = a.mul(a);
    return SpecialCoefficients.I0.at(square).fma(square, a.like(1));
  }

  private static Value scaledLarge(Value a) {
    return SpecialCoefficients.I0_TAIL.at(a.like(1).div(a).sub(1 / 16.0)).div(a.sqrt());
  }
}
