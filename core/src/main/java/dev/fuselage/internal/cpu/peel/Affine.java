package dev.fuselage.internal.cpu.peel;

import dev.fuselage.internal.memory.Layout;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * An integer that is linear in a loop's indices. Whatever would overflow a long throws an {@link
 * ArithmeticException}.
 */
final class Affine {
  private final long[] shape;
  private final long[] slopes;
  private final long base;
  private final long least;
  private final long greatest;

  /** The index of an axis at which a loop is cut in two. */
  record Cut(int axis, long index) {}

  private Affine(long[] shape, long base, IntToLongFunction slope) {
    this.shape = shape;
    this.slopes = new long[shape.length];
    this.base = base;
    long low = base;
    long high = base;
    for (int axis = 0; axis < shape.length; axis++) {
      slopes[axis] = shape[axis] > 1 ? slope.applyAsLong(axis) : 0;
      long reach = Math.multiplyExact(slopes[axis], shape[axis] - 1);
      low = Math.addExact(low, Math.min(reach, 0));
      high = Math.addExact(high, Math.max(reach, 0));
    }
    this.least = low;
    this.greatest = high;
  }

  static Affine of(Layout positions) {
    return new Affine(positions.shape(), positions.offset(), positions::stride);
  }

  static Affine constant(long[] shape, long value) {
    return new Affine(shape, value, _ -> 0);
  }

  long least() {
    return least;
  }

  long greatest() {
    return greatest;
  }

  boolean isConstant() {
    return least == greatest;
  }

  Layout toLayout() {
    return new Layout(shape, slopes, base);
  }

  Affine plus(Affine other) {
    return new Affine(
        shape,
        Math.addExact(base, other.base),
        axis -> Math.addExact(slopes[axis], other.slopes[axis]));
  }

  Affine plus(long amount) {
    return plus(constant(shape, amount));
  }

  Affine minus(Affine other) {
    return plus(other.times(-1));
  }

  Affine times(long factor) {
    return new Affine(
        shape, Math.multiplyExact(base, factor), axis -> Math.multiplyExact(slopes[axis], factor));
  }

  /** The quotient of the terms whose slopes a divisor divides, without the base. */
  Affine multiplesOf(long divisor) {
    return new Affine(shape, 0, axis -> slopes[axis] % divisor == 0 ? slopes[axis] / divisor : 0);
  }

  /**
   * Where it changes between negative and not, which it does; null unless one axis decides that.
   */
  @Nullable Cut signChange() {
    Cut cut = null;
    for (int axis = 0; axis < slopes.length; axis++) {
      if (slopes[axis] != 0) {
        if (cut != null) {
          return null;
        }
        cut = new Cut(axis, (base < 0 ? ~base : base) / Math.absExact(slopes[axis]) + 1);
      }
    }
    return cut;
  }
}
