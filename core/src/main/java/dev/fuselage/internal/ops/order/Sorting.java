package dev.fuselage.internal.ops.order;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.ops.index.Gathers;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Sorts along any axis. The engine sorts the last one, and only scalars by its own order. */
public final class Sorting {
  /** Each word takes a sort and two gathers, so for more of them one merge sort is quicker. */
  private static final int MOST_WORDS = 4;

  private Sorting() {}

  public static NdArray sort(NdArray array, int axis) {
    if (!array.dtype().isScalar()) {
      return pick(array, argsort(array, axis), axis);
    }
    return along(array, axis, rows -> call(rows, array.dtype(), new Algorithm.Sort()));
  }

  public static NdArray argsort(NdArray array, int axis) {
    DType dtype = array.dtype();
    if (Words.isWide(dtype)) {
      return along(array, axis, rows -> new WideOrder(rows).argsort());
    }
    if (dtype instanceof StructType
        && array.shape(Axes.resolve(axis, array.ndim())) >= Threshold.SORTED_BY_WORDS.value()
        && SortWords.of(array) instanceof List<NdArray> words
        && !words.isEmpty()
        && words.size() <= MOST_WORDS) {
      return lexsort(words.reversed(), axis);
    }
    Algorithm sort =
        dtype.isScalar()
            ? new Algorithm.Argsort()
            : new Algorithm.ArgsortBy(SortOrder.function(dtype), 0, 0);
    return along(array, axis, rows -> call(rows, DType.INT64, sort));
  }

  /** From the greatest down. NaN still comes last, and equal elements keep their order. */
  public static NdArray sortDescending(NdArray array, int axis) {
    return array.dtype() instanceof StructType
        ? pick(array, argsortDescending(array, axis), axis)
        : reversed(sort(reversed(array), axis));
  }

  public static NdArray argsortDescending(NdArray array, int axis) {
    if (array.dtype() instanceof StructType) {
      return Nd.subtract(array.shape(axis) - 1, Nd.flip(argsort(Nd.flip(array, axis), axis), axis));
    }
    return argsort(reversed(array), axis);
  }

  /** The stable order by the last key, then by the one before it, and so on. */
  public static NdArray lexsort(List<? extends NdArray> keys, int axis) {
    if (keys.isEmpty()) {
      throw new DTypeException("lexsort needs at least one key");
    }
    NdArray order = argsort(keys.getFirst(), axis);
    for (NdArray key : keys.subList(1, keys.size())) {
      if (!Arrays.equals(key.shape(), order.shape())) {
        throw new IllegalArgumentException(
            "the keys of lexsort must have one shape, not %s and %s"
                .formatted(Shapes.format(order.shape()), Shapes.format(key.shape())));
      }
      order = pick(order, argsort(pick(key, order, axis), axis), axis);
    }
    return order;
  }

  /** Numbers that sort in the opposite order, but for NaN. Doing it twice gives them back. */
  static NdArray reversed(NdArray numbers) {
    return numbers.dtype().isFloat() || numbers.dtype().isComplex()
        ? numbers.neg()
        : numbers.invert();
  }

  /** As {@code takeAlongAxis}, with no pass to check positions that a sort has given. */
  public static NdArray pick(NdArray array, NdArray positions, int axis) {
    return Gathers.clampedAlong(array, positions, Axes.resolve(axis, array.ndim()));
  }

  /**
   * What sorting the rows of a matrix would put at some positions of each. For a few positions of
   * scalars it takes linear time.
   *
   * @param ranks an int64 matrix of positions within the rows, with one row for each or for all
   */
  static NdArray select(NdArray rows, NdArray ranks) {
    if (!rows.dtype().isScalar() || ranks.shape(1) > Threshold.SELECTED_RANKS.value()) {
      return pick(sort(rows, 1), ranks.broadcastTo(rows.shape(0), ranks.shape(1)), 1);
    }
    long[] shape = {rows.shape(0), ranks.shape(1)};
    return Forms.call(
        rows.dtype(), shape, new Algorithm.Select(), List.of(rows, ranks.broadcastTo(shape)));
  }

  private static NdArray call(NdArray rows, DType result, Algorithm algorithm) {
    return Forms.call(result, rows.shape(), algorithm, List.of(rows));
  }

  static NdArray along(NdArray array, int wantedAxis, UnaryOperator<NdArray> sortRows) {
    int axis = Axes.resolve(wantedAxis, array.ndim());
    return axis == array.ndim() - 1
        ? sortRows.apply(array)
        : sortRows.apply(array.swapaxes(axis, -1)).swapaxes(axis, -1).copy();
  }
}
