package dev.fuselage.internal.loop.peel;

import dev.fuselage.internal.memory.Layout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An integer that is linear in a loop's indices. Whatever would overflow a long throws an {@link
 * ArithmeticException}.
 */
public final class Affine {
  private static final long[] FLAT = {};

  static final Affine ZERO = constant(0);
  static final Affine ONE = constant(1);

  /** {@link #FLAT} if all are 0. */
  private final long[] slopes;

  /** The value where every index is 0. */
  private final long base;

  /** The index of an axis at which a loop is cut in two. */
  record Cut(int axis, long index) {}

  private Affine(long base, long[] slopes) {
    this.base = base;
    this.slopes = slopes;
  }

  public static Affine constant(long value) {
    return new Affine(value, FLAT);
  }

  /** The index on one axis. */
  public static Affine index(int axis, int rank) {
    long[] slopes = new long[rank];
    slopes[axis] = 1;
    return new Affine(0, slopes);
  }

  static Affine of(Layout positions) {
    return of(positions.offset(), positions.strides());
  }

  private static Affine of(long base, long[] slopes) {
    for (long slope : slopes) {
      if (slope != 0) {
        return new Affine(base, slopes);
      }
    }
    return constant(base);
  }

  public long slope(int axis) {
    return isConstant() ? 0 : slopes[axis];
  }

  boolean isConstant() {
    return slopes == FLAT;
  }

  /** The value of a constant. */
  long value() {
    return base;
  }

  /** The value at a box's first index. */
  public long first(Box box) {
    long first = base;
    for (int axis = 0; axis < slopes.length; axis++) {
      first += slopes[axis] * box.start(axis);
    }
    return first;
  }

  public long least(Box box) {
    return extreme(box, false);
  }

  public long greatest(Box box) {
    return extreme(box, true);
  }

  /** The same values in a box, with no slope on the axes where that has one index. */
  Affine within(Box box) {
    Affine same = this;
    for (int axis = 0; axis < slopes.length; axis++) {
      if (box.extent(axis) == 1 && same.slope(axis) != 0) {
        long[] others = same.slopes.clone();
        others[axis] = 0;
        same = of(same.base + slopes[axis] * box.start(axis), others);
      }
    }
    return same;
  }

  /** Its values in a box. */
  Layout toLayout(Box box) {
    return new Layout(box.shape(), isConstant() ? new long[box.rank()] : slopes, first(box));
  }

  /** Whether its values at any two indices of a box are at least {@code width} apart. */
  public boolean neverRepeats(Box box, long width) {
    int[] axes = toLayout(box).axesByStride();
    long span = width;
    for (int i = axes.length - 1; i >= 0; i--) {
      long step = Math.abs(slope(axes[i]));
      if (box.extent(axes[i]) > 1 && step < span) {
        return false;
      }
      span += step * (box.extent(axes[i]) - 1);
    }
    return true;
  }

  /** Whether its base and every slope are multiples of a power of two. */
  public boolean isAligned(long unit) {
    long bits = base;
    for (long slope : slopes) {
      bits |= slope;
    }
    return (bits & (unit - 1)) == 0;
  }

  public Affine plus(long amount) {
    return amount == 0 ? this : new Affine(Math.addExact(base, amount), slopes);
  }

  Affine plus(Affine other) {
    if (isConstant() || other.isConstant()) {
      return isConstant() ? other.plus(base) : plus(other.base);
    }
    long[] sums = new long[slopes.length];
    for (int axis = 0; axis < sums.length; axis++) {
      sums[axis] = Math.addExact(slopes[axis], other.slopes[axis]);
    }
    return of(Math.addExact(base, other.base), sums);
  }

  Affine minus(Affine other) {
    return other.isConstant() ? plus(Math.negateExact(other.base)) : plus(other.times(-1));
  }

  Affine times(long factor) {
    long[] products = isConstant() ? FLAT : new long[slopes.length];
    for (int axis = 0; axis < products.length; axis++) {
      products[axis] = Math.multiplyExact(slopes[axis], factor);
    }
    return of(Math.multiplyExact(base, factor), products);
  }

  /** The quotient of the terms whose slopes a divisor divides, without the base. */
  Affine multiplesOf(long divisor) {
    long[] quotients = new long[slopes.length];
    for (int axis = 0; axis < quotients.length; axis++) {
      quotients[axis] = slopes[axis] % divisor == 0 ? slopes[axis] / divisor : 0;
    }
    return of(0, quotients);
  }

  /**
   * Where in a box it changes between negative and not, which it does; null unless one axis decides
   * that.
   */
  @Nullable Cut signChange(Box box) {
    Cut cut = null;
    long first = first(box);
    for (int axis = 0; axis < slopes.length; axis++) {
      if (slopes[axis] != 0 && box.extent(axis) > 1) {
        if (cut != null) {
          return null;
        }
        long steps = (first < 0 ? ~first : first) / Math.absExact(slopes[axis]) + 1;
        cut = new Cut(axis, box.start(axis) + steps);
      }
    }
    return cut;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Affine that && base == that.base && Arrays.equals(slopes, that.slopes);
  }

  @Override
  public int hashCode() {
    return 31 * Long.hashCode(base) + Arrays.hashCode(slopes);
  }

  private long extreme(Box box, boolean greatest) {
    long extreme = base;
    for (int axis = 0; axis < slopes.length; axis++) {
      long index = box.start(axis) + ((slopes[axis] > 0) == greatest ? box.extent(axis) - 1 : 0);
      extreme = Math.addExact(extreme, Math.multiplyExact(slopes[axis], index));
    }
    return extreme;
  }
}
