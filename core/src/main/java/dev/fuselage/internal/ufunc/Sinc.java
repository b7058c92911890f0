package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.complex.ComplexFunction;
import dev.fuselage.internal.complex.ComplexValue;
import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.math.Polynomial;
import dev.fuselage.internal.scalar.Value;

/**
 * {@code sin(t) / t}, from t and that quotient, which is NaN at 0. Near 0 the quotient's
 * derivatives cancel, so they are taken from Taylor's series.
 */
final class Sinc {
  private static final int TERMS = 12;

  private Sinc() {}

  static Value of(Value angle, Value quotient) {
    Value isNear = angle.abs().lt(1);
    Value near = isNear.select(angle, angle.like(0));
    Value far = isNear.select(angle.like(1), angle);
    Value smooth =
        isNear.select(
            Polynomial.of(series()).at(near.mul(near)), MathFunction.SIN.apply(far).div(far));
    return angle.eq(0).select(angle.like(1), quotient).following(smooth);
  }

  static ComplexValue of(ComplexValue angle, ComplexValue quotient) {
    Value isNear = angle.largerPart().lt(1);
    ComplexValue near = angle.like(0, 0).unless(isNear, angle);
    ComplexValue far = angle.unless(isNear, angle.like(1, 0));
    ComplexValue smooth =
        ComplexFunction.DIVIDE
            .apply(ComplexFunction.SIN.apply(far), far)
            .unless(isNear, near.mul(near).polynomial(series()));
    return quotient.unless(angle.isZero(), angle.like(1, 0)).following(smooth);
  }

  private static double[] series() {
    double[] coefficients = new double[TERMS];
    coefficients[0] = 1;
    for (int k = 1; k < TERMS; k++) {
      coefficients[k] = -coefficients[k - 1] / (2 * k * (2 * k + 1));
    }
    return coefficients;
  }
}
