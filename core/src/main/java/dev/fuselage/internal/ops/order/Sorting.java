package dev.fuselage.internal.ops.order;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.ops.index.Gathers;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.function.UnaryOperator;

/** Sorts along any axis. The engine sorts the last one, and only scalars by its own order. */
public final class Sorting {
  private Sorting() {}

  public static NdArray sort(NdArray array, int axis) {
    if (!array.dtype().isScalar()) {
      return Nd.takeAlongAxis(array, argsort(array, axis), axis);
    }
    return along(array, axis, rows -> call(rows, array.dtype(), new Algorithm.Sort()));
  }

  public static NdArray argsort(NdArray array, int axis) {
    DType dtype = array.dtype();
    if (Words.isWide(dtype)) {
      return along(array, axis, rows -> new WideOrder(rows).argsort());
    }
    Algorithm sort =
        dtype.isScalar()
            ? new Algorithm.Argsort()
            : new Algorithm.ArgsortBy(SortOrder.function(dtype), 0, 0);
    return along(array, axis, rows -> call(rows, DType.INT64, sort));
  }

  /**
   * What sorting the rows of a matrix would put at some positions of each. For a few positions of
   * scalars it takes linear time.
   *
   * @param ranks an int64 matrix of positions within the rows, with one row for each or for all
   */
  static NdArray select(NdArray rows, NdArray ranks) {
    if (!rows.dtype().isScalar() || ranks.shape(1) > Threshold.SELECTED_RANKS.value()) {
      NdArray starts = Forms.positions(rows.shape(0), 1).mul(rows.shape(1));
      return Gathers.clamped(sort(rows, 1).ravel(), starts.add(ranks));
    }
    long[] shape = {rows.shape(0), ranks.shape(1)};
    return Forms.call(
        rows.dtype(), shape, new Algorithm.Select(), List.of(rows, ranks.broadcastTo(shape)));
  }

  private static NdArray call(NdArray rows, DType result, Algorithm algorithm) {
    return Forms.call(result, rows.shape(), algorithm, List.of(rows));
  }

  private static NdArray along(NdArray array, int wantedAxis, UnaryOperator<NdArray> sortRows) {
    int axis = Axes.resolve(wantedAxis, array.ndim());
    return axis == array.ndim() - 1
        ? sortRows.apply(array)
        : sortRows.apply(array.swapaxes(axis, -1)).swapaxes(axis, -1).copy();
  }
}
