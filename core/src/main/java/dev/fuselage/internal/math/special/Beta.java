package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.*;
import static dev.fuselage.internal.math.special.Gamma.poissonPeak;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.math.Pair;
import dev.fuselage.internal.scalar.Value;

/**
 * The beta function, as {@code (a/c)^a (b/c)^b} times a factor that varies slowly, where {@code c =
 * a + b}. No gamma function is formed, so nothing overflows or cancels when a shape is large.
 */
final class Beta {
  private Beta() {}

  static Value beta(Value a, Value b) {
    Value smaller = a.min(b);
    Value larger = a.max(b);
    return Routines.rarely(
        smaller.le(0),
        ofPositive(smaller, larger),
        "reflected_beta",
        x -> Reflected.of(x.get(0), x.get(1)).value(),
        smaller,
        larger);
  }

  static Value betaln(Value a, Value b) {
    Value smaller = a.min(b);
    Value larger = a.max(b);
    return Routines.rarely(
        smaller.le(0),
        logOfPositive(smaller, larger),
        "reflected_betaln",
        x -> Reflected.of(x.get(0), x.get(1)).log(),
        smaller,
        larger);
  }

  /** {@code (a/c)^a (b/c)^b / (beta(a, b) ab/c)}. */
  static Value peak(Value a, Value b) {
    return poissonPeak(a).mul(poissonPeak(b).div(poissonPeak(a.add(b))));
  }

  /** For {@code 0 < a <= b}, as are the next three. */
  private static Value ofPositive(Value a, Value b) {
    Value result = exponent(a, b).exp().mul(factor(a, b)).div(a);
    // Whole shapes give the reciprocal of a whole number, which can be had exactly.
    Value isExact = isWhole(a).and(isWhole(b)).and(result.gt(256 * epsilon(a)));
    Value one = a.like(1);
    Value finite = isExact.select(one.div(one.div(result).rint()), result);
    return overflows(a, b).select(a.like(0), finite);
  }

  private static Value logOfPositive(Value a, Value b) {
    Value log =
        exponent(a, b).add(Pair.logOf(a).neg()).add(MathFunction.LOG.apply(factor(a, b))).high();
    return overflows(a, b).select(a.like(-INFINITY), a.eq(1).and(b.eq(1)).select(a.like(0), log));
  }

  /** {@code a log(a/c) + b log(b/c)}. */
  private static Pair exponent(Value a, Value b) {
    // Past this, b log(c/b) is a to the last bit, and a/b might underflow.
    Value bounded = b.min(a.mul(0x1p70));
    Pair growth = Pair.of(a).div(bounded).add(a.like(1)).log();
    Pair share = Pair.logOf(b).add(growth).add(Pair.logOf(a).neg());
    return share.mul(a).add(growth.mul(bounded)).neg();
  }

  private static Value factor(Value a, Value b) {
    return a.div(b).add(1).div(peak(a, b));
  }

  private static Value overflows(Value a, Value b) {
    return a.add(b).eq(INFINITY).and(a.lt(INFINITY));
  }

  /**
   * The function where a shape is not positive, as {@code sign * factor * beta(p, q)} or {@code
   * sign * factor / beta(p, q)} for positive p and q.
   */
  private record Reflected(
      Value sign, Value factor, Value p, Value q, Value divides, Value isInfinite) {

    /** For {@code a <= 0} and {@code a <= b}. */
    static Reflected of(Value a, Value b) {
      Value one = a.like(1);
      Value c = a.add(b);
      Value sineA = Reflection.sine(a);
      Value sines = Reflection.sine(c).div(sineA);
      // A pole of gamma(a) is cancelled by one of gamma(c).
      Value cancels = Gamma.isPole(a).and(b.gt(0)).and(isWhole(b)).and(c.le(0));
      Value factor =
          b.lt(0)
              .select(
                  sines.div(Reflection.sine(b).mul(one.sub(c))),
                  c.gt(0).select(one.div(sineA.mul(b)), cancels.select(one, sines)));
      Value isPole = Gamma.isPole(a).and(cancels.not()).or(Gamma.isPole(b)).or(a.eq(-INFINITY));
      Value signs =
          Gamma.sign(a).mul(Gamma.sign(b)).mul(Gamma.isPole(c).select(one, Gamma.sign(c)));
      Value sign = cancels.select(choose(isWhole(b.mul(0.5)), a, 1, -1), signs);
      Value divides = b.lt(0).or(c.gt(0));
      Value first = divides.select(one.sub(a), b);
      Value second = b.lt(0).select(one.sub(b), c.gt(0).select(c, one.sub(c)));
      return new Reflected(
          isPole.select(one, sign),
          factor,
          first.min(second),
          first.max(second),
          divides,
          isPole.or(b.eq(INFINITY)));
    }

    Value value() {
      Value beta = ofPositive(p, q);
      Value finite = divides.select(factor.div(beta), factor.mul(beta));
      return isInfinite.select(p.like(INFINITY), finite).mul(sign);
    }

    Value log() {
      Value log = logOfPositive(p, q);
      Value finite = MathFunction.LOG.apply(factor).add(divides.select(log.neg(), log));
      return isInfinite.select(p.like(INFINITY), finite);
    }
  }
}
