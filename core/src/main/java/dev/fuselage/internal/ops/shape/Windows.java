package dev.fuselage.internal.ops.shape;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;

/** Operations on neighbours along an axis. */
public final class Windows {
  private Windows() {}

  public static NdArray diff(NdArray array, int times, int wantedAxis) {
    int axis = Axes.resolve(wantedAxis, array.ndim());
    if (times < 0) {
      throw new IllegalArgumentException("cannot take differences " + times + " times");
    }
    Ufunc difference = array.dtype() == DType.BOOL ? Ufunc.NOT_EQUAL : Ufunc.SUBTRACT;
    NdArray result = array;
    for (int i = 0; i < times && result.shape(axis) > 0; i++) {
      result =
          difference.apply(
              AxisMoves.range(result, axis, 1, Long.MAX_VALUE),
              AxisMoves.range(result, axis, 0, -1));
    }
    return result;
  }

  /** Adds multiples of the period, so that no step is longer than half of it or {@code limit}. */
  public static NdArray unwrap(NdArray phases, Number period, double limit, int wantedAxis) {
    int axis = Axes.resolve(wantedAxis, phases.ndim());
    NdArray steps = diff(Casts.asConstant(phases), 1, axis);
    DType dtype = Arguments.resultType(steps, period);
    Number half = dtype.isInteger() ? (Number) (period.longValue() / 2) : period.doubleValue() / 2;
    NdArray wrapped = steps.add(half).mod(period).sub(half);
    if (!dtype.isInteger() || period.longValue() % 2 == 0) {
      // A step of exactly half a period keeps its direction.
      wrapped = Nd.where(wrapped.neg().equal(half).logicalAnd(steps.greater(0)), half, wrapped);
    }
    NdArray corrections = Nd.where(steps.abs().less(limit), 0, wrapped.sub(steps)).cumsum(axis);
    NdArray rest = AxisMoves.range(phases, axis, 1, Long.MAX_VALUE).add(corrections);
    NdArray first = AxisMoves.range(phases, axis, 0, 1);
    return Joins.concatenate(List.of(Casts.to(first, dtype), Casts.to(rest, dtype)), axis);
  }

  public static NdArray sliding(NdArray array, long[] window, Axes along) {
    int[] axes = along.resolve(array.ndim());
    if (axes.length != window.length) {
      throw new IllegalArgumentException(
          "a window of shape "
              + Shapes.format(window)
              + " does not lie along "
              + axes.length
              + " axes");
    }
    Layout layout = ArrayHandle.of(array).layout();
    long[] shape = Arrays.copyOf(layout.shape(), layout.rank() + axes.length);
    long[] strides = Arrays.copyOf(layout.strides(), shape.length);
    for (int i = 0; i < axes.length; i++) {
      if (window[i] < 0 || window[i] > shape[axes[i]]) {
        throw new IllegalArgumentException(
            "a window of shape "
                + Shapes.format(window)
                + " does not fit in shape "
                + Shapes.format(layout.shape()));
      }
      shape[axes[i]] -= window[i] - 1;
      shape[layout.rank() + i] = window[i];
      strides[layout.rank() + i] = strides[axes[i]];
    }
    return ArrayHandle.of(array).view(new Layout(shape, strides, layout.offset())).readOnly();
  }
}
