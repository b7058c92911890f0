package dev.fuselage.internal.ops.shape;

import dev.fuselage.Axes;
import dev.fuselage.Index;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Views that add, drop, reorder or reverse axes. */
public final class AxisMoves {
  private AxisMoves() {}

  public static NdArray flip(NdArray array, Axes axes) {
    ArrayHandle handle = ArrayHandle.of(array);
    Layout layout = handle.layout();
    for (int axis : axes.resolve(array.ndim())) {
      layout = layout.slice(axis, layout.extent(axis) - 1, layout.extent(axis), -1);
    }
    return handle.view(layout);
  }

  /** The axes are counted in the result. */
  public static NdArray expandDims(NdArray array, int... axes) {
    long[] shape = new long[array.ndim() + axes.length];
    Shapes.check(shape, 1);
    for (int axis : Axes.of(axes).resolve(shape.length)) {
      shape[axis] = 1;
    }
    ArrayHandle handle = ArrayHandle.of(array);
    Layout layout = handle.layout();
    long[] strides = new long[shape.length];
    for (int axis = 0, own = 0; axis < shape.length; axis++) {
      if (shape[axis] == 0) {
        shape[axis] = layout.extent(own);
        strides[axis] = layout.stride(own++);
      }
    }
    return handle.view(new Layout(shape, strides, layout.offset()));
  }

  public static NdArray withTrailingAxes(NdArray array, int count) {
    return expandDims(array, lastAxes(count));
  }

  /** The array with leading axes of extent 1, as many as it lacks of {@code rank}. */
  static NdArray atLeast(int rank, NdArray array) {
    return expandDims(array, IntStream.range(0, rank - array.ndim()).toArray());
  }

  /** Turns from the first axis toward the second, by a right angle for each of the turns. */
  public static NdArray rotate(NdArray array, int turns, int first, int second) {
    int[] plane = Axes.of(first, second).resolve(array.ndim());
    return switch (Math.floorMod(turns, 4)) {
      case 0 -> flip(array, Axes.of());
      case 1 -> swap(flip(array, Axes.of(second)), first, second);
      case 2 -> flip(array, Axes.of(plane));
      default -> swap(flip(array, Axes.of(first)), first, second);
    };
  }

  /** Drops these axes, or with none given all that have an extent of 1. */
  public static NdArray squeeze(NdArray array, int... axes) {
    Index[] entries = new Index[array.ndim()];
    Arrays.setAll(
        entries, axis -> axes.length == 0 && array.shape(axis) == 1 ? Index.at(0) : Index.all());
    for (int axis : Axes.of(axes).resolve(array.ndim())) {
      if (array.shape(axis) != 1) {
        throw new IllegalArgumentException(
            "cannot squeeze axis "
                + axis
                + " of shape "
                + Shapes.format(array.shape())
                + ": its extent is not 1");
      }
      entries[axis] = Index.at(0);
    }
    return array.slice(entries);
  }

  public static NdArray swap(NdArray array, int first, int second) {
    int[] order = Axes.all().resolve(array.ndim());
    order[Axes.resolve(first, order.length)] = Axes.resolve(second, order.length);
    order[Axes.resolve(second, order.length)] = Axes.resolve(first, order.length);
    return array.transpose(order);
  }

  /** The axes that are not moved keep their order. */
  public static NdArray move(NdArray array, int[] sources, int[] destinations) {
    if (sources.length != destinations.length) {
      throw new IllegalArgumentException(
          "cannot move the axes "
              + Arrays.toString(sources)
              + " to "
              + Arrays.toString(destinations));
    }
    int[] from = Axes.of(sources).resolve(array.ndim());
    int[] to = Axes.of(destinations).resolve(array.ndim());
    int[] order = new int[array.ndim()];
    int[] stay = others(from, order.length);
    int[] free = others(to, order.length);
    for (int i = 0; i < from.length; i++) {
      order[to[i]] = from[i];
    }
    for (int i = 0; i < stay.length; i++) {
      order[free[i]] = stay[i];
    }
    return array.transpose(order);
  }

  /** Moves some axes to the end, in the order given. */
  public static NdArray toEnd(NdArray array, int... axes) {
    return move(array, axes, lastAxes(axes.length));
  }

  /** The view from {@code start} to {@code stop} along one axis, as Python clamps them. */
  public static NdArray range(NdArray array, int axis, long start, long stop) {
    Index[] entries = new Index[axis + 1];
    Arrays.fill(entries, Index.all());
    entries[axis] = Index.range(start, stop);
    return array.slice(entries);
  }

  private static int[] lastAxes(int count) {
    int[] axes = new int[count];
    for (int i = 0; i < count; i++) {
      axes[i] = i - count;
    }
    return axes;
  }

  private static int[] others(int[] axes, int rank) {
    long taken = 0;
    for (int axis : axes) {
      taken |= 1L << axis;
    }
    int[] others = new int[rank - axes.length];
    for (int axis = 0, at = 0; axis < rank; axis++) {
      if (!Shapes.has(taken, axis)) {
        others[at++] = axis;
      }
    }
    return others;
  }
}
