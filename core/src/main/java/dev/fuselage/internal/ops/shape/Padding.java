package dev.fuselage.internal.ops.shape;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.PadMode;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Adds borders to an array. */
public final class Padding {
  private Padding() {}

  /** The values are one for all borders, or broadcast to a pair for each axis. */
  public static NdArray constant(NdArray array, long[][] widths, Object values) {
    NdArray fillers = Arguments.array(values, array.dtype());
    return fillers.ndim() == 0
        ? uniform(array, widths, fillers)
        : bySide(array, widths, fillers.broadcastTo(array.ndim(), 2));
  }

  /** One axis after another, so that a corner belongs to the later axis, as in NumPy. */
  private static NdArray bySide(NdArray array, long[][] widths, NdArray fillers) {
    NdArray padded = array;
    for (int axis = 0; axis < array.ndim(); axis++) {
      long[] width = widthsOf(widths, array, axis);
      long[] border = padded.shape();
      border[axis] = width[0];
      NdArray before = Nd.full(border, fillers.get(axis, 0));
      border[axis] = width[1];
      NdArray after = Nd.full(border, fillers.get(axis, 1));
      padded = Joins.concatenate(List.of(before, padded, after), axis);
    }
    return Casts.to(padded, array.dtype());
  }

  private static NdArray uniform(NdArray array, long[][] widths, NdArray filler) {
    long[] shape = array.shape();
    List<Forms.Part> parts = new ArrayList<>();
    UnaryOperator<Layout> inside = layout -> layout;
    for (int i = 0; i < shape.length; i++) {
      int axis = i;
      long[] width = widthsOf(widths, array, axis);
      long extent = shape[axis];
      UnaryOperator<Layout> outer = inside;
      parts.add(new Forms.Part(whole -> outer.apply(whole).slice(axis, 0, width[0], 1), filler));
      parts.add(
          new Forms.Part(
              whole -> outer.apply(whole).slice(axis, width[0] + extent, width[1], 1), filler));
      inside = whole -> outer.apply(whole).slice(axis, width[0], extent, 1);
      shape[axis] = Math.addExact(extent, Math.addExact(width[0], width[1]));
    }
    parts.add(new Forms.Part(inside, array));
    return Forms.assemble(array.dtype(), shape, parts);
  }

  public static NdArray extend(NdArray array, long[][] widths, PadMode mode) {
    NdArray padded = array.copy();
    for (int axis = 0; axis < array.ndim(); axis++) {
      long[] width = widthsOf(widths, array, axis);
      long extent = array.shape(axis);
      if (width[0] == 0 && width[1] == 0) {
        continue;
      }
      if (extent == 0) {
        throw new IllegalArgumentException(
            "axis " + axis + " is empty, so only a constant can pad it");
      }
      NdArray before = border(padded, axis, Nd.arange(-width[0], 0), mode);
      NdArray after = border(padded, axis, Nd.arange(width[1]).add(extent), mode);
      padded = Joins.concatenate(List.of(before, padded, after), axis);
    }
    return Casts.to(padded, array.dtype());
  }

  /** What stands at some positions, which are all those beyond one end of an axis. */
  private static NdArray border(NdArray array, int axis, NdArray positions, PadMode mode) {
    long extent = array.shape(axis);
    Axes along = Axes.of(axis).keepDims();
    NdArray border =
        switch (mode) {
          case EDGE -> array.take(positions.clip(0, extent - 1), axis);
          case WRAP -> array.take(positions.mod(extent), axis);
          case REFLECT -> array.take(mirrored(positions.mod(2 * extent - 2), 2 * extent - 2), axis);
          case SYMMETRIC -> array.take(mirrored(positions.mod(2 * extent), 2 * extent - 1), axis);
          case MAXIMUM -> array.max(along);
          case MINIMUM -> array.min(along);
          case MEAN -> array.mean(along);
          case MEDIAN -> Nd.median(array, along);
          case LINEAR_RAMP -> ramp(array, axis, positions);
        };
    boolean rounds = array.dtype().isInteger() && border.dtype().isFloat();
    long[] shape = array.shape();
    shape[axis] = positions.size();
    return Casts.to(rounds ? border.rint() : border, array.dtype()).broadcastTo(shape);
  }

  private static NdArray ramp(NdArray array, int axis, NdArray positions) {
    NdArray nearest = positions.clip(0, array.shape(axis) - 1);
    NdArray steps = Nd.subtract(positions.size(), positions.sub(nearest).abs());
    NdArray values =
        array
            .take(nearest, axis)
            .div(positions.size())
            .mul(AxisMoves.withTrailingAxes(steps, array.ndim() - 1 - axis))
            .add(0); // The ramp starts at 0.0, also toward a negative edge.
    return array.dtype().isInteger() ? values.floor() : values;
  }

  private static NdArray mirrored(NdArray positions, long sum) {
    return positions.minimum(Nd.subtract(sum, positions));
  }

  private static long[] widthsOf(long[][] widths, NdArray array, int axis) {
    long[] pair =
        widths.length == 1 || widths.length == array.ndim()
            ? widths[widths.length == 1 ? 0 : axis]
            : new long[0];
    if (pair.length != 2 || pair[0] < 0 || pair[1] < 0) {
      throw new IllegalArgumentException(
          "cannot pad shape "
              + Shapes.format(array.shape())
              + " by "
              + Arrays.deepToString(widths)
              + ": give one pair of widths from 0 up, or a pair for each axis");
    }
    return pair;
  }
}
