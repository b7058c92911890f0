package dev.fuselage.internal.math;

import static dev.fuselage.internal.math.Floats.*;

import dev.fuselage.internal.scalar.Value;

/**
 * The error function: an odd polynomial below 1, and above it 1 less the exponential of another.
 */
final class ErrorFunction {
  private ErrorFunction() {}

  static Value erf(Value x) {
    Value a = x.abs();
    Value inner = Coefficients.ERF.at(a.mul(a)).fma(a, a);
    double roundsToOne = byType(x, 4, 6);
    Value logComplement = Coefficients.LOG_ERFC.at(atMost(a, roundsToOne).sub(1));
    Value outer = x.like(1).sub(MathFunction.EXP.apply(logComplement));
    return flipSign(a.lt(1).select(inner, outer), x);
  }
}
