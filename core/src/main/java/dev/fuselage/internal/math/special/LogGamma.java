package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.*;
import static dev.fuselage.internal.math.special.SpecialCoefficients.*;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.Value;

/**
 * The logarithm of the gamma function, and its derivative. From 1 to 8 each is its zeros times a
 * polynomial, which keeps the relative error small beside those zeros. A number below 1 takes one
 * step of the recurrence, and one above 8 takes Stirling's series.
 */
final class LogGamma {
  private LogGamma() {}

  static Value gammaln(Value x) {
    return Routines.rarely(
        x.lt(0), ofPositive(x), "reflected_gammaln", y -> reflected(y.getFirst()), x);
  }

  static Value ofPositive(Value x) {
    Value log = MathFunction.LOG.apply(x);
    Value zeros = x.sub(1).mul(x.lt(1).select(x, x.sub(2)));
    // Zero minus a zero is not negative, as the product at 1 would be.
    Value step = x.like(0).sub(x.lt(1).select(log, x.like(0)));
    Value small = LOG_GAMMA.at(squeezed(x)).fma(zeros, step);
    Value rest = Gamma.stirlingError(reciprocal(x)).add(HALF_LOG_TWO_PI.high(x).sub(0.5));
    return x.lt(Gamma.LARGE).select(small, x.sub(0.5).fma(log.sub(1), rest));
  }

  static Value digamma(Value x) {
    return Routines.rarely(
        x.lt(0), digammaOfPositive(x), "reflected_digamma", y -> reflectedDigamma(y.getFirst()), x);
  }

  private static Value digammaOfPositive(Value x) {
    Value root = x.lt(1).select(DIGAMMA_ROOT.high(x).sub(1), DIGAMMA_ROOT.high(x));
    Value zero = x.sub(root).sub(DIGAMMA_ROOT.low(x));
    Value step = x.lt(1).select(x.like(-1).div(x), x.like(0));
    Value u = reciprocal(x);
    Value small = DIGAMMA.at(squeezed(x)).fma(zero.mul(u), step);
    Value rest = DIGAMMA_TAIL.at(u.mul(u)).fma(u, x.like(0.5)).mul(u);
    return x.lt(Gamma.LARGE).select(small, MathFunction.LOG.apply(x).sub(rest));
  }

  /** {@code (y - 3) / (y + 3)}, where y is x after its step. */
  private static Value squeezed(Value x) {
    return x.sub(choose(x.lt(1), x, 2, 3)).mul(reciprocal(x));
  }

  /**
   * One division serves both methods: it is {@code 1 / (y + 3)} below 8, and {@code 1 / x} above.
   */
  private static Value reciprocal(Value x) {
    return x.like(1).div(x.lt(Gamma.LARGE).select(x.add(choose(x.lt(1), x, 4, 3)), x));
  }

  private static Value reflected(Value x) {
    Value a = x.neg();
    Value sine = Reflection.sine(a);
    // For a tiny a, the product of the two would underflow.
    Value logs =
        a.lt(1)
            .select(
                MathFunction.LOG.apply(sine).add(MathFunction.LOG.apply(a)),
                MathFunction.LOG.apply(sine.mul(a)));
    Value result = logs.add(SpecialFunction.LOGGAMMA.apply(a)).neg();
    return a.eq(INFINITY).select(x, isWhole(a).select(x.like(INFINITY), result));
  }

  private static Value reflectedDigamma(Value x) {
    Value result = digammaOfPositive(x.like(1).sub(x)).sub(Reflection.cotangent(x));
    return Gamma.isPole(x).select(x.like(Double.NaN), result);
  }
}
