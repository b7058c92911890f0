package dev.fuselage.internal.complex;

import dev.fuselage.internal.scalar.Routine;
import java.util.List;

/**
 * The holomorphic functions, on pairs of float32 or float64. Each is a routine, because its range
 * reductions and special cases would give a wrong derivative, on the axes above all.
 */
public enum ComplexFunction implements Routine.Meaning {
  DIVIDE,
  POWER,
  XLOGY,
  XLOG1PY,
  RECIPROCAL,
  SQRT,
  EXP,
  EXP2,
  EXPM1,
  LOG,
  LOG2,
  LOG10,
  LOG1P,
  SIN,
  COS,
  TAN,
  ASIN,
  ACOS,
  ATAN,
  SINH,
  COSH,
  TANH,
  ASINH,
  ACOSH,
  ATANH,
  ERF,
  ERFC,
  ERFCX,
  NDTR,
  LOG_NDTR,
  GAMMA,
  LOGGAMMA,
  DIGAMMA;

  /** The number of complex arguments. */
  public int arity() {
    return compareTo(RECIPROCAL) < 0 ? 2 : 1;
  }

  public ComplexValue apply(ComplexValue... arguments) {
    return PartRoutines.call(this, z -> define(z.getFirst(), z.getLast()), List.of(arguments));
  }

  private ComplexValue define(ComplexValue z, ComplexValue second) {
    return switch (this) {
      case DIVIDE -> z.div(second);
      case POWER -> ComplexPowers.pow(z, second);
      case XLOGY -> weighted(z, ComplexPowers.log(second), second);
      case XLOG1PY -> weighted(z, ComplexPowers.log1p(second), second);
      case RECIPROCAL -> z.reciprocal();
      case SQRT -> ComplexPowers.sqrt(z);
      case EXP -> ComplexPowers.exp(z);
      case EXP2 -> ComplexPowers.exp2(z);
      case EXPM1 -> ComplexPowers.expm1(z);
      case LOG -> ComplexPowers.log(z);
      case LOG2 -> ComplexPowers.log(z, 2);
      case LOG10 -> ComplexPowers.log(z, 10);
      case LOG1P -> ComplexPowers.log1p(z);
      case SIN -> ComplexTrigonometry.sin(z);
      case COS -> ComplexTrigonometry.cos(z);
      case TAN -> ComplexTrigonometry.tan(z);
      case ASIN -> ComplexTrigonometry.asin(z);
      case ACOS -> ComplexTrigonometry.acos(z);
      case ATAN -> ComplexTrigonometry.atan(z);
      case SINH -> ComplexTrigonometry.sinh(z);
      case COSH -> ComplexTrigonometry.cosh(z);
      case TANH -> ComplexTrigonometry.tanh(z);
      case ASINH -> ComplexTrigonometry.asinh(z);
      case ACOSH -> ComplexTrigonometry.acosh(z);
      case ATANH -> ComplexTrigonometry.atanh(z);
      case ERF -> ComplexErrorFunction.erf(z);
      case ERFC -> ComplexErrorFunction.erfc(z);
      case ERFCX -> ComplexErrorFunction.erfcx(z);
      case NDTR -> ComplexErrorFunction.ndtr(z);
      case LOG_NDTR -> ComplexErrorFunction.logNdtr(z);
      case GAMMA -> ComplexGamma.gamma(z);
      case LOGGAMMA -> ComplexGamma.loggamma(z);
      case DIGAMMA -> ComplexGamma.digamma(z);
    };
  }

  /** A weight of 0 cancels the logarithm of anything but NaN. */
  private static ComplexValue weighted(ComplexValue weight, ComplexValue log, ComplexValue of) {
    return weight.mul(log).unless(weight.isZero().and(of.isNaN().not()), weight.like(0, 0));
  }
}
