package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.DType;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the extremes of a small array are: the first of equals, and any NaN before all. A search in
 * order seldom finds a new best, so it does a fraction of the work of a fold over pairs.
 */
public final class ShortExtremes {
  private ShortExtremes() {}

  /** The int64 positions along axes that are not empty, which stay with an extent of 1; or null. */
  public static @Nullable NdArray find(NdArray array, long axes, boolean greatest) {
    DType dtype = array.dtype();
    boolean isCommon =
        dtype == DType.FLOAT64
            || dtype == DType.FLOAT32
            || dtype == DType.INT64
            || dtype == DType.INT32;
    ShortCall call = isCommon ? ShortCall.on(List.of(array), ShortCall.SMALL) : null;
    if (call == null) {
      return null;
    }
    Layout layout = ArrayHandle.of(array).layout();
    Layout starts = new Layout(Shapes.reduced(layout.shape(), axes), layout.strides(), 0);
    Layout line = new Layout(Shapes.reduced(layout.shape(), ~axes), layout.strides(), 0);
    if (starts.evenStep() == Layout.UNEVEN
        || line.evenStep() == Layout.UNEVEN
        || !call.evaluate(ArrayHandle.of(array))
        || !(call.operands(1, DType.INT64) instanceof LoopOperands operands)) {
      return null;
    }
    ArrayHandle result =
        call.result(DType.INT64, Layout.dense(starts.shape(), Long.BYTES), operands);
    if (result != null) {
      int shift = DTypes.scalar(dtype).sizeShift();
      int pitch = (int) (starts.evenStep() >> shift);
      int step = (int) (line.evenStep() >> shift);
      long[] places = (long[]) operands.array(1);
      for (int i = 0; i < starts.size(); i++) {
        places[i] =
            find(
                operands.array(0),
                operands.start(0) + i * pitch,
                step,
                (int) line.size(),
                greatest);
      }
    }
    Reference.reachabilityFence(operands);
    return result;
  }

  private static int find(Object values, int at, int step, int length, boolean greatest) {
    if (values instanceof double[] doubles) {
      return find(doubles, at, step, length, greatest);
    } else if (values instanceof float[] floats) {
      return find(floats, at, step, length, greatest);
    } else if (values instanceof long[] longs) {
      return find(longs, at, step, length, greatest);
    }
    return find((int[]) values, at, step, length, greatest);
  }

  private static int find(double[] values, int at, int step, int length, boolean greatest) {
    double best = values[at];
    int place = 0;
    for (int i = 1; i < length && !Double.isNaN(best); i++) {
      double value = values[at + i * step];
      if (!(greatest ? value <= best : value >= best)) {
        best = value;
        place = i;
      }
    }
    return place;
  }

  private static int find(float[] values, int at, int step, int length, boolean greatest) {
    float best = values[at];
    int place = 0;
    for (int i = 1; i < length && !Float.isNaN(best); i++) {
      float value = values[at + i * step];
      if (!(greatest ? value <= best : value >= best)) {
        best = value;
        place = i;
      }
    }
    return place;
  }

  private static int find(long[] values, int at, int step, int length, boolean greatest) {
    long best = values[at];
    int place = 0;
    for (int i = 1; i < length; i++) {
      long value = values[at + i * step];
      if (greatest ? value > best : value < best) {
        best = value;
        place = i;
      }
    }
    return place;
  }

  private static int find(int[] values, int at, int step, int length, boolean greatest) {
    int best = values[at];
    int place = 0;
    for (int i = 1; i < length; i++) {
      int value = values[at + i * step];
      if (greatest ? value > best : value < best) {
        best = value;
        place = i;
      }
    }
    return place;
  }
}
