package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.INFINITY;

import dev.fuselage.internal.math.Floats;
import dev.fuselage.internal.math.Pair;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.Value;

/** The slopes of the incomplete gamma and beta functions in their last argument. */
public enum Density implements Routine.Meaning {
  /** Of a shape and a point. */
  GAMMA,
  /** Of two shapes and a point. */
  BETA;

  public Value apply(Value... arguments) {
    return this == GAMMA
        ? Routines.call("gamma_density", this, x -> ofGamma(x.get(0), x.get(1)), arguments)
        : Routines.call("beta_density", this, x -> ofBeta(x.get(0), x.get(1), x.get(2)), arguments);
  }

  private static Value ofGamma(Value a, Value x) {
    Value inside = of(Position.inGamma(a, x), Pair.logOf(x));
    Value vanishes = a.eq(0).or(a.eq(INFINITY)).or(x.eq(INFINITY));
    Value density = vanishes.select(a.like(0), x.eq(0).select(atEnd(a, a.like(1)), inside));
    return a.ge(0).and(x.ge(0)).select(density, a.like(Double.NaN));
  }

  private static Value ofBeta(Value a, Value b, Value x) {
    Pair y = Pair.sum(x.like(1), x.neg());
    Value inside = of(Position.inBeta(a, b, Pair.of(x), y), Pair.logOf(x).add(y.log()));
    Value vanishes = a.min(b).eq(0).or(a.max(b).eq(INFINITY));
    Value density = x.eq(0).select(atEnd(a, b), x.eq(1).select(atEnd(b, a), inside));
    Value isDefined = a.min(b).ge(0).and(x.ge(0)).and(x.le(1));
    return isDefined.select(vanishes.select(a.like(0), density), a.like(Double.NaN));
  }

  /** Divides in the exponent, as a position's own term may underflow where the density does not. */
  private static Value of(Position position, Pair logDivisor) {
    return position.depth().add(logDivisor).neg().exp().mul(position.peak());
  }

  /** At the end of the range that a shape governs. */
  private static Value atEnd(Value shape, Value ifOne) {
    return shape.eq(1).select(ifOne, Floats.choose(shape.lt(1), shape, INFINITY, 0));
  }
}
