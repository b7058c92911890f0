package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.byType;
import static dev.fuselage.internal.math.MathFunction.EXP;
import static dev.fuselage.internal.math.MathFunction.EXPM1;
import static dev.fuselage.internal.math.MathFunction.LOG1P;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.math.Polynomial;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * A derivative of {@code gammainc(a, x)} in its shape, over {@code x} times the density. That ratio
 * neither overflows nor vanishes in the tails, and the first is minus the slope of a quantile's
 * logarithm.
 *
 * <p>For a small x the power series is differentiated. Elsewhere it is the integral of the
 * density's own derivative over the smaller tail, by Gauss's rule in {@code s = log(t / x)}, which
 * takes the same work for every shape.
 *
 * @param order 1 or 2
 */
public record ShapeDerivative(int order) implements Routine.Meaning {
  /** From here up, {@link #digammaLessLog} holds every digit. */
  public static final int LARGE_SHAPE = 16;

  /** Takes the point's logarithm too, which still has its digits where the point underflows. */
  public Value apply(Value a, Value x, Value logX) {
    return Routines.call(
        "gammainc_shape_derivative" + order,
        this,
        all -> define(all.get(0), all.get(1), all.get(2)),
        a,
        x,
        logX);
  }

  /** This derivative of the density at x, over the density. */
  public Value ofDensity(Value a, Value x, Value logX) {
    return weight(a, excess(a, x, logX));
  }

  /** {@code digamma(a) - log(a)}, for a large a. */
  public static Value digammaLessLog(Value a) {
    Value u = a.like(1).div(a);
    return SpecialCoefficients.DIGAMMA_TAIL.at(u.mul(u)).fma(u, a.like(0.5)).mul(u).neg();
  }

  /** {@code log(x) - digamma(a + 1)}, which is small near the mean of a large shape. */
  private static Value excess(Value a, Value x, Value logX) {
    Value isCentral = a.ge(LARGE_SHAPE).and(x.gt(a.mul(0.5)));
    Value central = LOG1P.apply(x.sub(a).div(a)).sub(digammaLessLog(a)).sub(a.like(1).div(a));
    return isCentral.select(central, logX.sub(SpecialFunction.DIGAMMA.apply(a.add(1))));
  }

  /** With the poles at a shape of 0 kept apart, as they would cancel. */
  private Value weight(Value a, Value excess) {
    Value pole = a.like(order).div(a);
    return order == 1 ? excess.add(pole) : excess.add(pole).mul(excess).sub(trigamma(a));
  }

  private static Value trigamma(Value a) {
    return new Polygamma(1).apply(a.add(1));
  }

  private Value define(Value a, Value x, Value logX) {
    Value excess = excess(a, x, logX);
    Value isSmall = x.lt(2).or(x.lt(8).and(x.le(a)));
    return isSmall.select(bySeries(a, x, excess), byIntegral(a, x, excess));
  }

  /** The function is the sum over n of {@code exp(-x) x^(a + n) / gamma(a + n + 1)}. */
  private Value bySeries(Value a, Value x, Value excess) {
    Value one = a.like(1);
    return a.builder()
        .loop(
            a.builder().constant(true),
            List.of(a.like(0), one.div(a), excess, trigamma(a), one),
            (_, state) -> {
              Value term = state.get(1);
              Value slope = state.get(2);
              Value curvature = state.get(3);
              Value n = state.get(4);
              Value factor = order == 1 ? slope : slope.fma(slope, curvature.neg());
              Value step = one.div(a.add(n));
              return new FunctionBuilder.Next(
                  n.lt(byType(a, 26, 42)),
                  List.of(
                      term.fma(factor, state.get(0)),
                      term.mul(x).mul(step),
                      slope.sub(step),
                      step.neg().fma(step, curvature),
                      n.add(1)));
            })
        .getFirst();
  }

  private Value byIntegral(Value a, Value x, Value excess) {
    Value reach = reach(a, x);
    int count = (int) byType(a, 16, 30);
    Value sum = a.like(0);
    for (int i = 0; i < count; i++) {
      GaussNode node = GaussNode.of(i, count);
      Value s = reach.mul(node.place());
      sum = weight(a, excess.add(s)).mul(node.weight()).fma(height(a, x, s), sum);
    }
    return sum.mul(reach).neg();
  }

  /** The s, on the side of the smaller tail, at which the integrand has lost all its digits. */
  private static Value reach(Value a, Value x) {
    Value drop = a.like(byType(a, 20, 40));
    Value gap = x.sub(a).abs();
    // Where the exponent's parabola has dropped that far. The exponent lies under it on the right.
    Value ofParabola =
        drop.mul(2).div(gap.add(MathFunction.HYPOT.apply(gap, x.sqrt().mul(drop.mul(2).sqrt()))));
    Value right = ofParabola;
    Value left = ofParabola.neg();
    for (int pass = 0; pass < 2; pass++) {
      right = right.min(LOG1P.apply(a.fma(right, drop).div(x)));
      Value slope = a.sub(x).sub(x.mul(EXPM1.apply(left)));
      left = left.sub(exponent(a, x, left).add(drop).div(slope));
    }
    return x.gt(a).select(right, left);
  }

  /** The density of {@code log(t)} at s, over that at 0. */
  private static Value height(Value a, Value x, Value s) {
    return Routines.call(
        "gamma_height", all -> EXP.apply(exponent(all.get(0), all.get(1), all.get(2))), a, x, s);
  }

  private static Value exponent(Value a, Value x, Value s) {
    double[] taylor = {1 / 2.0, 1 / 6.0, 1 / 24.0, 1 / 120.0, 1 / 720.0, 1 / 5040.0, 1 / 40320.0};
    Value isTiny = s.abs().lt(byType(s, 0.5, 0.03));
    Value bend = isTiny.select(Polynomial.of(taylor).at(s).mul(s).mul(s), EXPM1.apply(s).sub(s));
    return a.sub(x).fma(s, x.mul(bend).neg());
  }
}
