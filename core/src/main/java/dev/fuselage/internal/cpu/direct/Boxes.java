package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.code.StridedCopy;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.scalar.ScalarType;

/**
 * A shape on the fewest axes that its operands' strides allow, cut in C order into boxes that fit
 * the first-level cache. A box is a few positions of one axis, and all of the axes after it.
 */
final class Boxes {
  /** Stands for an operand's number, where the elements are dense scratch of a box's shape. */
  static final int DENSE = -1;

  /** A call for each row of this length costs less than gathering rows into one call. */
  private static final int LONG_ROW = 48;

  private final ScalarType[] types;
  private final int width;
  private final int[] extents;

  /** For each axis, in elements: the step of dense scratch, and then of each operand. */
  private final int[] steps;

  private int rank;
  private int cutAxis;
  private int cutExtent;

  /** Boxes of up to {@code most} elements; {@code types} are the operands'. */
  Boxes(long[] shape, LoopOperands operands, ScalarType[] types, int most) {
    this.types = types;
    this.width = operands.count() + 1;
    this.extents = new int[Math.max(shape.length, 1)];
    this.steps = new int[extents.length * width];
    for (int axis = 0; axis < shape.length; axis++) {
      if (shape[axis] > 1) {
        append((int) shape[axis], axis - shape.length, operands);
      }
    }
    if (rank == 0) {
      extents[rank++] = 1;
    }
    cut(most);
  }

  /** The axis of which a box holds only some positions. */
  int cutAxis() {
    return cutAxis;
  }

  /** How many positions of that axis a whole box holds. */
  int cutExtent() {
    return cutExtent;
  }

  int extent(int axis) {
    return extents[axis];
  }

  int step(int axis, int operand) {
    return steps[axis * width + operand + 1];
  }

  /** The elements in a box with this many positions of the cut axis. */
  int size(int positions) {
    return positions * step(cutAxis, DENSE);
  }

  /** Whether an operand's elements in a box follow one another. */
  boolean isDense(int operand) {
    return hasStepsOf(operand, 1);
  }

  /** Whether an operand has one value for a whole box. */
  boolean isUniform(int operand) {
    return hasStepsOf(operand, 0);
  }

  /** Copies a box between two operands, either of which may be {@link #DENSE}. */
  void copy(int positions, int in, Object source, int from, int out, Object target, int to) {
    int runAxis = cutAxis;
    for (int axis = cutAxis + 1, longest = positions; axis < rank; axis++) {
      if (extents[axis] >= Math.min(longest, LONG_ROW / 4)) {
        runAxis = axis;
        longest = extents[axis];
      }
    }
    copy(cutAxis, runAxis, positions, in, source, from, out, target, to);
  }

  /** Walks the axes from {@code first} but one, and copies runs along that one. */
  private void copy(
      int first,
      int runAxis,
      int positions,
      int in,
      Object source,
      int from,
      int out,
      Object target,
      int to) {
    int axis = first == runAxis ? first + 1 : first;
    boolean isLast = (axis + 1 == runAxis ? axis + 2 : axis + 1) >= rank;
    int count = axis == rank ? 1 : axis == cutAxis ? positions : extents[axis];
    int fromPitch = axis == rank ? 0 : step(axis, in);
    int toPitch = axis == rank ? 0 : step(axis, out);
    int length = runAxis == cutAxis ? positions : extents[runAxis];
    int fromStep = step(runAxis, in);
    int toStep = step(runAxis, out);
    if (isLast
        && length >= LONG_ROW
        && StridedCopy.ofPairs(types[Math.max(in, out)], fromStep, toStep)
            instanceof StridedCopy pairs) {
      pairs.copy(source, from, fromPitch, target, to, toPitch, count, length);
      return;
    }
    for (int i = 0; i < count; i++) {
      int fromHere = from + i * fromPitch;
      int toHere = to + i * toPitch;
      if (isLast) {
        JavaArrays.copy(source, fromHere, fromStep, target, toHere, toStep, length);
      } else {
        copy(axis + 1, runAxis, positions, in, source, fromHere, out, target, toHere);
      }
    }
  }

  private boolean hasStepsOf(int operand, int timesDense) {
    for (int axis = cutAxis; axis < rank; axis++) {
      boolean counts = axis == cutAxis ? cutExtent > 1 : extents[axis] > 1;
      if (counts && step(axis, operand) != timesDense * step(axis, DENSE)) {
        return false;
      }
    }
    return true;
  }

  /** Adds an axis, counted from the end, or joins it to the one before. */
  private void append(int extent, int fromEnd, LoopOperands operands) {
    boolean joins = rank > 0;
    for (int i = 0; i < width - 1; i++) {
      Layout layout = operands.layout(i);
      int own = layout.rank() + fromEnd;
      int step =
          own < 0 || layout.extent(own) == 1
              ? 0
              : (int) (layout.stride(own) >> types[i].sizeShift());
      steps[rank * width + i + 1] = step;
      joins = joins && step(rank - 1, i) == (long) step * extent;
    }
    if (joins) {
      System.arraycopy(steps, rank * width, steps, (rank - 1) * width, width);
      extents[rank - 1] *= extent;
    } else {
      extents[rank++] = extent;
    }
  }

  private void cut(int most) {
    int inner = 1;
    cutAxis = rank - 1;
    while (cutAxis > 0 && extents[rank - 1] < LONG_ROW && inner * extents[cutAxis] <= most / 2) {
      steps[cutAxis * width] = inner;
      inner *= extents[cutAxis--];
    }
    steps[cutAxis * width] = inner;
    cutExtent = extents[cutAxis] * inner <= most ? extents[cutAxis] : most / inner;
  }
}
