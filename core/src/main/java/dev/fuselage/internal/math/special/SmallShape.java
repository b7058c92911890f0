package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.atLeast;
import static dev.fuselage.internal.math.Floats.epsilon;
import static dev.fuselage.internal.math.MathFunction.EXPM1;
import static dev.fuselage.internal.math.MathFunction.LOG;
import static dev.fuselage.internal.math.MathFunction.LOG1P;
import static dev.fuselage.internal.math.special.SpecialCoefficients.STIRLING;

import dev.fuselage.internal.scalar.FunctionBuilder.Next;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * The upper tail where a is small, and the lower tail close to 1. That is {@code x^a / (a beta(a,
 * b))} times {@code 1 + a S}, for a power series S. Both the logarithm of the first factor and
 * {@code a S} are of the order of a, and are computed to that scale.
 */
final class SmallShape {
  /** Here x is under 2/3 and bx under 5/4, so about 80 suffice. */
  private static final int MOST_TERMS = 200;

  private SmallShape() {}

  /** The upper tail where it is {@code wanted}, and elsewhere {@code usual}. */
  static Value where(Value wanted, Position at, Value usual) {
    return Routines.rarely(
        wanted,
        usual,
        "small_shape_tail",
        x -> evaluate(x.get(0), x.get(1), x.get(2), x.get(3)),
        at.a(),
        at.b(),
        at.x(),
        at.bx());
  }

  private static Value evaluate(Value a, Value b, Value x, Value bx) {
    Value excess = EXPM1.apply(logOfFactor(a, b, x, bx));
    return excess.add(1).fma(a.mul(series(a, x, bx)), excess).neg();
  }

  /** The sum from n = 1 of {@code (1 - b) (2 - b) ... (n - b) x^n / (n! (a + n))}. */
  private static Value series(Value a, Value x, Value bx) {
    return a.builder()
        .loop(
            a.builder().constant(true),
            List.of(a.like(0), a.like(1), a.like(1)),
            (_, state) -> {
              Value n = state.get(2);
              Value term = state.get(1).mul(x.sub(bx.div(n)));
              Value again = term.abs().gt(epsilon(a) / 16).and(n.lt(MOST_TERMS));
              return new Next(again, List.of(state.get(0).add(term.div(a.add(n))), term, n.add(1)));
            })
        .getFirst();
  }

  /**
   * {@code a log(x) + gammaln(a + b) - gammaln(b) - gammaln(1 + a)}. The recurrence raises b until
   * Stirling's formula holds, and the difference of its two values is then taken term by term.
   */
  private static Value logOfFactor(Value a, Value b, Value x, Value bx) {
    Value steps = a.like(0); // the product of each 1 + a / (b + k), less 1
    for (int k = 0; k < Gamma.LARGE; k++) {
      steps = a.div(b.add(k)).fma(steps.add(1), steps);
    }
    Value u = a.like(1).div(b.add(Gamma.LARGE));
    Value v = a.like(1).div(b.add(Gamma.LARGE).add(a));
    Value t = atLeast(a.mul(u), 0x1p-60);
    Value powers = a.sub(0.5).fma(u, a.like(1)).fma(LOG1P.apply(t).div(t), a.like(-1));
    Value errorSlope =
        STIRLING.slopeBetween(u.mul(u), v.mul(v)).fma(u.mul(u.add(v)), STIRLING.at(v.mul(v)));
    Value perUnit =
        LOG.apply(x.fma(a.like(Gamma.LARGE), bx)).add(powers).sub(errorSlope.mul(u.mul(v)));
    return a.fma(perUnit, LOG1P.apply(Gamma.reciprocalFactorialLessOne(a)).sub(LOG1P.apply(steps)));
  }
}
