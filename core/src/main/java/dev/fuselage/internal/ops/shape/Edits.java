package dev.fuselage.internal.ops.shape;

import dev.fuselage.Axes;
import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.index.Coordinates;
import dev.fuselage.internal.ops.index.Offsets;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Copies with slices taken out or put in along an axis. */
public final class Edits {
  /** With this many elements to each new slice, the runs between those are copied whole. */
  private static final long LONG_RUN = 2048;

  private Edits() {}

  public static NdArray delete(NdArray array, Object key, int wantedAxis) {
    int axis = Axes.resolve(wantedAxis, array.ndim());
    long extent = array.shape(axis);
    if (key instanceof Integer || key instanceof Long) {
      long at = Offsets.position(((Number) key).longValue(), axis, extent);
      return Joins.concatenate(
          List.of(
              AxisMoves.range(array, axis, 0, at), AxisMoves.range(array, axis, at + 1, extent)),
          axis);
    }
    NdArray kept;
    if (maskOrNull(key) instanceof NdArray mask) {
      if (mask.ndim() != 1 || mask.size() != extent) {
        throw new IllegalArgumentException(
            "a mask of shape %s does not fit axis %d of shape %s"
                .formatted(Shapes.format(mask.shape()), axis, Shapes.format(array.shape())));
      }
      kept = mask.logicalNot();
    } else {
      kept = Nd.ones(DType.BOOL, extent);
      kept.set(key, false);
    }
    return array.ndim() == 1 ? array.get(kept) : array.take(Nd.flatnonzero(kept), axis);
  }

  public static NdArray insert(NdArray array, Object key, Object values, int wantedAxis) {
    int axis = Axes.resolve(wantedAxis, array.ndim());
    long extent = array.shape(axis);
    NdArray given = isSlice(key) ? Forms.positions(extent).get(key) : placesOf(key);
    NdArray added = Arguments.array(values, array.dtype());
    if (given.ndim() > 1) {
      throw new IllegalArgumentException(
          "insert takes one position or a vector, not shape " + Shapes.format(given.shape()));
    }
    NdArray places = resolve(given, axis, extent);
    long[] shape = array.shape();
    shape[axis] = given.size();
    if (given.size() == 1) {
      // One position takes any number of slices, which for a plain number lie along the first axis.
      added = AxisMoves.atLeast(array.ndim(), added);
      added = given.ndim() == 0 ? Nd.moveaxis(added, 0, axis) : added;
      shape[axis] = added.shape(axis);
    }
    added = added.broadcastTo(shape);
    if (places.size() <= Math.max(1, array.size() / LONG_RUN)
        && !ArrayHandle.of(places).isSymbolic()) {
      return splice(array, axis, places.ravel(), added);
    }
    NdArray joined = Joins.concatenate(List.of(array, added), axis);
    return joined.take(sources(places.broadcastTo(shape[axis]), extent), axis);
  }

  /** The view without the slices at either end of some axes that hold nothing but zeros. */
  public static NdArray trimZeros(NdArray array, boolean front, boolean back, Axes axes) {
    NdArray trimmed = array;
    for (int axis : axes.resolve(array.ndim())) {
      int[] others = IntStream.range(0, array.ndim()).filter(other -> other != axis).toArray();
      NdArray used = array.any(Axes.of(others));
      boolean isBlank = !used.any().toBoolean();
      long start = front && !isBlank ? used.argmax().toLong() : 0;
      long stop = isBlank ? 0 : used.size() - (back ? Nd.flip(used).argmax().toLong() : 0);
      trimmed = AxisMoves.range(trimmed, axis, start, stop);
    }
    return trimmed;
  }

  /** Places are indices, but for the one past the end, which any axis has. */
  private static NdArray resolve(NdArray places, int axis, long extent) {
    if (extent == 0 && !ArrayHandle.of(places).isSymbolic()) {
      Offsets.along(places.get(places.notEqual(0)), axis, extent, 1);
    }
    NdArray isEnd = places.equal(extent);
    NdArray indices = Nd.where(isEnd, 0, places);
    return Nd.where(isEnd, extent, Offsets.along(indices, axis, Math.max(extent, 1), 1));
  }

  /** Where each slice of the result is, among the old ones followed by the new. */
  private static NdArray sources(NdArray places, long extent) {
    long total = extent + places.size();
    NdArray order = Nd.argsort(places);
    NdArray targets = places.take(order).add(Forms.positions(places.size()));
    NdArray marks =
        Forms.scatter(Nd.zeros(DType.INT64, total), targets.mul(Long.BYTES), order.add(1), null);
    NdArray isNew = marks.greater(0);
    return Nd.where(isNew, marks.add(extent - 1), Forms.positions(total).sub(isNew.cumsum()));
  }

  /** The new slices are one for each place, or all for the only one. */
  private static NdArray splice(NdArray array, int axis, NdArray places, NdArray added) {
    List<NdArray> parts = new ArrayList<>();
    long done = 0;
    for (long i : Nd.argsort(places).toLongArray()) {
      long place = places.at(i).getLong();
      parts.add(AxisMoves.range(array, axis, done, place));
      parts.add(places.size() == 1 ? added : AxisMoves.range(added, axis, i, i + 1));
      done = place;
    }
    parts.add(AxisMoves.range(array, axis, done, Long.MAX_VALUE));
    return Joins.concatenate(parts, axis);
  }

  private static NdArray placesOf(Object key) {
    if (maskOrNull(key) instanceof NdArray mask) {
      if (mask.ndim() != 1) {
        throw new IllegalArgumentException(
            "a mask of places must have one axis, not the shape " + Shapes.format(mask.shape()));
      }
      return Nd.flatnonzero(mask);
    }
    return Coordinates.integers(key);
  }

  private static boolean isSlice(Object key) {
    return key instanceof Index || key instanceof String;
  }

  private static @Nullable NdArray maskOrNull(Object key) {
    return !isSlice(key) && Nd.asarray(key) instanceof NdArray array && array.dtype() == DType.BOOL
        ? array
        : null;
  }
}
