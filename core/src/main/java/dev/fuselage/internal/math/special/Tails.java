package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.INFINITY;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.math.Pair;
import dev.fuselage.internal.scalar.Value;

/**
 * The regularised incomplete gamma and beta functions: the two tails of a distribution at a {@link
 * Position}. The near tail, which is about the smaller, is computed, and the far one is 1 less
 * that.
 *
 * <ul>
 *   <li>{@link TailFraction} does most of the work.
 *   <li>Near the mean of large shapes it is slow, and {@link CentralExpansion} takes over.
 *   <li>A small shape brings the near tail close to 1, and {@link SmallShape} gives the far one.
 * </ul>
 */
final class Tails {
  /**
   * How far past the mean, in units of the lead, a skewed distribution changes tails. At 1 the
   * fraction is quickest, and at 0 the far tail is largest.
   */
  private static final double PAST_MEAN = 0.75;

  private final Value isUpperNear;

  /** The position, seen so that its lower tail is the near one. */
  private final Position near;

  /** The near tail, times {@code exp(depth)}. */
  private final Value scaled;

  Tails(Position position) {
    isUpperNear = position.lead().lt(position.x().sub(position.y()).mul(PAST_MEAN));
    near = position.mirroredIf(isUpperNear);
    Value isCentral = CentralExpansion.suits(near);
    Value usual = near.peak().div(TailFraction.of(near, isCentral));
    scaled = CentralExpansion.where(isCentral, near, usual);
  }

  static Value ofGamma(Value a, Value x, boolean upper) {
    Value isOne = a.eq(0).or(x.eq(INFINITY));
    Value isZero = x.eq(0).or(a.eq(INFINITY));
    Value tail = new Tails(Position.inGamma(a, x)).get(a.builder().constant(upper));
    Value isDefined = a.ge(0).and(x.ge(0)).and(isOne.and(isZero).not());
    return isDefined.select(withLimits(tail, isZero, isOne, upper), a.like(Double.NaN));
  }

  static Value ofBeta(Value a, Value b, Value x, boolean upper) {
    Value isAllAtZero = a.eq(0).or(b.eq(INFINITY));
    Value isAllAtOne = b.eq(0).or(a.eq(INFINITY));
    Position position = Position.inBeta(a, b, Pair.of(x), Pair.sum(x.like(1), x.neg()));
    Value tail = new Tails(position).get(a.builder().constant(upper));
    Value isZero = x.eq(0).or(isAllAtOne.and(x.lt(1)));
    Value isDefined =
        a.ge(0).and(b.ge(0)).and(x.ge(0)).and(x.le(1)).and(isAllAtZero.and(isAllAtOne).not());
    return isDefined.select(
        withLimits(tail, isZero, isAllAtZero.or(x.eq(1)), upper), a.like(Double.NaN));
  }

  /** The upper tail or the lower. */
  Value get(Value upper) {
    Value tail = scaled.mul(near.depth().neg().exp()).min(1);
    Value cancels = isNear(upper).not().and(near.a().lt(0.5)).and(tail.gt(0.75));
    return SmallShape.where(cancels, near, isNear(upper).select(tail, tail.like(1).sub(tail)));
  }

  /** Its logarithm, roughly, but also where it underflows. */
  Value log(Value upper) {
    Value log = MathFunction.LOG.apply(isNear(upper).select(scaled, get(upper)));
    return isNear(upper).select(log.sub(near.depth().high()), log);
  }

  /** The magnitude of the slope of that logarithm against {@code log(x / y)}. */
  Value logSlope(Value upper) {
    Value farSlope = near.peak().mul(near.depth().neg().exp()).div(get(upper));
    return isNear(upper).select(near.peak().div(scaled), farSlope);
  }

  private Value isNear(Value upper) {
    return upper.eq(isUpperNear);
  }

  /** The conditions say where the lower tail is 0, and failing that 1. */
  private static Value withLimits(Value tail, Value isZero, Value isOne, boolean upper) {
    return isZero.select(tail.like(upper ? 1 : 0), isOne.select(tail.like(upper ? 0 : 1), tail));
  }
}
