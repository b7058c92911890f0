package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.*;

import dev.fuselage.internal.math.Pair;
import dev.fuselage.internal.scalar.Value;

/**
 * A point x in a beta distribution of shapes a and b, with {@code y = 1 - x}. A gamma distribution
 * is the limit in which b is infinite, x is 0 and their product is the point, so that one method
 * serves both.
 *
 * @param lead {@code ay - bx}, which is positive below the mean
 * @param depth with {@code peak}, it gives {@code x^a y^b / beta(a, b) = peak * exp(-depth)}
 */
record Position(
    Value a, Value b, Value x, Value y, Value bx, Value ay, Value lead, Value peak, Pair depth) {

  static Position inGamma(Value a, Value x) {
    Pair excess = Pair.sum(x, a.neg());
    Pair depth = deviance(a, Pair.of(x).div(a), excess);
    Value peak = a.mul(Gamma.poissonPeak(a));
    return new Position(
        a, a.like(INFINITY), a.like(0), a.like(1), x, a, excess.high().neg(), peak, finite(depth));
  }

  /** Of x and y, one is a float and the other its exact complement. */
  static Position inBeta(Value a, Value b, Pair x, Pair y) {
    Pair bx = x.mul(b);
    Pair ay = y.mul(a);
    Pair lead = ay.add(bx.neg());
    Pair depth = deviance(a, x.add(bx.div(a)), lead.neg()).add(deviance(b, y.add(ay.div(b)), lead));
    Value peak = sharpness(a, b).mul(Beta.peak(a, b));
    return new Position(
        a, b, x.high(), y.high(), bx.high(), ay.high(), lead.high(), peak, finite(depth));
  }

  /** {@code ab / (a + b)}: for large shapes, 1 over the variance of {@code log(x / y)}. */
  static Value sharpness(Value a, Value b) {
    return a.min(b).div(a.min(b).div(a.max(b)).add(1));
  }

  /** The same point seen from the other end, where {@code condition} holds. */
  Position mirroredIf(Value condition) {
    return new Position(
        condition.select(b, a),
        condition.select(a, b),
        condition.select(y, x),
        condition.select(x, y),
        condition.select(ay, bx),
        condition.select(bx, ay),
        condition.select(lead.neg(), lead),
        peak,
        depth);
  }

  /** {@code excess - shape * log(ratio)}, where {@code ratio = 1 + excess / shape}. */
  private static Pair deviance(Value shape, Pair ratio, Pair excess) {
    // A ratio overflows only beside a shape so small that its logarithm does not count.
    Pair bounded = Pair.select(ratio.rounded().lt(INFINITY), ratio, Pair.of(shape.like(1)));
    Pair general = excess.add(bounded.log().mul(shape).neg());
    // With a huge shape, not even a pair holds enough of a ratio near 1.
    Pair relative = excess.div(shape);
    Value m = relative.high();
    Pair leading = excess.mul(relative).mul(m.like(0.5));
    Value series = m.fma(m.like(-0.4), m.like(0.5)).fma(m, m.like(-2 / 3.0)).mul(m);
    Value isClose = m.abs().lt(byType(m, 0x1p-10, 0x1p-20));
    return Pair.select(isClose, leading.add(leading.high().mul(series)), general);
  }

  /** A depth that overflowed, and so is NaN, is still one at which a tail vanishes. */
  private static Pair finite(Pair depth) {
    Value deepest = depth.high().like(1e30);
    return Pair.select(depth.high().lt(deepest), depth, Pair.of(deepest));
  }
}
