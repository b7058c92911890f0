package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.byType;

import dev.fuselage.internal.math.Polynomial;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.Value;

/**
 * A derivative of {@code digamma}. The recurrence moves a number away from 0, where the asymptotic
 * series takes over, and a negative one is reflected.
 *
 * @param order from 1 up
 */
public record Polygamma(int order) implements Routine.Meaning {
  private static final double[] BERNOULLI_NUMBERS = {
    1 / 6.0,
    -1 / 30.0,
    1 / 42.0,
    -1 / 30.0,
    5 / 66.0,
    -691 / 2730.0,
    7 / 6.0,
    -3617 / 510.0,
    43867 / 798.0,
    -174611 / 330.0
  };

  /** Those of even index, from 2 on: enough for float64 at a distance of 8 from 0. */
  public static double[] bernoulliNumbers() {
    return BERNOULLI_NUMBERS.clone();
  }

  public Value apply(Value x) {
    return Routines.call("polygamma" + order, this, all -> define(all.getFirst()), x);
  }

  public Polygamma next() {
    return new Polygamma(order + 1);
  }

  /** How many steps of the recurrence the series needs, in the type of {@code x}. */
  public int steps(Value x) {
    return order + (int) byType(x, 3, 9);
  }

  /** The function is this times the sum of {@code (x + k)^-(order + 1)}, for k from 0 up. */
  public double scale() {
    double scale = 1;
    for (int k = 2; k <= order; k++) {
      scale *= -k;
    }
    return scale;
  }

  /** P, where that sum is {@code u^order (u / 2 + P(u^2))} for a small {@code u = 1 / x}. */
  public double[] series() {
    double[] coefficients = new double[BERNOULLI_NUMBERS.length + 1];
    double factor = 1.0 / order;
    coefficients[0] = factor;
    for (int k = 1; k < coefficients.length; k++) {
      factor *= (order + 2 * k - 2.0) * (order + 2 * k - 1) / ((2 * k - 1) * 2 * k);
      coefficients[k] = factor * BERNOULLI_NUMBERS[k - 1];
    }
    return coefficients;
  }

  /**
   * This derivative of {@code c = pi cot(pi x)}, as a polynomial in c, whose slope is {@code -pi^2
   * - c^2}.
   */
  public double[] ofCotangent() {
    double[] polynomial = {0, 1};
    for (int k = 0; k < order; k++) {
      double[] next = new double[polynomial.length + 1];
      for (int power = 1; power < polynomial.length; power++) {
        next[power - 1] -= Math.PI * Math.PI * power * polynomial[power];
        next[power + 1] -= power * polynomial[power];
      }
      polynomial = next;
    }
    return polynomial;
  }

  private Value define(Value x) {
    Value isNegative = x.lt(0);
    Value right = ofPositive(isNegative.select(x.like(1).sub(x), x));
    Value turn = Polynomial.of(ofCotangent()).at(Reflection.cotangent(x));
    return isNegative.select((order % 2 == 0 ? right : right.neg()).sub(turn), right);
  }

  private Value ofPositive(Value x) {
    Value u = x.like(1).div(x.add(steps(x)));
    Value sum = u.fma(x.like(0.5), Polynomial.of(series()).at(u.mul(u))).mul(power(u, order));
    for (int k = steps(x) - 1; k >= 0; k--) {
      sum = sum.add(power(x.like(1).div(x.add(k)), order + 1));
    }
    return sum.mul(scale());
  }

  private static Value power(Value base, int exponent) {
    return exponent == 1 ? base : power(base, exponent - 1).mul(base);
  }
}
