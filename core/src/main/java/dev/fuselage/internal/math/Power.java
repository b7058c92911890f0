package dev.fuselage.internal.math;

import static dev.fuselage.internal.math.Coefficients.LN_2;
import static dev.fuselage.internal.math.Coefficients.TWO_THIRDS;
import static dev.fuselage.internal.math.Floats.*;

import dev.fuselage.internal.scalar.Value;

/**
 * {@code x^y} as {@code exp(y log|x|)}. The exponential magnifies the product's relative error by
 * up to 745, so the logarithm and the product are carried as pairs of floats.
 */
final class Power {
  private Power() {}

  static Value pow(Value x, Value y) {
    Value base = x.abs();
    Pair log = log(base);
    Value high = Logarithms.withSpecialValues(base, log.high());
    Value general = Exponentials.exp(y.mul(high), y.fma(log.low(), productError(y, high)));
    Value magnitude = y.eq(0).or(base.eq(1)).select(x.like(1), general);

    Value whole = isWhole(y.abs());
    Value odd = whole.and(isWhole(y.abs().mul(0.5)).not());
    Value undefined = x.lt(0).and(x.gt(-INFINITY)).and(whole.not());
    return undefined.select(x.like(Double.NaN), odd.select(flipSign(magnitude, x), magnitude));
  }

  /** The logarithm of a positive finite number. */
  static Pair log(Value x) {
    Decomposed parts = Decomposed.of(x);
    Pair rest = logOfSignificand(parts);
    Value k = parts.exponent();
    Value high = k.fma(LN_2.high(x), rest.high());
    Value error = k.fma(LN_2.high(x), high.neg()).add(rest.high());
    return new Pair(high, k.fma(LN_2.low(x), error.add(rest.low())));
  }

  /** {@code 2s + s^3 (2/3 + s^2 P(s^2))}, where {@code s = (m - 1) / (m + 1)}. */
  private static Pair logOfSignificand(Decomposed parts) {
    Value f = parts.fraction();
    Value reciprocal = f.like(1).div(parts.significand().add(1));
    Value s = f.mul(reciprocal);
    Value sLow = s.neg().fma(f, s.fma(f.like(-2), f)).mul(reciprocal);

    Value square = s.mul(s);
    Value cube = s.mul(square);
    Value cubeLow = s.fma(productError(s, s), productError(s, square));
    Value series = Coefficients.PRECISE_ATANH.at(square);
    Value factor = series.fma(square, TWO_THIRDS.high(f));
    Value factorLow = series.fma(square, TWO_THIRDS.high(f).sub(factor)).add(TWO_THIRDS.low(f));
    Value tail = cube.mul(factor);
    Value tailLow = cube.fma(factorLow, cubeLow.fma(factor, productError(cube, factor)));

    // The error in s is carried through the derivative, 2 / (1 - s^2).
    Value slope = square.fma(square, square).fma(f.like(2), f.like(2));
    Value head = s.add(s);
    return new Pair(head.add(tail), sLow.fma(slope, tailLow.add(sumError(head, tail))));
  }
}
