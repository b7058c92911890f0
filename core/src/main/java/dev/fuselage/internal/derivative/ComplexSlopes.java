package dev.fuselage.internal.derivative;

import static dev.fuselage.internal.complex.ComplexFunction.COS;
import static dev.fuselage.internal.complex.ComplexFunction.COSH;
import static dev.fuselage.internal.complex.ComplexFunction.DIGAMMA;
import static dev.fuselage.internal.complex.ComplexFunction.DIVIDE;
import static dev.fuselage.internal.complex.ComplexFunction.EXP;
import static dev.fuselage.internal.complex.ComplexFunction.LOG;
import static dev.fuselage.internal.complex.ComplexFunction.LOG1P;
import static dev.fuselage.internal.complex.ComplexFunction.POWER;
import static dev.fuselage.internal.complex.ComplexFunction.RECIPROCAL;
import static dev.fuselage.internal.complex.ComplexFunction.SIN;
import static dev.fuselage.internal.complex.ComplexFunction.SINH;
import static dev.fuselage.internal.complex.ComplexFunction.SQRT;
import static dev.fuselage.internal.derivative.ElementarySlopes.LN_10;
import static dev.fuselage.internal.derivative.ElementarySlopes.LN_2;
import static dev.fuselage.internal.derivative.ElementarySlopes.TWO_OVER_ROOT_PI;
import static dev.fuselage.internal.derivative.SpecialSlopes.ROOT_TWO_PI;

import dev.fuselage.internal.complex.ComplexFunction;
import dev.fuselage.internal.complex.ComplexPolygamma;
import dev.fuselage.internal.complex.ComplexValue;
import dev.fuselage.internal.math.special.Polygamma;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * The table of the derivatives of each {@link ComplexFunction}. On a cut, the sign of a zero picks
 * the same side for the derivative as for the function.
 */
final class ComplexSlopes {
  private ComplexSlopes() {}

  /**
   * One part's slope in one part of an argument, by the equations of Cauchy and Riemann.
   *
   * @param part 0 for the result's real part, and 1 for its imaginary part
   * @param which counts the parts of the arguments
   */
  static Value ofPart(ComplexValue derivative, int part, int which) {
    if (part == which % 2) {
      return derivative.re();
    }
    return part == 1 ? derivative.im() : derivative.im().neg();
  }

  /** The derivative in argument {@code which}. */
  static ComplexValue of(ComplexFunction function, List<ComplexValue> arguments, int which) {
    ComplexValue z = arguments.getFirst();
    ComplexValue second = arguments.getLast();
    ComplexValue one = z.like(1, 0);
    // These are the calls that are being differentiated, so they cost nothing more.
    ComplexValue result = function.apply(arguments.toArray(new ComplexValue[0]));
    return switch (function) {
      case DIVIDE -> which == 0 ? RECIPROCAL.apply(second) : DIVIDE.apply(result, second).neg();
      case POWER ->
          which == 0 ? inBase(z, second) : result.mul(LOG.apply(z.unless(z.isZero(), one)));
      case XLOGY -> which == 0 ? LOG.apply(second) : ratio(z, second);
      case XLOG1PY -> which == 0 ? LOG1P.apply(second) : ratio(z, shifted(second, 1));
      case RECIPROCAL -> result.mul(result).neg();
      case SQRT -> scaled(RECIPROCAL.apply(result), 0.5);
      case EXP -> result;
      case EXP2 -> scaled(result, LN_2);
      case EXPM1 -> EXP.apply(z);
      case LOG -> RECIPROCAL.apply(z);
      case LOG2 -> scaled(RECIPROCAL.apply(z), 1 / LN_2);
      case LOG10 -> scaled(RECIPROCAL.apply(z), 1 / LN_10);
      case LOG1P -> RECIPROCAL.apply(shifted(z, 1));
      case SIN -> COS.apply(z);
      case COS -> SIN.apply(z).neg();
      case TAN -> shifted(result.mul(result), 1);
      case ASIN -> ofAsin(z);
      case ACOS -> ofAsin(z).neg();
      case ATAN -> ofAtanh(z.swapped()).conj();
      case SINH -> COSH.apply(z);
      case COSH -> SINH.apply(z);
      case TANH -> one.sub(result.mul(result));
      case ASINH -> ofAsin(z.swapped()).conj();
      case ACOSH -> overBoth(SQRT.apply(shifted(z, -1)), SQRT.apply(shifted(z, 1)));
      case ATANH -> ofAtanh(z);
      case ERF -> scaled(EXP.apply(z.mul(z).neg()), TWO_OVER_ROOT_PI);
      case ERFC -> scaled(EXP.apply(z.mul(z).neg()), -TWO_OVER_ROOT_PI);
      case ERFCX -> ofErfcx(z, result);
      case NDTR -> scaled(EXP.apply(scaled(z.mul(z), -0.5)), 1 / ROOT_TWO_PI);
      case LOG_NDTR -> scaled(EXP.apply(scaled(z.mul(z), -0.5).sub(result)), 1 / ROOT_TWO_PI);
      case GAMMA -> result.mul(DIGAMMA.apply(z));
      case LOGGAMMA -> DIGAMMA.apply(z);
      case DIGAMMA -> new ComplexPolygamma(new Polygamma(1)).apply(z);
    };
  }

  private static ComplexValue inBase(ComplexValue base, ComplexValue exponent) {
    Value isFlat = exponent.isZero().and(base.isZero());
    return exponent.mul(POWER.apply(base, shifted(exponent, -1).unless(isFlat, base.like(0, 0))));
  }

  private static ComplexValue ratio(ComplexValue weight, ComplexValue z) {
    return DIVIDE.apply(weight, z.unless(weight.isZero().and(z.isZero()), z.like(1, 0)));
  }

  private static ComplexValue ofAsin(ComplexValue z) {
    return overBoth(SQRT.apply(shifted(z.neg(), 1)), SQRT.apply(shifted(z, 1)));
  }

  private static ComplexValue ofAtanh(ComplexValue z) {
    return overBoth(shifted(z.neg(), 1), shifted(z, 1));
  }

  /** Far from 0 the plain formula cancels. On the left the function has a growing term too. */
  private static ComplexValue ofErfcx(ComplexValue z, ComplexValue result) {
    ComplexValue u = scaled(overBoth(z, z), 0.5);
    ComplexValue right = scaled(u.polynomial(SpecialSlopes.tailSeries()).mul(u), -TWO_OVER_ROOT_PI);
    ComplexValue far = right.unless(z.re().lt(0), right.add(scaled(z, 4).mul(EXP.apply(z.mul(z)))));
    return shifted(scaled(z, 2).mul(result), -TWO_OVER_ROOT_PI)
        .unless(z.largerPart().gt(SpecialSlopes.farTail(z.re())), far);
  }

  /** {@code 1 / (a b)}, also where the product would overflow. */
  private static ComplexValue overBoth(ComplexValue a, ComplexValue b) {
    return RECIPROCAL.apply(a).mul(RECIPROCAL.apply(b));
  }

  /** Unlike a complex sum, it keeps the sign of a zero imaginary part. */
  private static ComplexValue shifted(ComplexValue z, double real) {
    return new ComplexValue(z.re().add(real), z.im());
  }

  private static ComplexValue scaled(ComplexValue z, double factor) {
    return z.map(part -> part.mul(factor));
  }
}
