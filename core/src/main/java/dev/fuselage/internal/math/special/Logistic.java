package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.choose;
import static dev.fuselage.internal.math.Floats.flipSign;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.Value;

/**
 * The logistic function, its logarithm and its inverse, each from the side that cannot overflow.
 */
final class Logistic {
  private static final int SCALING = 52;

  private Logistic() {}

  static Value expit(Value x) {
    Value odds = smallerOdds(x);
    return x.lt(0).select(odds, x.like(1)).div(odds.add(1));
  }

  static Value logExpit(Value x) {
    return x.lt(0).select(x, x.like(-0.0)).sub(MathFunction.LOG1P.apply(smallerOdds(x)));
  }

  /** {@code log1p(|2p - 1| / min(p, 1 - p))}, which is accurate near a half too. */
  static Value logit(Value p) {
    Value lead = p.add(p).sub(1);
    Value smaller = p.lt(0.5).select(p, p.like(1).sub(p));
    // The reciprocal of a subnormal number overflows. Adding 0 clears the sign of a zero.
    Value tiny = smaller.abs().lt(0x1p-120);
    Value scaled = smaller.fma(choose(tiny, p, Math.scalb(1.0, SCALING), 1), p.like(0));
    Value log = MathFunction.LOG1P.apply(lead.abs().div(scaled));
    return flipSign(log.add(choose(tiny, p, SCALING * StrictMath.log(2), 0)), lead);
  }

  private static Value smallerOdds(Value x) {
    return MathFunction.EXP.apply(x.abs().neg());
  }
}
