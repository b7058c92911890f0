package dev.fuselage.internal.transform;

import dev.fuselage.Axes;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.memory.Layout;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Values that are added at some positions of a dense array: the transpose of a view. Its axes are
 * longer than 1, and its strides are positive and descend.
 *
 * @param values of the positions' shape
 */
record Term(Layout positions, NdArray values) {
  /** From any positions that are not empty, and values that broadcast to their shape. */
  static Term of(Layout given, NdArray values) {
    NdArray distinct = values.broadcastTo(given.shape());
    int[] repeated =
        IntStream.range(0, given.rank())
            .filter(axis -> given.stride(axis) == 0 && given.extent(axis) > 1)
            .toArray();
    if (repeated.length > 0) {
      distinct = distinct.sum(Axes.of(repeated).keepDims());
    }
    Layout positions = given.withoutRepeats();
    Layout source = ArrayHandle.of(distinct).layout();
    for (int axis = 0; axis < positions.rank(); axis++) {
      long extent = positions.extent(axis);
      if (positions.stride(axis) < 0) {
        positions = positions.slice(axis, extent - 1, extent, -1);
        source = source.slice(axis, extent - 1, extent, -1);
      }
    }
    long[] shape = positions.shape();
    int[] order = Arrays.stream(positions.axesByStride()).filter(axis -> shape[axis] > 1).toArray();
    return new Term(positions.permute(order), ArrayHandle.of(distinct).view(source.permute(order)));
  }

  /** Whether it has one value for each of so many positions. */
  boolean covers(long size) {
    return positions.size() == size && positions.isDense(1);
  }

  /** The innermost axis that steps onto positions which the axes within it reach, or -1. */
  int overlappingAxis() {
    long span = 1;
    for (int axis = positions.rank() - 1; axis >= 0; axis--) {
      if (positions.stride(axis) < span) {
        return axis;
      }
      span += (positions.extent(axis) - 1) * positions.stride(axis);
    }
    return -1;
  }

  Term slice(int axis, long start, long count) {
    ArrayHandle all = ArrayHandle.of(values);
    return of(
        positions.slice(axis, start, count, 1),
        all.view(all.layout().slice(axis, start, count, 1)));
  }
}
