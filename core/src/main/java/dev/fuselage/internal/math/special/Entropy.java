package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.INFINITY;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.Value;

/** The terms of entropies and likelihoods, in which a weight of 0 cancels any logarithm. */
final class Entropy {
  private Entropy() {}

  static Value weighted(Value x, MathFunction logarithm, Value y) {
    return x.eq(0).and(y.isNaN().not()).select(x.like(0), x.mul(logarithm.apply(y)));
  }

  static Value entr(Value x) {
    return x.lt(0).select(x.like(-INFINITY), weighted(x.neg(), MathFunction.LOG, x));
  }
}
