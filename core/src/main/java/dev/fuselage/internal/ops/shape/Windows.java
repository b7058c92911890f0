package dev.fuselage.internal.ops.shape;

import dev.fuselage.Axes;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.DType;
import java.util.Arrays;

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
