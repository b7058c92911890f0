package dev.fuselage.internal.ops.shape;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Side;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.Casting;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Copies in which elements recur, or come round again. */
public final class Repeats {
  private Repeats() {}

  public static NdArray roll(NdArray array, long shift, int wantedAxis) {
    int axis = Axes.resolve(wantedAxis, array.ndim());
    long extent = array.shape(axis);
    long cut = extent == 0 ? 0 : extent - Math.floorMod(shift, extent);
    List<NdArray> parts =
        List.of(AxisMoves.range(array, axis, cut, extent), AxisMoves.range(array, axis, 0, cut));
    return Casts.to(Joins.concatenate(parts, axis), array.dtype());
  }

  public static NdArray repeat(NdArray array, Object repeats, int wantedAxis) {
    int axis = Axes.resolve(wantedAxis, array.ndim());
    NdArray counts = Arguments.array(repeats);
    Casts.require(counts.dtype(), DType.INT64, Casting.SAME_KIND, "the counts of repeat");
    if (counts.size() > 0 && counts.min().toLong() < 0) {
      throw new IllegalArgumentException("cannot repeat " + counts.min().toLong() + " times");
    }
    if (counts.size() != 1) {
      NdArray ends = counts.broadcastTo(array.shape(axis)).cumsum(0, DType.INT64);
      return array.take(
          Nd.searchsorted(ends, Forms.positions(counts.sum().toLong()), Side.RIGHT), axis);
    }
    NdArray spread = AxisMoves.expandDims(array, axis + 1);
    long[] wide = spread.shape();
    wide[axis + 1] = counts.toLong();
    NdArray repeated = spread.broadcastTo(wide).copy();
    long[] shape = array.shape();
    shape[axis] *= wide[axis + 1];
    return repeated.reshape(shape);
  }

  public static NdArray tile(NdArray array, long... repeats) {
    int rank = Math.max(array.ndim(), repeats.length);
    long[] spread = new long[2 * rank];
    long[] wide = new long[2 * rank];
    long[] shape = new long[rank];
    for (int back = 1; back <= rank; back++) {
      int axis = rank - back;
      spread[2 * axis] = 1;
      spread[2 * axis + 1] = back <= array.ndim() ? array.shape(-back) : 1;
      wide[2 * axis] = back <= repeats.length ? repeats[repeats.length - back] : 1;
      wide[2 * axis + 1] = spread[2 * axis + 1];
      shape[axis] = wide[2 * axis] * wide[2 * axis + 1];
    }
    return array.reshape(spread).broadcastTo(wide).copy().reshape(shape);
  }

  /** With {@code swapFirstTwo}, the first coordinate varies along the second axis. */
  public static List<NdArray> meshgrid(List<NdArray> coordinates, boolean swapFirstTwo) {
    IntUnaryOperator axisOf = i -> swapFirstTwo && i < 2 && coordinates.size() > 1 ? 1 - i : i;
    long[] shape = new long[coordinates.size()];
    Arrays.setAll(shape, axis -> coordinates.get(axisOf.applyAsInt(axis)).size());
    return IntStream.range(0, shape.length)
        .mapToObj(
            i ->
                coordinates
                    .get(i)
                    .reshape(Shapes.reduced(shape, ~(1L << axisOf.applyAsInt(i))))
                    .broadcastTo(shape)
                    .copy())
        .toList();
  }
}
