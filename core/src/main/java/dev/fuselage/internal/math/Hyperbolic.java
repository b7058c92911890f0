package dev.fuselage.internal.math;

import static dev.fuselage.internal.math.Coefficients.LN_2;
import static dev.fuselage.internal.math.Floats.*;
import static dev.fuselage.internal.math.MathFunction.LOG1P;

import dev.fuselage.internal.scalar.Value;

/** Hyperbolic functions and their inverses, through expm1 and log1p so that nothing cancels. */
final class Hyperbolic {
  /** From here on, {@code exp(-x)} is lost beside {@code exp(x)}. */
  private static final double ONE_SIDED = 20;

  /** From here on, 1 is lost beside x, whose square is still finite. */
  private static final double LARGE = 0x1p60;

  private Hyperbolic() {}

  static Value sinh(Value x) {
    Value grown = Exponentials.moderateExpm1(x.abs());
    Value moderate = grown.add(grown.div(grown.add(1))).mul(0.5);
    return flipSign(x.abs().lt(ONE_SIDED).select(moderate, Exponentials.halfExp(x.abs())), x);
  }

  static Value cosh(Value x) {
    Value half = Exponentials.halfExp(x.abs());
    return half.add(x.like(0.25).div(half));
  }

  static Value tanh(Value x) {
    Value grown = Exponentials.moderateExpm1(atMost(x.abs(), ONE_SIDED).mul(2));
    return flipSign(grown.div(grown.add(2)), x);
  }

  static Value asinh(Value x) {
    Value a = x.abs();
    Value rootLessOne = a.mul(a).div(a.fma(a, x.like(1)).sqrt().add(1));
    return flipSign(logOfTwiceOr(a, a.add(rootLessOne)), x);
  }

  static Value acosh(Value x) {
    Value t = x.sub(1);
    return x.lt(1).select(x.like(Double.NaN), logOfTwiceOr(x, t.add(t.fma(t, t.add(t)).sqrt())));
  }

  static Value atanh(Value x) {
    Value a = x.abs();
    return flipSign(LOG1P.apply(a.add(a).div(x.like(1).sub(a))).mul(0.5), x);
  }

  /** {@code log(2x)} for a large x, and otherwise {@code log1p(moderate)}. */
  private static Value logOfTwiceOr(Value x, Value moderate) {
    Value large = x.gt(LARGE);
    return LOG1P.apply(large.select(x, moderate)).add(large.select(LN_2.high(x), x.like(0)));
  }
}
