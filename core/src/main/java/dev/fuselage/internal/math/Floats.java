package dev.fuselage.internal.math;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;

/** The layout of float32 and float64, and cheap operations on it. A format is named by a value. */
public final class Floats {
  public static final double INFINITY = Double.POSITIVE_INFINITY;

  private Floats() {}

  /** The number that suits the type of {@code x}. */
  public static double byType(Value x, double float32, double float64) {
    return x.type() == ScalarType.F32 ? float32 : float64;
  }

  /** The last place of 1. */
  public static double epsilon(Value x) {
    return Math.scalb(1.0, -fractionBits(x));
  }

  public static double smallestNormal(Value x) {
    return byType(x, Float.MIN_NORMAL, Double.MIN_NORMAL);
  }

  static int fractionBits(Value x) {
    return x.type() == ScalarType.F32 ? 23 : 52;
  }

  static int bias(Value x) {
    return x.type() == ScalarType.F32 ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
  }

  /**
   * A number whose last place is 1. Adding it rounds a small float to an integer, and leaves that
   * integer in the low bits of the sum.
   */
  static double rounder(Value x) {
    return Math.scalb(1.5, fractionBits(x));
  }

  /** The power of two whose biased exponent is in the low bits of a sum with {@link #rounder}. */
  static Value powerOfTwo(Value rounded) {
    return rounded.bits().shiftLeft(fractionBits(rounded)).bitcast(rounded.type());
  }

  /** Negates {@code x} where the top bit of {@code sign}, a float or an integer, is set. */
  public static Value flipSign(Value x, Value sign) {
    return x.bits().xor(sign.bits().and(1L << (x.type().bitSize() - 1))).bitcast(x.type());
  }

  /** Keeps NaN, at under half the cost of {@link Value#min}, which also orders the zeros. */
  public static Value atMost(Value x, double limit) {
    return x.gt(limit).select(x.like(limit), x);
  }

  public static Value atLeast(Value x, double limit) {
    return x.lt(limit).select(x.like(limit), x);
  }

  public static Value choose(Value condition, Value like, double whenTrue, double whenFalse) {
    return condition.select(like.like(whenTrue), like.like(whenFalse));
  }

  /** Whether a number that is not negative has no fraction. Infinity has none. */
  public static Value isWhole(Value magnitude) {
    double allWhole = Math.scalb(1.0, fractionBits(magnitude));
    return magnitude.ge(allWhole).or(magnitude.add(allWhole).sub(allWhole).eq(magnitude));
  }

  /** What rounding took from {@code a * b}. */
  static Value productError(Value a, Value b) {
    return a.fma(b, a.mul(b).neg());
  }

  /** What rounding took from {@code larger + smaller}. */
  static Value sumError(Value larger, Value smaller) {
    return larger.sub(larger.add(smaller)).add(smaller);
  }
}
