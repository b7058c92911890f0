package dev.fuselage.internal.derivative;

import static dev.fuselage.internal.math.MathFunction.COS;
import static dev.fuselage.internal.math.MathFunction.COSH;
import static dev.fuselage.internal.math.MathFunction.EXP;
import static dev.fuselage.internal.math.MathFunction.HYPOT;
import static dev.fuselage.internal.math.MathFunction.LOG;
import static dev.fuselage.internal.math.MathFunction.POW;
import static dev.fuselage.internal.math.MathFunction.SIN;
import static dev.fuselage.internal.math.MathFunction.SINH;

import dev.fuselage.internal.math.Floats;
import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/** The table of the slopes of each {@link MathFunction}. */
final class ElementarySlopes {
  static final double LN_2 = 0.6931471805599453;
  static final double LN_10 = 2.302585092994046;
  static final double TWO_OVER_ROOT_PI = 1.1283791670955126;

  private ElementarySlopes() {}

  static Value of(MathFunction function, List<Value> arguments, Value result, int which) {
    Value x = arguments.getFirst();
    Value second = arguments.getLast();
    Value one = x.like(1);
    return switch (function) {
      case EXP -> result;
      case EXP2 -> result.mul(LN_2);
      // Adding 1 to the result would lose the left tail.
      case EXPM1 -> EXP.apply(x);
      case LOG -> one.div(x);
      case LOG2 -> x.like(1 / LN_2).div(x);
      case LOG10 -> x.like(1 / LN_10).div(x);
      case LOG1P -> one.div(x.add(1));
      case SIN -> COS.apply(x);
      case COS -> SIN.apply(x).neg();
      case TAN -> result.fma(result, one);
      case ASIN -> one.div(oneLessSquare(x).sqrt());
      case ACOS -> one.neg().div(oneLessSquare(x).sqrt());
      case ATAN -> one.div(x.fma(x, one));
      case SINH -> COSH.apply(x);
      case COSH -> SINH.apply(x);
      case TANH -> oneLessSquare(result);
      case ASINH -> one.div(HYPOT.apply(x, one));
      case ACOSH -> one.div(x.sub(1).sqrt().mul(x.add(1).sqrt()));
      case ATANH -> one.div(oneLessSquare(x));
      case CBRT -> x.like(1 / 3.0).div(result.mul(result));
      case ERF -> EXP.apply(x.mul(x).neg()).mul(TWO_OVER_ROOT_PI);
      case ATAN2 -> {
        // A sum of squares would overflow or vanish long before the slope does.
        Value length = HYPOT.apply(x, second);
        yield (which == 0 ? second : x.neg()).div(length).div(length);
      }
      case HYPOT -> ofLength(arguments.get(which), result);
      case POW -> which == 0 ? inBase(x, second) : result.mul(LOG.apply(x.eq(0).select(one, x)));
    };
  }

  /** The slope of a vector's length in one coordinate, which JAX takes as a half at 0. */
  private static Value ofLength(Value coordinate, Value length) {
    Value isZero = length.eq(0);
    return isZero.select(length.like(0.5), coordinate).div(isZero.select(length.like(1), length));
  }

  private static Value oneLessSquare(Value x) {
    return x.neg().fma(x, x.like(1));
  }

  /** Dividing the power by its base would fail at 0, and where the power overflows or vanishes. */
  private static Value inBase(Value base, Value exponent) {
    if (exponent.is(2)) {
      return base.add(base);
    }
    // The zeroth power is flat at 0 too, which the higher derivatives of whole powers rely on.
    Value isFlat = exponent.eq(0).and(base.abs().lt(Floats.smallestNormal(base)));
    return exponent.mul(POW.apply(base, isFlat.select(base.like(0), exponent.sub(1))));
  }
}
