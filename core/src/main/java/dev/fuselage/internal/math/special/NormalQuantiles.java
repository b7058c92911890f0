package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.INFINITY;
import static dev.fuselage.internal.math.Floats.atMost;
import static dev.fuselage.internal.math.special.SpecialCoefficients.ERFINV;
import static dev.fuselage.internal.math.special.SpecialCoefficients.ERFINV_TAIL;
import static dev.fuselage.internal.math.special.SpecialCoefficients.ROOT_TWO;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.Value;

/**
 * The inverses of the error function. After Giles, {@code erfinv(y) / y} is a smooth function of
 * {@code w = -log(1 - y^2)}. Each inverse forms {@code 1 - y^2} from its own argument with one
 * rounding, so no tail is lost to cancellation.
 */
final class NormalQuantiles {
  private NormalQuantiles() {}

  static Value erfinv(Value y) {
    return ratio(y.neg().fma(y, y.like(1))).mul(y);
  }

  static Value erfcinv(Value c) {
    // Twice a huge argument would overflow, and bring it back into the domain.
    return ratio(c.neg().fma(c, atMost(c.add(c), 4))).mul(c.sub(1).neg());
  }

  static Value ndtri(Value p) {
    Value ratio = ratio(p.neg().fma(p.mul(4), p.mul(4)));
    Value y = p.add(p).sub(1);
    return ratio.mul(y.fma(ROOT_TWO.high(p), y.mul(ROOT_TWO.low(p))));
  }

  /** {@code erfinv(y) / y}, from {@code 1 - y^2}. */
  private static Value ratio(Value complement) {
    Value w = MathFunction.LOG.apply(complement).neg();
    // One uniform draw in 2,000 is this far out.
    return Routines.rarely(
        w.gt(7), ERFINV.at(w.sub(3)), "erfinv_tail", x -> farRatio(x.getFirst()), w);
  }

  private static Value farRatio(Value w) {
    Value root = w.sqrt();
    Value u = w.like(13 / 32.0).sub(w.like(1).div(root.sqrt()));
    return w.eq(INFINITY).select(w, ERFINV_TAIL.at(u).fma(root, root));
  }
}
