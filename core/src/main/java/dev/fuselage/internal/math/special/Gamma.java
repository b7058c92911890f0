package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.*;
import static dev.fuselage.internal.math.special.SpecialCoefficients.HALF_LOG_TWO_PI;
import static dev.fuselage.internal.math.special.SpecialCoefficients.POISSON_PEAK;
import static dev.fuselage.internal.math.special.SpecialCoefficients.RECIPROCAL_FACTORIAL;
import static dev.fuselage.internal.math.special.SpecialCoefficients.STIRLING;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.math.Pair;
import dev.fuselage.internal.scalar.Value;

/**
 * The gamma function: below 8 by its recurrence, above by Stirling's formula, and below 0 by
 * reflection.
 */
final class Gamma {
  /** From here up, Stirling's formula needs only a short polynomial. */
  static final int LARGE = 8;

  private Gamma() {}

  static Value gamma(Value x) {
    Value small = product(x).div(reciprocalFactorial(x.sub(x.floor())).mul(atMost(x, 1)));
    Value large = logOfLarge(x).exp();
    Value positive = x.lt(LARGE).select(small, large);
    Value isFar = x.le(-LARGE);
    Value near =
        Routines.rarely(
            x.lt(0).and(isFar.not()),
            positive,
            "reflected_small_gamma",
            y -> reflectedSmall(y.getFirst()),
            x);
    return Routines.rarely(
        isFar, near, "reflected_large_gamma", y -> reflectedLarge(y.getFirst()), x);
  }

  static Value sign(Value x) {
    Value a = x.abs();
    Value negative = choose(isWhole(a.floor().mul(0.5)), x, -1, 1);
    return isPole(x)
        .and(x.ne(0))
        .or(x.isNaN())
        .select(x.like(Double.NaN), x.bits().lt(0).select(negative, x.like(1)));
  }

  /** Whether it is 0, a negative whole number or minus infinity. */
  static Value isPole(Value x) {
    return x.le(0).and(isWhole(x.abs()));
  }

  /**
   * {@code x^x exp(-x) / gamma(1 + x)}, the peak of the Poisson distribution of mean x. It is what
   * is left of the gamma function without its steep part, and hardly feels a rounding of x.
   */
  static Value poissonPeak(Value x) {
    return Routines.call("poisson_peak", y -> definePeak(y.getFirst()), x);
  }

  /** {@code 1 / gamma(1 + f) - 1}, for f from 0 to 1. */
  static Value reciprocalFactorialLessOne(Value f) {
    return RECIPROCAL_FACTORIAL.at(f.sub(0.5)).mul(f.neg().fma(f, f));
  }

  /** What Stirling's formula lacks of {@code gammaln(x)}, from {@code 1 / x}. */
  static Value stirlingError(Value reciprocal) {
    return STIRLING.at(reciprocal.mul(reciprocal)).mul(reciprocal);
  }

  private static Value definePeak(Value x) {
    Value exponent = x.fma(MathFunction.LOG.apply(x), x.neg());
    Value small = MathFunction.EXP.apply(exponent).mul(reciprocalFactorial(x));
    Value t = x.like(1).sub(x.like(12).div(x.add(6)));
    return x.lt(1).select(small, POISSON_PEAK.at(t).div(x.sqrt()));
  }

  private static Value reciprocalFactorial(Value f) {
    return reciprocalFactorialLessOne(f).add(1);
  }

  /** {@code (x - 1) (x - 2) ...} down to the last factor that is at least 1. All are exact. */
  private static Value product(Value x) {
    Value product = atLeast(x.sub(1), 1);
    for (int k = 2; k < LARGE - 1; k++) {
      product = product.mul(atLeast(x.sub(k), 1));
    }
    return product;
  }

  private static Pair logOfLarge(Value x) {
    Value bounded = atMost(x, 256);
    Pair constant = new Pair(HALF_LOG_TWO_PI.high(x), HALF_LOG_TWO_PI.low(x));
    return Pair.logOf(bounded)
        .mul(bounded.sub(0.5))
        .add(constant.add(bounded.neg()))
        .add(stirlingError(x.like(1).div(bounded)));
  }

  /** {@code |gamma(-a)| = pi / (|sin(pi a)| gamma(1 + a))}. */
  private static Value reflectedSmall(Value x) {
    Value a = x.neg();
    Value divisor = product(a).mul(atLeast(a, 1)).mul(Reflection.sine(a));
    return reciprocalFactorial(a.sub(a.floor())).div(divisor).mul(sign(x));
  }

  /** In two halves, because {@code gamma(a)} overflows before the result vanishes. */
  private static Value reflectedLarge(Value x) {
    Value a = x.neg();
    Value half = logOfLarge(a).mul(a.like(-0.5)).exp();
    return half.div(Reflection.sine(a).mul(a)).mul(half).mul(sign(x));
  }
}
