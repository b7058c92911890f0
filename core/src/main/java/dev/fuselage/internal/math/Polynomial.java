package dev.fuselage.internal.math;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;

/** A polynomial, with coefficients for each float type from the constant term up. */
public final class Polynomial {
  /**
   * Up to this many terms, one chain of multiply-adds is short enough for iterations to overlap.
   */
  private static final int LONGEST_CHAIN = 8;

  private final double[] float32;
  private final double[] float64;

  public Polynomial(double[] float32, double[] float64) {
    this.float32 = float32;
    this.float64 = float64;
  }

  /** With the same coefficients for both types. */
  public static Polynomial of(double[] coefficients) {
    return new Polynomial(coefficients, coefficients);
  }

  public Value at(Value x) {
    double[] coefficients = coefficientsFor(x);
    if (coefficients.length <= LONGEST_CHAIN) {
      return horner(coefficients, 0, 1, x);
    }
    // Odd and even terms run side by side. The largest term is added last, for accuracy.
    Value square = x.mul(x);
    Value rest = horner(coefficients, 2, 2, square).fma(x, horner(coefficients, 1, 2, square));
    return rest.fma(x, x.like(coefficients[0]));
  }

  /** {@code (P(x) - P(y)) / (x - y)}, with no cancellation as they meet. */
  public Value slopeBetween(Value x, Value y) {
    double[] coefficients = coefficientsFor(x);
    Value slope = x.like(0);
    for (int i = coefficients.length - 1; i > 0; i--) {
      slope = slope.fma(y, horner(coefficients, i, 1, x));
    }
    return slope;
  }

  private double[] coefficientsFor(Value x) {
    return x.type() == ScalarType.F32 ? float32 : float64;
  }

  private static Value horner(double[] coefficients, int first, int step, Value x) {
    Value term = x.like(coefficients[first]);
    return first + step < coefficients.length
        ? horner(coefficients, first + step, step, x).fma(x, term)
        : term;
  }
}
