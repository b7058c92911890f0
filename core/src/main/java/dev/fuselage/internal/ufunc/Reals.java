package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;

/** NumPy's functions on any real type that are not one primitive. Bools count as 0 and 1. */
final class Reals {
  private static final double LN_2 = 0.6931471805599453;

  private Reals() {}

  static Value add(Value a, Value b) {
    return isBool(a) ? a.or(b) : a.add(b);
  }

  static Value multiply(Value a, Value b) {
    return isBool(a) ? a.and(b) : a.mul(b);
  }

  static Value minimum(Value a, Value b) {
    return isBool(a) ? a.and(b) : a.min(b);
  }

  static Value maximum(Value a, Value b) {
    return isBool(a) ? a.or(b) : a.max(b);
  }

  static Value fmin(Value a, Value b) {
    return skippingNaN(a, b, minimum(a, b));
  }

  static Value fmax(Value a, Value b) {
    return skippingNaN(a, b, maximum(a, b));
  }

  static Value sign(Value x) {
    Value rest = x.type().isFloat() ? x.abs() : x;
    return x.gt(0).select(x.like(1), x.lt(0).select(x.like(-1), rest));
  }

  static Value heaviside(Value x, Value atZero) {
    return x.eq(0).select(atZero, x.isNaN().select(x, x.gt(0).to(x.type())));
  }

  static Value power(Value base, Value exponent) {
    return base.type().isFloat()
        ? MathFunction.POW.apply(base, exponent)
        : Integers.power(base, exponent);
  }

  static Value logAddExp(Value a, Value b) {
    return a.max(b).add(MathFunction.LOG1P.apply(MathFunction.EXP.apply(minusGap(a, b))));
  }

  static Value logAddExp2(Value a, Value b) {
    Value natural = MathFunction.LOG1P.apply(MathFunction.EXP2.apply(minusGap(a, b)));
    return a.max(b).add(natural.div(LN_2));
  }

  static boolean isBool(Value x) {
    return x.type() == ScalarType.BOOL;
  }

  private static Value skippingNaN(Value a, Value b, Value usual) {
    return a.isNaN().select(b, b.isNaN().select(a, usual));
  }

  /** Zero between equal infinities, whose difference would be NaN. */
  private static Value minusGap(Value a, Value b) {
    return a.eq(b).select(a.like(0), a.sub(b).abs().neg());
  }
}
