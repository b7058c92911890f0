package dev.fuselage.internal.math;

import dev.fuselage.internal.scalar.Interpreter;
import dev.fuselage.internal.scalar.ScalarType;
import java.math.BigDecimal;
import java.math.MathContext;

/** A math function at one type, run by the reference interpreter, beside the JDK's answer. */
record Evaluations(MathFunction function, ScalarType type) {

  double round(double value) {
    return type == ScalarType.F32 ? (float) value : value;
  }

  double at(double x) {
    return at(x, 0);
  }

  double at(double x, double y) {
    return type.toDouble(
        Interpreter.evaluate(function.routine(type).function(), type.bitsOf(x), type.bitsOf(y))[0]);
  }

  /**
   * The error in units of the last place. Where NaN, zero or infinity is due, it is 0 or infinite.
   */
  double error(double first, double second) {
    double x = round(first);
    double y = round(second);
    double actual = at(x, y);
    double near = approximate(x, y);
    if (!Double.isFinite(actual) || !Double.isFinite(round(near)) || near == 0) {
      return Double.compare(actual, round(near)) == 0 ? 0 : Double.POSITIVE_INFINITY;
    }
    if (type == ScalarType.F32) {
      return Math.abs(actual - near) / Math.ulp((float) near);
    }
    boolean finite = Double.isFinite(x) && Double.isFinite(y) && x != 0;
    BigDecimal exact = finite ? Exact.of(function, x, y) : new BigDecimal(near);
    BigDecimal unit = new BigDecimal(Math.ulp(exact.doubleValue()));
    return new BigDecimal(actual)
        .subtract(exact)
        .abs()
        .divide(unit, MathContext.DECIMAL32)
        .doubleValue();
  }

  /** Within a few float64 ULP, and exact for special values. */
  private double approximate(double x, double y) {
    double a = Math.abs(x);
    double logOfTwice = StrictMath.log(a) + StrictMath.log(2);
    return switch (function) {
      case EXP -> StrictMath.exp(x);
      case EXP2 -> StrictMath.pow(2, x);
      case EXPM1 -> StrictMath.expm1(x);
      case LOG -> StrictMath.log(x);
      case LOG2 -> StrictMath.log(x) / StrictMath.log(2);
      case LOG10 -> StrictMath.log10(x);
      case LOG1P -> StrictMath.log1p(x);
      case SIN -> StrictMath.sin(x);
      case COS -> StrictMath.cos(x);
      case TAN -> StrictMath.tan(x);
      case ASIN -> StrictMath.asin(x);
      case ACOS -> StrictMath.acos(x);
      case ATAN -> StrictMath.atan(x);
      case ATAN2 -> StrictMath.atan2(x, y);
      case SINH -> StrictMath.sinh(x);
      case COSH -> StrictMath.cosh(x);
      case TANH -> StrictMath.tanh(x);
      case ASINH ->
          Math.copySign(
              a > 1e9 ? logOfTwice : StrictMath.log1p(a + a * a / (1 + Math.sqrt(a * a + 1))), x);
      case ACOSH ->
          x < 1
              ? Double.NaN
              : x > 1e9 ? logOfTwice : StrictMath.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
      case ATANH -> (StrictMath.log1p(x) - StrictMath.log1p(-x)) / 2;
      case CBRT -> StrictMath.cbrt(x);
      case HYPOT -> StrictMath.hypot(x, y);
      case ERF -> a > 0 ? Exact.of(function, Math.clamp(x, -8, 8), 0).doubleValue() : x;
      // Here Java's answer is NaN, and C's is 1.
      case POW -> x == 1 || (a == 1 && Double.isInfinite(y)) ? 1 : StrictMath.pow(x, y);
    };
  }
}
