package dev.fuselage.internal.math;

import static dev.fuselage.internal.math.Coefficients.LN_2;
import static dev.fuselage.internal.math.Coefficients.LOG2_E;
import static dev.fuselage.internal.math.Floats.*;

import dev.fuselage.internal.scalar.Value;

/** Exponentials, as {@code 2^n exp(r)} for a whole n and {@code |r| <= ln(2) / 2}. */
final class Exponentials {
  /** The step in x that doubles exp(x). */
  private static final double DOUBLING = StrictMath.log(2);

  private Exponentials() {}

  static Value exp(Value x) {
    Value offset = wideOffset(x);
    Value rounded = x.fma(LOG2_E.high(x), offset);
    Value minusN = offset.sub(rounded);
    Value r = minusN.fma(LN_2.low(x), minusN.fma(LN_2.high(x), x));
    Value one = x.like(1);
    return scale(Coefficients.EXP.at(r).fma(r, one).fma(r, one), rounded, x);
  }

  static Value exp2(Value x) {
    Value offset = wideOffset(x);
    Value rounded = x.add(offset);
    Value r = x.sub(rounded.sub(offset));
    return scale(Coefficients.EXP2.at(r).fma(r, x.like(1)), rounded, x, 1);
  }

  /** {@code exp(high + low)}, close enough that a result which is a float comes out exactly. */
  static Value exp(Value high, Value low) {
    Reduced reduced = Reduced.of(high, low, wideOffset(high));
    return scale(reduced.preciseExp(), reduced.rounded, high);
  }

  static Value expm1(Value x) {
    // Half of the result is computed, because 2^n overflows a little before the result does.
    Value clamped = atLeast(atMost(x, (bias(x) + 1.25) * DOUBLING), -50);
    Value half = Reduced.of(clamped, -1).expMinus(0.5);
    return x.abs().lt(0x1p-60).select(x, half.add(half));
  }

  /** {@code expm1(x)} for an x from 0 to well below overflow. */
  static Value moderateExpm1(Value x) {
    return Reduced.of(x, 0).expMinus(1);
  }

  /** {@code exp(x) / 2} for {@code x >= 0}, also where {@code exp(x)} overflows. */
  static Value halfExp(Value x) {
    Reduced reduced = Reduced.of(atMost(x, (bias(x) + 3) * DOUBLING), -2);
    return reduced.preciseExp().mul(2).mul(powerOfTwo(reduced.rounded));
  }

  /**
   * An argument {@code n ln(2) + r}, where {@code expm1(r) = head + tail}.
   *
   * @param rounded holds the biased exponent of the power of two to scale by
   */
  private record Reduced(Value rounded, Value head, Value tail) {
    /** Reduces x, for a result that is multiplied by {@code 2^shift}. */
    static Reduced of(Value x, int shift) {
      return of(x, x.like(0), x.like(rounder(x) + bias(x) + shift));
    }

    static Reduced of(Value high, Value low, Value offset) {
      Value rounded = high.fma(LOG2_E.high(high), offset);
      Value minusN = offset.sub(rounded);
      Value head = minusN.fma(LN_2.high(high), high);
      Value correction = minusN.fma(LN_2.low(high), low);
      Value r = head.add(correction);
      return new Reduced(rounded, head, Coefficients.EXPM1.at(r).fma(r.mul(r), correction));
    }

    /** {@code exp(r)}, with little more than one rounding. */
    Value preciseExp() {
      Value one = head.like(1);
      return one.add(head).add(sumError(one, head).add(tail));
    }

    /** The scaled exponential less {@code subtrahend}, with no cancellation. */
    Value expMinus(double subtrahend) {
      Value power = powerOfTwo(rounded);
      return tail.fma(power, head.fma(power, power.sub(subtrahend)));
    }
  }

  /*
   * 2^n is not a normal float at either end of the range. So it is applied as two factors, of which
   * the second is a fixed large or small power: the one multiplication that may underflow or
   * overflow then rounds as it should. Far outside the range, that power squared is the answer.
   */

  private static int fixedExponent(Value x) {
    return (int) byType(x, 100, 600);
  }

  private static Value wideOffset(Value x) {
    double offset = rounder(x) + bias(x);
    return choose(x.lt(0), x, offset + fixedExponent(x), offset - fixedExponent(x));
  }

  private static Value scale(Value significand, Value rounded, Value x) {
    return scale(significand, rounded, x, DOUBLING);
  }

  private static Value scale(Value significand, Value rounded, Value x, double perDoubling) {
    Value fixed =
        choose(x.lt(0), x, Math.scalb(1.0, -fixedExponent(x)), Math.scalb(1.0, fixedExponent(x)));
    Value outside = x.abs().gt(2 * fixedExponent(x) * perDoubling);
    return outside.select(fixed, significand.mul(powerOfTwo(rounded))).mul(fixed);
  }
}
