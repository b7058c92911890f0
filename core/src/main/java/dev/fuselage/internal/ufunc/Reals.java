package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.function.UnaryOperator;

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
    return skippingNaN(a, b, minimum(a, b), a.lt(b));
  }

  static Value fmax(Value a, Value b) {
    return skippingNaN(a, b, maximum(a, b), a.gt(b));
  }

  static Value sign(Value x) {
    Value rest = x.type().isFloat() ? x.detached().abs() : x;
    return x.gt(0).select(x.like(1), x.lt(0).select(x.like(-1), rest));
  }

  static Value heaviside(Value x, Value atZero) {
    return x.eq(0).select(atZero, x.isNaN().select(x.detached(), x.gt(0).to(x.type())));
  }

  static Value power(Value base, Value exponent) {
    return base.type().isFloat()
        ? MathFunction.POW.apply(base, exponent)
        : Integers.power(base, exponent);
  }

  static Value logAddExp(Value a, Value b) {
    return logOfSum(a, b, gap -> MathFunction.LOG1P.apply(MathFunction.EXP.apply(gap)));
  }

  static Value logAddExp2(Value a, Value b) {
    return logOfSum(a, b, gap -> MathFunction.LOG1P.apply(MathFunction.EXP2.apply(gap)).div(LN_2));
  }

  static boolean isBool(Value x) {
    return x.type() == ScalarType.BOOL;
  }

  /** As in JAX, the second has all of the derivative at a tie. */
  private static Value skippingNaN(Value a, Value b, Value usual, Value isFirstAhead) {
    Value chosen = a.isNaN().select(b, b.isNaN().select(a, usual));
    return chosen.following(isFirstAhead.or(b.isNaN()).select(a, b));
  }

  /**
   * The larger, plus a function of how far the other is behind. The kinks of those two terms cancel
   * at a tie, so the derivatives come from a form that takes one side there.
   */
  private static Value logOfSum(Value a, Value b, UnaryOperator<Value> rise) {
    Value value = a.max(b).add(rise.apply(minusGap(a, b)));
    Value larger = a.ge(b).select(a, b);
    Value smooth = larger.add(rise.apply(a.ge(b).select(b, a).sub(larger)));
    return value.following(a.eq(b).and(FloatBits.isInfinite(a)).select(a.max(b), smooth));
  }

  /** Zero between equal infinities, whose difference would be NaN. */
  private static Value minusGap(Value a, Value b) {
    return a.eq(b).select(a.like(0), a.sub(b).abs().neg());
  }
}
