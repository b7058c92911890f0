package dev.fuselage.internal.random;

import static dev.fuselage.internal.scalar.ScalarType.F64;
import static dev.fuselage.internal.scalar.ScalarType.U64;

import dev.fuselage.internal.scalar.Value;
import java.util.List;

/** The 128 random bits of one counter, and the draws that they can be spent on. */
record Block(Value first, Value second) {
  private static final int FRACTION_BITS = 52;

  /** What is left for each of two more uniforms, after a full one. */
  private static final int COARSE_BITS = 38;

  /** The sine's Taylor series is within an ULP of it up to a quarter turn with this many terms. */
  private static final int SINE_TERMS = 11;

  static Block of(Draws key, Value position, Value substream) {
    List<Value> words = Threefry.encrypt(key.key0(), key.key1(), position, substream);
    return new Block(words.get(0).to(U64), words.get(1).to(U64));
  }

  /** Like the other uniforms here, it is never 0 or 1, so its logarithm is finite and not 0. */
  Value uniform() {
    return uniformOf(first);
  }

  /** Independent of {@link #uniform}. */
  Value secondUniform() {
    return uniformOf(second);
  }

  /** Box and Muller's transform, with an angle short enough to leave a {@link #spareUniform}. */
  Value normal() {
    Value fraction = midpoint(second.shiftRight(Long.SIZE - COARSE_BITS), COARSE_BITS);
    return Numerals.log(uniform()).mul(-2).sqrt().mul(sine(fraction.sub(0.5).mul(Math.PI)));
  }

  /** Independent of {@link #normal}. */
  Value spareUniform() {
    int fromFirst = Long.SIZE - FRACTION_BITS;
    Value high = second.and((1L << (COARSE_BITS - fromFirst)) - 1).shiftLeft(fromFirst);
    return midpoint(high.or(first.and((1L << fromFirst) - 1)), COARSE_BITS);
  }

  static Value uniformOf(Value word) {
    return midpoint(word.to(U64).shiftRight(Long.SIZE - FRACTION_BITS), FRACTION_BITS);
  }

  /** {@code (whole + 1/2) / 2^width}, exactly. */
  private static Value midpoint(Value whole, int width) {
    double offset = Math.scalb(1.0, FRACTION_BITS - width);
    return whole.or(F64.bitsOf(offset)).bitcast(F64).sub(offset - Math.scalb(0.5, -width));
  }

  /** For an angle within a quarter turn of 0, at a third of the cost of the general sine. */
  private static Value sine(Value angle) {
    double[] coefficients = new double[SINE_TERMS];
    coefficients[0] = 1;
    for (int i = 1; i < SINE_TERMS; i++) {
      coefficients[i] = -coefficients[i - 1] / (2 * i * (2 * i + 1));
    }
    return Numerals.polynomial(coefficients, angle.mul(angle)).mul(angle);
  }
}
