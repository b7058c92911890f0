package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.atMost;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.math.Pair;
import dev.fuselage.internal.scalar.Value;

/**
 * The tails of the normal distribution, as {@code exp(-x^2) erfcx(x)}. The square is exact, so the
 * relative error does not grow along the tail.
 */
final class NormalTails {
  private static final double ROOT_HALF = Math.sqrt(0.5);

  private NormalTails() {}

  static Value erfc(Value x) {
    Value tail = scaled(x.abs()).mul(Pair.product(x, x.neg()).exp());
    return x.lt(0).select(x.like(2).sub(tail), tail);
  }

  static Value erfcx(Value x) {
    Value scaled = scaled(x.abs());
    return x.lt(0).select(Pair.product(x, x).exp().fma(x.like(2), scaled.neg()), scaled);
  }

  static Value ndtr(Value x) {
    Value tail = scaledTail(x).mul(logDensity(x).exp());
    return x.gt(0).select(x.like(1).sub(tail), tail);
  }

  /** One logarithm serves both sides: on the right it is {@code log1p} of minus the tail. */
  static Value logNdtr(Value x) {
    Value tail = scaledTail(x).mul(logDensity(x).exp());
    Value rest = x.like(1).sub(tail);
    Value lost = x.like(1).sub(rest).sub(tail).div(rest);
    Value log = MathFunction.LOG.apply(x.gt(0).select(rest, scaledTail(x)));
    return log.add(x.gt(0).select(lost, logDensity(x).high())).abs().neg();
  }

  /** {@code ndtr(-|x|) exp(x^2 / 2)}. */
  private static Value scaledTail(Value x) {
    return scaled(x.abs().mul(ROOT_HALF)).mul(0.5);
  }

  private static Pair logDensity(Value x) {
    return Pair.product(x, x.mul(-0.5));
  }

  /** {@code erfcx}, of a number that is not negative. */
  private static Value scaled(Value x) {
    Value bounded = atMost(x, 0x1p60);
    Value reciprocal = x.like(1).div(bounded.add(4));
    Value rough = bounded.sub(4).mul(reciprocal);
    // The residual takes out the three roundings of the quotient.
    Value residual = rough.neg().fma(bounded, rough.add(1).fma(x.like(-4), bounded));
    Value t = residual.fma(reciprocal, rough);
    return SpecialCoefficients.ERFCX.at(t).add(0.5).div(x.add(0.5));
  }
}
