package dev.fuselage.internal.ops.order;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;

/** Partial sorts, which take linear time. */
public final class Partitions {
  /** Rows up to this long are sorted outright, many at a time, which is quicker. */
  private static final int SORTED_ROW = 32;

  private Partitions() {}

  public static NdArray values(NdArray array, long[] ranks, int axis) {
    long[] wanted = resolve(ranks, array.shape(axis));
    return isSorted(array, wanted, axis)
        ? Sorting.sort(array, axis)
        : call(array, wanted, axis, false);
  }

  public static NdArray positions(NdArray array, long[] ranks, int axis) {
    long[] wanted = resolve(ranks, array.shape(axis));
    return isSorted(array, wanted, axis)
        ? Sorting.argsort(array, axis)
        : call(array, wanted, axis, true);
  }

  /** The first {@code count} positions of a stable sort in either direction. */
  public static NdArray leading(NdArray array, long count, int wantedAxis, boolean descending) {
    int axis = Axes.resolve(wantedAxis, array.ndim());
    if (count < 0 || count > array.shape(axis)) {
      throw new IllegalArgumentException(
          "cannot take the top %d along axis %d of shape %s"
              .formatted(count, axis, Shapes.format(array.shape())));
    }
    if (!array.dtype().isScalar() || count == 0 || array.shape(axis) <= SORTED_ROW) {
      NdArray all =
          descending ? Sorting.argsortDescending(array, axis) : Sorting.argsort(array, axis);
      return AxisMoves.range(all, axis, 0, count).copy();
    }
    NdArray keys = descending ? Sorting.reversed(array) : array;
    NdArray chosen = AxisMoves.range(positions(keys, new long[] {count - 1}, axis), axis, 0, count);
    NdArray order = Sorting.lexsort(List.of(chosen, Sorting.pick(keys, chosen, axis)), axis);
    return Sorting.pick(chosen, order, axis);
  }

  private static boolean isSorted(NdArray array, long[] ranks, int axis) {
    return !array.dtype().isScalar() || ranks.length == 0 || array.shape(axis) <= SORTED_ROW;
  }

  private static NdArray call(NdArray array, long[] ranks, int axis, boolean wantsPositions) {
    return Sorting.along(
        array,
        axis,
        rows ->
            Forms.call(
                wantsPositions ? DType.INT64 : rows.dtype(),
                rows.shape(),
                new Algorithm.Partition(wantsPositions),
                List.of(rows, Nd.array(ranks))));
  }

  private static long[] resolve(long[] ranks, long length) {
    for (long rank : ranks) {
      if (length > 0 && (rank < -length || rank >= length)) {
        throw new IllegalArgumentException(
            "kth " + rank + " is out of bounds for an axis of size " + length);
      }
    }
    long[] resolved = new long[ranks.length];
    Arrays.setAll(resolved, i -> ranks[i] < 0 ? ranks[i] + length : ranks[i]);
    return ranks.length == 1 ? resolved : Arrays.stream(resolved).sorted().distinct().toArray();
  }
}
