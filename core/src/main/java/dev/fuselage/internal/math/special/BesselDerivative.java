package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.byType;

import dev.fuselage.internal.math.Floats;
import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.math.Polynomial;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.Value;

/**
 * A derivative of {@code i0} or of {@code i0e}. Near 0 it is a power series whose terms have one
 * sign, and far away the asymptotic series, differentiated term by term.
 *
 * @param order from 1 up
 */
public record BesselDerivative(boolean isScaled, int order) implements Routine.Meaning {
  public Value apply(Value x) {
    String name = (isScaled ? "i0e" : "i0") + "_derivative" + order;
    return Routines.call(name, this, all -> define(all.getFirst()), x);
  }

  public BesselDerivative next() {
    return new BesselDerivative(isScaled, order + 1);
  }

  private Value define(Value x) {
    double large = byType(x, 12, 24);
    Value a = x.abs();
    Value near = isScaled ? scaledNear(a, large) : near(a, large);
    Value onRight = a.lt(large).select(near, far(a));
    // The kink of i0e at 0 takes the mean of its two slopes.
    return order % 2 == 0 ? onRight : x.eq(0).select(x, Floats.flipSign(onRight, x));
  }

  /** Like the next, a polynomial in {@code a / large}, whose coefficients fit a float32. */
  private Value near(Value a, double large) {
    double[] coefficients = new double[(int) byType(a, 22, 44)];
    int first = (order + 1) / 2;
    double term = StrictMath.pow(large, -order);
    for (int m = 1; m < first + coefficients.length; m++) {
      term *= large * large / (4.0 * m * m);
      if (m >= first) {
        coefficients[m - first] = term;
        for (int k = 0; k < order; k++) {
          coefficients[m - first] *= 2 * m - k;
        }
      }
    }
    Value t = a.div(large);
    Value even = Polynomial.of(coefficients).at(t.mul(t));
    return order % 2 == 0 ? even : even.mul(t);
  }

  /** A multiple of {@code exp(-2a) M(1/2, order + 1, 2a)}, where M is Kummer's function. */
  private Value scaledNear(Value a, double large) {
    double[] coefficients = new double[(int) byType(a, 56, 116)];
    coefficients[0] = 1;
    for (int k = 1; k <= order; k++) {
      coefficients[0] *= (1.0 - 2 * k) / k;
    }
    for (int n = 1; n < coefficients.length; n++) {
      coefficients[n] = coefficients[n - 1] * (2 * n - 1) * large / ((double) (order + n) * n);
    }
    return Polynomial.of(coefficients).at(a.div(large)).mul(MathFunction.EXP.apply(a.mul(-2)));
  }

  private Value far(Value a) {
    double[] coefficients = new double[order + (int) byType(a, 12, 28)];
    coefficients[0] = 1 / Math.sqrt(Math.TAU);
    for (int j = 1; j < coefficients.length; j++) {
      coefficients[j] = coefficients[j - 1] * (2 * j - 1) * (2 * j - 1) / (8 * j);
    }
    for (int k = 0; k < order; k++) {
      for (int j = coefficients.length - 1; j >= 0; j--) {
        double ofPower = j == 0 ? 0 : (0.5 - j) * coefficients[j - 1];
        coefficients[j] = isScaled ? ofPower : ofPower + coefficients[j];
      }
    }
    Value scaled = Polynomial.of(coefficients).at(a.like(1).div(a)).div(a.sqrt());
    // The exponential alone would overflow a little before the result does.
    Value root = MathFunction.EXP.apply(a.mul(0.5));
    return isScaled ? scaled : scaled.mul(root).mul(root);
  }
}
