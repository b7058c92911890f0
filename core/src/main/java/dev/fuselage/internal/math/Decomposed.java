package dev.fuselage.internal.math;

import static dev.fuselage.internal.math.Floats.*;

import dev.fuselage.internal.scalar.Value;

/**
 * A positive finite float as {@code 2^exponent * significand}. The significand is between {@code
 * sqrt(1/2)} and {@code sqrt(2)}, so that a number near 1 has the exponent 0.
 *
 * @param exponent a whole number, as a float
 */
record Decomposed(Value exponent, Value significand) {

  static Decomposed of(Value x) {
    Value subnormal = x.lt(Math.scalb(1.0, 1 - bias(x)));
    return of(subnormal.select(x.mul(0x1p60), x), choose(subnormal, x, zero(x) + 60, zero(x)));
  }

  private static Decomposed of(Value normal, Value zero) {
    long start = normal.type().bitsOf(Math.sqrt(0.5));
    Value shifted = normal.bitcast(normal.type().unsigned()).add(normal.type().bitsOf(1) - start);
    Value exponent =
        shifted.shiftRight(fractionBits(normal)).or(normal.type().bitsOf(rounder(normal)));
    Value significand = shifted.and((1L << fractionBits(normal)) - 1).add(start);
    return new Decomposed(
        exponent.bitcast(normal.type()).sub(zero), significand.bitcast(normal.type()));
  }

  /** Cheaper than {@link #of}, for an x that is not subnormal. */
  static Decomposed ofNormal(Value x) {
    return of(x, x.like(zero(x)));
  }

  /** The significand less 1, which is exact. */
  Value fraction() {
    return significand.sub(1);
  }

  /** The float that has the biased exponent of 1 in its low bits. */
  private static double zero(Value x) {
    return rounder(x) + bias(x);
  }
}
