package dev.fuselage.internal.math;

import static dev.fuselage.internal.math.Coefficients.HALF_PI;
import static dev.fuselage.internal.math.Coefficients.TWO_OVER_PI_WORDS;
import static dev.fuselage.internal.math.Floats.*;
import static dev.fuselage.internal.scalar.ScalarType.F64;
import static dev.fuselage.internal.scalar.ScalarType.I64;
import static dev.fuselage.internal.scalar.ScalarType.U64;

import dev.fuselage.internal.scalar.Value;

/**
 * A non-negative angle as {@code quadrant * pi/2 + remainder}, with a remainder within about pi/4.
 *
 * @param quadrant a signed integer, of which the two low bits count
 */
record ReducedAngle(Value quadrant, Value remainder) {
  private static final int WINDOW_WORDS = 3;

  /** Up to here, {@link #ofModerate} finds the quadrant closely enough for the polynomials. */
  static double moderateLimit(Value x) {
    return byType(x, 0x1p20, 0x1p40);
  }

  /** Cody and Waite's reduction: subtracts a multiple of pi/2 in three parts, the first exactly. */
  static ReducedAngle ofModerate(Value angle) {
    Value offset = angle.like(rounder(angle));
    Value rounded = angle.fma(angle.like(2 / Math.PI), offset);
    Value remainder = angle;
    for (int part = 0; part < 3; part++) {
      remainder = offset.sub(rounded).fma(HALF_PI.part(part, angle), remainder);
    }
    return new ReducedAngle(rounded.bits(), remainder);
  }

  /**
   * Payne and Hanek's reduction of a large finite float64. The significand is multiplied by a
   * window of the bits of 2/pi: those before it only add whole turns, and those after it are too
   * small.
   */
  static ReducedAngle ofHuge(Value angle) {
    Value bits = angle.bitcast(U64);
    Value significand = bits.and((1L << 52) - 1).or(1L << 52);
    Value exponent = bits.shiftRight(52).sub(Double.MAX_EXPONENT + 52);
    // This start leaves the quadrant in the top two bits of the product.
    Value start = exponent.add(62);
    Value middle = window(start, 1);
    Value partial = significand.mul(middle);
    Value low = partial.add(significand.mulHigh(window(start, 2)));
    Value high =
        significand
            .mul(window(start, 0))
            .add(significand.mulHigh(middle))
            .add(low.lt(partial).to(U64));

    Value quadrant = high.add(1L << 61).shiftRight(62);
    Value fraction = high.sub(quadrant.shiftLeft(62)).to(I64);
    Value head = fraction.to(F64);
    Value tail =
        low.shiftRight(1)
            .to(I64)
            .to(F64)
            .fma(angle.like(0x1p-63), fraction.sub(head.to(I64)).to(F64));
    Value small = tail.fma(HALF_PI.high(angle), head.mul(HALF_PI.low(angle)));
    return new ReducedAngle(quadrant.to(I64), head.fma(HALF_PI.high(angle), small).mul(0x1p-62));
  }

  /** Word {@code index} of the table's bits from bit {@code start} on. */
  private static Value window(Value start, int index) {
    Value next = word(start.shiftRight(6), index + 1).shiftRight(1).shiftRight(start.not());
    return word(start.shiftRight(6), index).shiftLeft(start).or(next);
  }

  private static Value word(Value position, int offset) {
    Value word = position.like(TWO_OVER_PI_WORDS[offset]);
    for (int i = 1; i < TWO_OVER_PI_WORDS.length - WINDOW_WORDS; i++) {
      word = position.eq(i).select(position.like(TWO_OVER_PI_WORDS[i + offset]), word);
    }
    return word;
  }
}
