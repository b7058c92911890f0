package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.*;
import static dev.fuselage.internal.math.MathFunction.EXP;
import static dev.fuselage.internal.math.MathFunction.LOG;
import static dev.fuselage.internal.math.MathFunction.LOG1P;

import dev.fuselage.internal.math.Pair;
import dev.fuselage.internal.scalar.FunctionBuilder.Next;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * The inverses of {@link Tails}. The unknown is the odds {@code x / (1 - x)}, or for a gamma
 * distribution x itself. Against its logarithm, that of either tail is concave and nearly straight.
 *
 * <p>A guess gets three steps of third order, in vector code. The few elements that have not
 * settled by then go on in a loop that keeps a bracket, and bisects it when a step would leave it.
 */
enum Quantiles {
  GAMMA {
    @Override
    Position position(Value a, Value b, Value odds) {
      return Position.inGamma(a, odds);
    }
  },
  BETA {
    @Override
    Position position(Value a, Value b, Value odds) {
      Value smaller = atMost(odds, 1).div(odds.add(1));
      Pair larger = Pair.sum(a.like(1), smaller.neg());
      return Position.inBeta(
          a,
          b,
          Pair.select(odds.lt(1), Pair.of(smaller), larger),
          Pair.select(odds.lt(1), larger, Pair.of(smaller)));
    }
  };

  private static final int VECTOR_STEPS = 3;

  /** Bisection alone would need 64. */
  private static final int MOST_STEPS = 100;

  /** In the logarithm of a tail, and more than lies between any two floats. */
  private static final int GREATEST_MISS = 2000;

  static Value ofGamma(Value a, Value probability, boolean upper) {
    Value target = target(probability, upper);
    Value logFactorial = SpecialFunction.LOGGAMMA.apply(a.add(1));
    Value least = logOfLower(target).add(logFactorial).div(a);
    Value guess = a.mul(normalGuess(a, a.like(INFINITY), target));
    Value x = GAMMA.solve(a, a.like(INFINITY), target, guess, guess.max(EXP.apply(least)));
    return withEnds(x, target, INFINITY, a.ge(0));
  }

  static Value ofBeta(Value a, Value b, Value probability, boolean upper) {
    Value target = target(probability, upper);
    Value logBeta = SpecialFunction.BETALN.apply(a, b);
    Value least = logOfLower(target).add(LOG.apply(a)).add(logBeta).div(a);
    Value most = logOfLower(target.neg()).add(LOG.apply(b)).add(logBeta).div(b).neg();
    Value guess = a.div(b).mul(normalGuess(a, b, target));
    Value odds = BETA.solve(a, b, target, guess, guess.max(EXP.apply(least)).min(EXP.apply(most)));
    Value smaller = atMost(odds, 1).div(odds.add(1));
    Value x = odds.lt(1).select(smaller, a.like(1).sub(smaller));
    return withEnds(b.lt(INFINITY).select(x, a.like(Double.NaN)), target, 1, a.gt(0).and(b.gt(0)));
  }

  abstract Position position(Value a, Value b, Value odds);

  /**
   * The smaller of the two tails, with its sign bit set if that is the upper. NaN if there is none.
   */
  private static Value target(Value probability, boolean upper) {
    Value given =
        probability.le(0.5).select(probability.abs(), probability.like(1).sub(probability).neg());
    Value isDefined = probability.ge(0).and(probability.le(1));
    return isDefined.select(upper ? given.neg() : given, given.like(Double.NaN));
  }

  private static Value isUpper(Value target) {
    return target.bits().lt(0);
  }

  private static Value logOfLower(Value target) {
    return isUpper(target).select(LOG1P.apply(target), LOG.apply(target));
  }

  private static Value withEnds(Value x, Value target, double top, Value isDefined) {
    Value result = target.eq(0).select(choose(isUpper(target), x, top, 0), x);
    return isDefined.select(result, x.like(Double.NaN));
  }

  /** Wilson and Hilferty's cube root, for the odds over those of the mean. */
  private static Value normalGuess(Value a, Value b, Value target) {
    Value z = flipSign(SpecialFunction.NDTRI.apply(target.abs()), target);
    Value sharpness = Position.sharpness(a, b);
    Value skew = a.like(1).div(a).sub(a.like(1).div(b)).div(3);
    return EXP.apply(bent(z.div(sharpness.sqrt()).sub(skew), skew.mul(sharpness)));
  }

  /**
   * {@code log1p(curvature * straight) / curvature}, but at most a few times as long as straight.
   */
  private static Value bent(Value straight, Value curvature) {
    Value t = atLeast(straight.mul(curvature), -0.9375);
    return t.eq(0).select(straight, LOG1P.apply(t).div(t).mul(straight));
  }

  /** The start is the guess within the bounds that the tails' leading powers give. */
  private Value solve(Value a, Value b, Value target, Value guess, Value start) {
    Value odds = start;
    Value step = odds;
    for (int i = 0; i < VECTOR_STEPS; i++) {
      odds = inRange(odds);
      step = step(a, b, target, odds);
      odds = odds.mul(EXP.apply(step));
    }
    Value isSolvable = a.gt(0).and(a.lt(INFINITY)).and(b.gt(0)).and(target.abs().gt(0));
    // For huge shapes the guess is exact, while a step would be lost in its own rounding.
    Value isNormal = a.min(b).gt(1 / epsilon(a));
    Value result =
        Routines.rarely(
            isSolvable.and(isNormal.not()).and(isSettled(a, b, step).not()),
            odds,
            routineName("search"),
            x -> search(x.get(0), x.get(1), x.get(2), x.get(3)),
            a,
            b,
            target,
            odds);
    return isSolvable.select(isNormal.select(guess, result), a.like(Double.NaN));
  }

  private Value search(Value a, Value b, Value target, Value start) {
    Value bottom = a.like(smallestNormal(a));
    Value top = a.like(1).div(bottom);
    return a.builder()
        .loop(
            a.builder().constant(true),
            List.of(inRange(start), bottom.mul(0.5), top.mul(2), a.like(0)),
            (_, state) -> {
              Value odds = state.get(0);
              Value step = step(a, b, target, odds);
              Value low = step.gt(0).select(odds, state.get(1));
              Value high = step.lt(0).select(odds, state.get(2));
              Value next = odds.mul(EXP.apply(step));
              // Beyond the range a tail is a plain power, so one step from its end is enough.
              Value isDone = isSettled(a, b, step).or(high.eq(bottom)).or(low.eq(top));
              Value inside = inRange(next);
              Value middle = inRange(low.sqrt().mul(high.sqrt()));
              Value safe = inside.gt(low).and(inside.lt(high)).select(inside, middle);
              Value count = state.get(3).add(1);
              Value again = isDone.not().and(safe.ne(odds)).and(count.lt(MOST_STEPS));
              return new Next(again, List.of(isDone.select(next, safe), low, high, count));
            })
        .getFirst();
  }

  /** The change in the log odds towards the target. Its sign is right, however far that is. */
  private Value step(Value a, Value b, Value target, Value odds) {
    return Routines.call(
        routineName("step"),
        x -> defineStep(position(x.get(0), x.get(1), x.get(3)), x.get(2)),
        a,
        b,
        target,
        odds);
  }

  private static Value defineStep(Position position, Value target) {
    Tails tails = new Tails(position);
    Value upper = isUpper(target);
    Value wanted = target.abs();
    Value excess = tails.get(upper).sub(wanted).div(wanted);
    Value isClose = excess.abs().lt(0.5).and(wanted.ge(smallestNormal(target)));
    Value miss = isClose.select(LOG1P.apply(excess), tails.log(upper).sub(LOG.apply(wanted)));
    Value slope = flipSign(tails.logSlope(upper), target);
    Value step = bent(miss.div(slope).neg(), position.lead().sub(slope));
    // Very far out, the curvature is lost to cancellation, and bisection must come nearer first.
    Value isLost = step.isNaN().or(miss.abs().gt(GREATEST_MISS));
    return isLost.select(flipSign(target.like(-INFINITY), flipSign(miss, target)), step);
  }

  /** Whether the error that is left after this step, which is about its cube, does not count. */
  private static Value isSettled(Value a, Value b, Value step) {
    Value deviations = step.abs().mul(atLeast(a.min(b), 1).sqrt());
    return deviations.lt(byType(a, 0x1p-9, 0x1p-19)).or(step.abs().lt(epsilon(a)));
  }

  /** The nearest normal number that has a normal reciprocal. NaN becomes the least. */
  private static Value inRange(Value odds) {
    double least = smallestNormal(odds);
    return odds.gt(least).select(atMost(odds, 1 / least), odds.like(least));
  }

  private String routineName(String part) {
    return String.join("_", this == GAMMA ? "gamma" : "beta", "quantile", part);
  }
}
