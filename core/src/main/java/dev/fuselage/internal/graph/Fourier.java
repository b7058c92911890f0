package dev.fuselage.internal.graph;

import dev.fuselage.internal.memory.Layout;

/**
 * The discrete Fourier transform of each line along an axis of one operand, in F32 or F64. It is
 * linear. No line is empty, and the operand is already cut or padded to the length.
 */
public record Fourier(Kind kind, int axis, Divisor divisor) implements Algorithm {
  /** What goes in and what comes out. */
  public enum Kind {
    /** Complex to complex, with exponents of negative sign. */
    FORWARD,
    /** With exponents of positive sign. */
    INVERSE,
    /** The first n / 2 + 1 results of the forward transform of n real points. */
    FROM_REAL,
    /** The n real points that the inverse transform makes of those and their conjugates. */
    TO_REAL
  }

  /** What the sums are divided by. */
  public enum Divisor {
    ONE,
    ROOT_OF_LENGTH,
    LENGTH
  }

  /** The number of terms in each sum. */
  public long length(Layout operand, Layout result) {
    return (kind == Kind.FROM_REAL ? operand : result).extent(axis);
  }

  public double scale(long length) {
    if (divisor == Divisor.ONE) {
      return 1;
    }
    return 1 / (divisor == Divisor.LENGTH ? (double) length : Math.sqrt((double) length));
  }

  // Written out because a record's own methods are linked on first use, which delays first results.
  @Override
  public boolean equals(Object other) {
    return other instanceof Fourier that
        && kind == that.kind
        && axis == that.axis
        && divisor == that.divisor;
  }

  @Override
  public int hashCode() {
    return (axis * 31 + kind.ordinal()) * 31 + divisor.ordinal();
  }
}
