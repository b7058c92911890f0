package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.byType;

import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * A tail within four standard deviations of the mean, when both shapes are large.
 *
 * <p>Write {@code depth = w^2 / 2} and {@code lead = sqrt(n) w U(w)}, where n is the sharpness. The
 * tail is then {@code peak / sqrt(n)} times the integral of {@code exp(-w^2 / 2) / U(w)} from here
 * on. With {@code u = w U}, the definitions give {@code u u' = w (1 + s u - r u^2)}, where {@code s
 * = sqrt(n) (1/b - 1/a)} and {@code r = 1 / (a + b)}. That yields the Taylor series of {@code 1 /
 * U}, whose terms integrate to the moments of a normal tail.
 */
final class CentralExpansion {
  /** The series has the radius {@code sqrt(4 pi)} times the root of the smaller shape. */
  private static final int SMALLEST_SHAPE = 400;

  private static final int GREATEST_DEPTH = 8;

  private CentralExpansion() {}

  static Value suits(Position at) {
    return at.a()
        .ge(SMALLEST_SHAPE)
        .and(at.b().ge(SMALLEST_SHAPE))
        .and(at.depth().high().lt(GREATEST_DEPTH));
  }

  /**
   * The lower tail times {@code exp(depth)} where it {@code suits}, and elsewhere {@code usual}.
   */
  static Value where(Value suits, Position at, Value usual) {
    return Routines.rarely(
        suits,
        usual,
        "central_tail",
        x -> evaluate(x.get(0), x.get(1), x.get(2), x.get(3)),
        at.a(),
        at.b(),
        at.depth().high().abs().mul(2).sqrt().copySign(at.lead()),
        at.peak());
  }

  private static Value evaluate(Value a, Value b, Value w, Value peak) {
    Value one = a.like(1);
    Value root = Position.sharpness(a, b).sqrt();
    List<Value> series = reciprocal(slopes(root.div(b).sub(root.div(a)), one.div(a.add(b))));

    Value mills = SpecialFunction.ERFCX.apply(w.mul(Math.sqrt(0.5))).mul(Math.sqrt(Math.PI / 2));
    List<Value> moments = new ArrayList<>(List.of(mills, one));
    Value power = one;
    for (int k = 2; k < series.size(); k++) {
      power = power.mul(w);
      moments.add(moments.get(k - 2).fma(a.like(k - 1), power));
    }
    Value sum = a.like(0);
    for (int k = series.size() - 1; k >= 0; k--) {
      sum = series.get(k).fma(moments.get(k), sum);
    }
    return peak.div(root).mul(sum);
  }

  /** The Taylor coefficients of U, by way of those of its square. */
  private static List<Value> slopes(Value s, Value r) {
    List<Value> slopes = new ArrayList<>(List.of(s.like(1)));
    List<Value> squares = new ArrayList<>(slopes);
    for (int k = 1; k <= byType(s, 5, 12); k++) {
      Value rise = s.mul(slopes.getLast());
      squares.add((k < 2 ? rise : r.neg().fma(squares.get(k - 2), rise)).mul(2.0 / (k + 2)));
      // Each product occurs twice in the square. The one with the latest slope is added last.
      Value cross = k % 2 == 0 ? slopes.get(k / 2).mul(slopes.get(k / 2)).mul(0.5) : s.like(0);
      for (int j = (k - 1) / 2; j >= 1; j--) {
        cross = slopes.get(j).fma(slopes.get(k - j), cross);
      }
      slopes.add(squares.getLast().fma(s.like(0.5), cross.neg()));
    }
    return slopes;
  }

  /** The reciprocal of a series that starts with 1. */
  private static List<Value> reciprocal(List<Value> series) {
    List<Value> result = new ArrayList<>(series.subList(0, 1));
    for (int k = 1; k < series.size(); k++) {
      Value sum = series.get(k);
      for (int j = k - 1; j >= 1; j--) {
        sum = series.get(j).fma(result.get(k - j), sum);
      }
      result.add(sum.neg());
    }
    return result;
  }
}
