package dev.fuselage.internal.math;

import static dev.fuselage.internal.math.Coefficients.LN_2;
import static dev.fuselage.internal.math.Coefficients.LOG10_2;
import static dev.fuselage.internal.math.Coefficients.LOG10_E;
import static dev.fuselage.internal.math.Coefficients.LOG2_E;
import static dev.fuselage.internal.math.Floats.*;

import dev.fuselage.internal.scalar.Value;

/**
 * Logarithms of {@code 2^k (1 + f)}, from {@code log(1 + f) = 2 atanh(s)} with {@code s = f / (2 +
 * f)}. As {@code 2s = f - sf}, the exact f leads the sum, and the rounded s only touches its tail.
 */
final class Logarithms {
  private Logarithms() {}

  static Value log(Value x) {
    Decomposed parts = Decomposed.of(x);
    return withSpecialValues(x, natural(parts, parts.exponent().mul(LN_2.low(x))));
  }

  static Value log2(Value x) {
    Decomposed parts = Decomposed.of(x);
    return withSpecialValues(x, parts.exponent().add(ofSignificand(parts, LOG2_E, x.like(0))));
  }

  static Value log10(Value x) {
    Decomposed parts = Decomposed.of(x);
    Value rest = ofSignificand(parts, LOG10_E, parts.exponent().mul(LOG10_2.low(x)));
    return withSpecialValues(x, parts.exponent().fma(LOG10_2.high(x), rest));
  }

  static Value log1p(Value x) {
    Value sum = x.add(1);
    Decomposed parts = Decomposed.ofNormal(sum);
    Value lost = x.sub(sum.sub(1)).div(sum);
    Value result = natural(parts, parts.exponent().fma(LN_2.low(x), lost));
    return x.eq(0).select(x, withSpecialValues(sum, result));
  }

  /** {@code logarithm} where x is positive and finite, and elsewhere what any logarithm gives. */
  static Value withSpecialValues(Value x, Value logarithm) {
    Value notPositive = choose(x.eq(0), x, -INFINITY, Double.NaN);
    return x.gt(0).select(x.eq(INFINITY).select(x, logarithm), notPositive);
  }

  private static Value natural(Decomposed parts, Value small) {
    Value rest = parts.fraction().add(plusTail(parts, small));
    return parts.exponent().fma(LN_2.high(small), rest);
  }

  /** {@code log(1 + f) * factor + small}. */
  private static Value ofSignificand(Decomposed parts, SplitConstant factor, Value small) {
    Value f = parts.fraction();
    Value rest = plusTail(parts, f.like(0)).fma(factor.high(f), f.fma(factor.low(f), small));
    return f.fma(factor.high(f), rest);
  }

  /** {@code log(1 + f) - f + small}. */
  private static Value plusTail(Decomposed parts, Value small) {
    Value f = parts.fraction();
    Value minusS = f.div(f.like(-1).sub(parts.significand()));
    Value square = minusS.mul(minusS);
    return minusS.fma(Coefficients.ATANH.at(square).fma(square, f), small);
  }
}
