package dev.fuselage.internal.memory;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the elements of an n-d array lie: element {@code (i, j, ...)} starts {@code offset + i *
 * stride(0) + j * stride(1) + ...} bytes in. Immutable: the arrays passed in and handed out are
 * shared and must not be changed.
 */
public final class Layout {
  /** No axes, and one element at the start. */
  public static final Layout SCALAR = new Layout(new long[0], new long[0], 0);

  /** What {@link #evenStep} gives for elements that are not evenly spaced. */
  public static final long UNEVEN = Long.MIN_VALUE;

  private final long[] shape;
  private final long[] strides;
  private final long offset;
  private final long size;
  private final long evenStep;
  private final long strideBits;

  public Layout(long[] shape, long[] strides, long offset) {
    this.shape = shape;
    this.strides = strides;
    this.offset = offset;
    long span = 1;
    long step = 0;
    long bits = 0;
    // Each small operation asks for all three of each operand.
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      if (shape[axis] > 1) {
        step =
            span == 1
                ? strides[axis]
                : strides[axis] == step * span && step != UNEVEN ? step : UNEVEN;
        bits |= strides[axis];
      }
      span *= shape[axis];
    }
    this.size = span;
    this.evenStep = span == 0 ? 0 : step;
    this.strideBits = bits;
  }

  /** C order, with no gaps. */
  public static Layout dense(long[] shape, long itemSize) {
    if (shape.length == 0) {
      return SCALAR;
    }
    long[] strides = new long[shape.length];
    long stride = itemSize;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      strides[axis] = stride;
      stride *= Math.max(shape[axis], 1);
    }
    return new Layout(shape, strides, 0);
  }

  public long[] shape() {
    return shape;
  }

  public long[] strides() {
    return strides;
  }

  public long offset() {
    return offset;
  }

  public int rank() {
    return shape.length;
  }

  public long extent(int axis) {
    return shape[axis];
  }

  public long stride(int axis) {
    return strides[axis];
  }

  public long size() {
    return size;
  }

  /** The number of elements, not counting those that a zero stride repeats. */
  public long distinctSize() {
    long distinct = 1;
    for (int axis = 0; axis < shape.length; axis++) {
      distinct *= strides[axis] == 0 ? Math.min(shape[axis], 1) : shape[axis];
    }
    return distinct;
  }

  /** This layout with an extent of 1 on each axis whose stride is zero. */
  public Layout withoutRepeats() {
    long[] distinct = shape.clone();
    for (int axis = 0; axis < shape.length; axis++) {
      distinct[axis] = strides[axis] == 0 ? Math.min(shape[axis], 1) : shape[axis];
    }
    return new Layout(distinct, strides, offset);
  }

  /** Whether the elements follow one another in C order with no gaps. */
  public boolean isDense(long itemSize) {
    return size <= 1 || evenStep == itemSize;
  }

  /** Whether {@link #dense} gives this very layout, down to the strides that do not matter. */
  public boolean isFreshDense(long itemSize) {
    if (shape.length == 1) {
      return offset == 0 && strides[0] == itemSize;
    }
    long expected = itemSize;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      if (strides[axis] != expected) {
        return false;
      }
      expected *= Math.max(shape[axis], 1);
    }
    return offset == 0;
  }

  /**
   * The bytes from each element to the next in C order, 0 if there is only one, or {@link #UNEVEN}.
   */
  public long evenStep() {
    return evenStep;
  }

  /** Whether no axis that matters has a longer stride than one before it. */
  public boolean isInMemoryOrder() {
    long previous = Long.MAX_VALUE;
    for (int axis = 0; axis < shape.length; axis++) {
      if (shape[axis] > 1) {
        if (Math.abs(strides[axis]) > previous) {
          return false;
        }
        previous = Math.abs(strides[axis]);
      }
    }
    return true;
  }

  /** The bits that are set in any stride that matters. */
  public long strideBits() {
    return strideBits;
  }

  /** The layout whose offset and strides are {@code factor} times these. */
  public Layout scaled(long factor) {
    long[] longer = new long[strides.length];
    for (int axis = 0; axis < strides.length; axis++) {
      longer[axis] = strides[axis] * factor;
    }
    return new Layout(shape, longer, offset * factor);
  }

  /** The layout whose offset and strides are these divided by {@code unit}, rounded down. */
  public Layout inUnitsOf(long unit) {
    long[] shorter = new long[strides.length];
    for (int axis = 0; axis < strides.length; axis++) {
      shorter[axis] = strides[axis] / unit;
    }
    return new Layout(shape, shorter, offset / unit);
  }

  /** Whether the offset and all strides that matter are multiples of {@code unit}. */
  public boolean isAligned(long unit) {
    for (int axis = 0; axis < shape.length; axis++) {
      if (shape[axis] > 1 && strides[axis] % unit != 0) {
        return false;
      }
    }
    return offset % unit == 0;
  }

  /** Where the lowest element starts, of a layout that is not empty. */
  public long lowest() {
    long lowest = offset;
    for (int axis = 0; axis < shape.length; axis++) {
      lowest += Math.min(0, (shape[axis] - 1) * strides[axis]);
    }
    return lowest;
  }

  /** Where the highest element starts, of a layout that is not empty. */
  public long highest() {
    long highest = offset;
    for (int axis = 0; axis < shape.length; axis++) {
      highest += Math.max(0, (shape[axis] - 1) * strides[axis]);
    }
    return highest;
  }

  public Layout shifted(long bytes) {
    return bytes == 0 ? this : new Layout(shape, strides, offset + bytes);
  }

  /**
   * Takes {@code count} positions along {@code axis}, from {@code start}; the caller checks them.
   */
  public Layout slice(int axis, long start, long count, long step) {
    long[] newShape = shape.clone();
    long[] newStrides = strides.clone();
    newShape[axis] = count;
    newStrides[axis] *= count > 1 ? step : 1;
    return new Layout(newShape, newStrides, count == 0 ? offset : offset + start * strides[axis]);
  }

  /** The layout whose axis {@code i} is this one's {@code order[i]}. Axes left out stay at 0. */
  public Layout permute(int... order) {
    long[] newShape = new long[order.length];
    long[] newStrides = new long[order.length];
    for (int axis = 0; axis < order.length; axis++) {
      newShape[axis] = shape[order[axis]];
      newStrides[axis] = strides[order[axis]];
    }
    return new Layout(newShape, newStrides, offset);
  }

  /** Without the first axis. */
  public Layout firstRow() {
    return permute(IntStream.range(1, rank()).toArray());
  }

  /** With a new first axis. */
  public Layout stacked(long count, long stride) {
    return new Layout(Shapes.stacked(count, shape()), Shapes.stacked(stride, strides()), offset());
  }

  /** Repeats the elements to fill {@code target}, by NumPy's rules. */
  public Layout broadcastTo(long[] target) {
    if (Arrays.equals(shape, target)) {
      return this;
    }
    long[] newStrides = new long[target.length];
    int added = target.length - shape.length;
    for (int axis = 0; axis < shape.length; axis++) {
      if (added < 0 || (shape[axis] != 1 && shape[axis] != target[added + axis])) {
        throw new IllegalArgumentException(
            "could not broadcast an array of shape "
                + Shapes.format(shape)
                + " to shape "
                + Shapes.format(target));
      }
      newStrides[added + axis] = shape[axis] == 1 ? 0 : strides[axis];
    }
    return new Layout(target, newStrides, offset);
  }

  /** The same elements in the same order, on the fewest axes. */
  public Layout collapsed() {
    long[] newShape = new long[shape.length];
    long[] newStrides = new long[shape.length];
    int rank = 0;
    for (int axis = 0; axis < shape.length; axis++) {
      if (shape[axis] == 1) {
        continue;
      }
      boolean continuesPrevious = rank > 0 && newStrides[rank - 1] == strides[axis] * shape[axis];
      if (!continuesPrevious) {
        newShape[rank++] = 1;
      }
      newShape[rank - 1] *= shape[axis];
      newStrides[rank - 1] = strides[axis];
    }
    return new Layout(Arrays.copyOf(newShape, rank), Arrays.copyOf(newStrides, rank), offset);
  }

  /** The same elements in C order under another shape of equal size, or null if strides cannot. */
  public @Nullable Layout reshape(long[] target) {
    return through(dense(target, 1));
  }

  /**
   * The elements of this layout that {@code positions} selects, or null if strides cannot describe
   * them. This is how a view of a computed array becomes a view of each of its operands.
   *
   * @param positions counts this layout's elements in C order, not bytes
   */
  public @Nullable Layout through(Layout positions) {
    if (positions.size() == 0) {
      return new Layout(positions.shape, new long[positions.rank()], offset);
    }
    if (positions.offset == 0 && Arrays.equals(positions.shape, shape) && positions.isDense(1)) {
      return this;
    }
    if (positions.lowest() < 0 || positions.highest() >= size) {
      return null;
    }
    // A position is a number whose digits are indices here. Strides stay linear if each step
    // changes the digits alike, and none leaves its range.
    Layout axes = collapsed();
    long[] newStrides = new long[positions.rank()];
    long newOffset = offset;
    long unit = 1;
    for (int digit = axes.rank() - 1; digit >= 0; digit--) {
      long extent = axes.shape[digit];
      long first = positions.offset / unit % extent;
      long least = first;
      long most = first;
      for (int axis = 0; axis < newStrides.length; axis++) {
        if (positions.shape[axis] > 1) {
          long change = (positions.offset + positions.strides[axis]) / unit % extent - first;
          least += Math.min(change, 0) * (positions.shape[axis] - 1);
          most += Math.max(change, 0) * (positions.shape[axis] - 1);
          newStrides[axis] += change * axes.strides[digit];
        }
      }
      if (least < 0 || most >= extent) {
        return null;
      }
      newOffset += first * axes.strides[digit];
      unit *= extent;
    }
    return new Layout(positions.shape, newStrides, newOffset);
  }

  /** The axes from the longest stride to the shortest; ties keep their order. */
  public int[] axesByStride() {
    int[] order = new int[shape.length];
    for (int axis = 0; axis < order.length; axis++) {
      int at = axis;
      for (; at > 0 && Math.abs(strides[order[at - 1]]) < Math.abs(strides[axis]); at--) {
        order[at] = order[at - 1];
      }
      order[at] = axis;
    }
    return order;
  }

  /** Whether both give the same place for every index. */
  @Override
  public boolean equals(Object other) {
    return other instanceof Layout that && offset == that.offset && equalsButForOffset(that);
  }

  public boolean equalsButForOffset(Layout that) {
    if (!Arrays.equals(shape, that.shape)) {
      return false;
    }
    for (int axis = 0; axis < shape.length; axis++) {
      if (shape[axis] > 1 && strides[axis] != that.strides[axis]) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    long hash = offset;
    for (int axis = 0; axis < shape.length; axis++) {
      hash = hash * 31 + shape[axis] + (shape[axis] > 1 ? strides[axis] * 7 : 0);
    }
    return Long.hashCode(hash);
  }

  @Override
  public String toString() {
    return Shapes.format(shape) + " by " + Shapes.format(strides) + " from " + offset;
  }
}
