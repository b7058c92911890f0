package dev.fuselage.internal.element;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.cpu.schedule.SumOrder;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Picking;

/**
 * Short runs of elements in Java arrays, each given by an offset, a length and a stride.
 *
 * <p>Sums and dot products add their terms in the {@link SumOrder} of arrays of these lengths, and
 * so have the same bits.
 */
public final class Series {
  /** Up to here a sum is one ring of totals. */
  public static final int LONGEST = SumOrder.SLOTS * SumOrder.TURNS;

  private static final int RING = SumOrder.SLOTS;
  private static final int QUARTET = SumOrder.QUARTET;

  private Series() {}

  /** A new Java array for elements of this type. */
  public static Object allocate(ElementType type, int length) {
    return type == ElementType.FLOAT64
        ? new double[length]
        : JavaArrays.allocate(type.scalar(), length);
  }

  /** The array that takes over a Java array from {@link #allocate}. */
  public static NdArray adopt(ElementType type, Object elements) {
    Buffer buffer = Buffer.ofArray(elements);
    return ArrayHandle.owning(
        type.dtype(), new long[] {buffer.byteSize() / type.dtype().byteSize()}, buffer);
  }

  /** A view of the Java array behind {@code array}, which has been leased or adopted. */
  public static NdArray view(NdArray array, int offset, int length, int stride) {
    long size = array.dtype().byteSize();
    return ArrayHandle.of(array)
        .view(new Layout(new long[] {length}, new long[] {stride * size}, offset * size));
  }

  /** Fills {@code target} with the elements at these places. */
  public static void pick(Object source, int[] places, Object target) {
    Picking.copy(source, 0, places, 0, places.length, target, 0);
  }

  public static double sum(double[] x, int at, int step, int length) {
    double total = 0;
    if (length <= SumOrder.MOST_IN_TURN) {
      for (int i = 0; i < length; i++) {
        total += x[at + i * step];
      }
      return total;
    }
    for (int i = 0; i < QUARTET; i++) {
      total +=
          (slot(x, at, step, i, length) + slot(x, at, step, i + QUARTET, length))
              + (slot(x, at, step, i + 2 * QUARTET, length)
                  + slot(x, at, step, i + 3 * QUARTET, length));
    }
    return total;
  }

  private static double slot(double[] x, int at, int step, int first, int length) {
    double total = 0;
    for (int i = first; i < length; i += RING) {
      total += x[at + i * step];
    }
    return total;
  }

  public static float sum(float[] x, int at, int step, int length) {
    float total = 0;
    if (length <= SumOrder.MOST_IN_TURN) {
      for (int i = 0; i < length; i++) {
        total += x[at + i * step];
      }
      return total;
    }
    for (int i = 0; i < QUARTET; i++) {
      total +=
          (slot(x, at, step, i, length) + slot(x, at, step, i + QUARTET, length))
              + (slot(x, at, step, i + 2 * QUARTET, length)
                  + slot(x, at, step, i + 3 * QUARTET, length));
    }
    return total;
  }

  private static float slot(float[] x, int at, int step, int first, int length) {
    float total = 0;
    for (int i = first; i < length; i += RING) {
      total += x[at + i * step];
    }
    return total;
  }

  public static double dot(
      double[] x, int at, int step, double[] y, int from, int pitch, int length) {
    double total = 0;
    if (length <= SumOrder.MOST_IN_TURN) {
      for (int i = 0; i < length; i++) {
        total += x[at + i * step] * y[from + i * pitch];
      }
      return total;
    }
    for (int i = 0; i < QUARTET; i++) {
      total +=
          (slot(x, at, step, y, from, pitch, i, length)
                  + slot(x, at, step, y, from, pitch, i + QUARTET, length))
              + (slot(x, at, step, y, from, pitch, i + 2 * QUARTET, length)
                  + slot(x, at, step, y, from, pitch, i + 3 * QUARTET, length));
    }
    return total;
  }

  private static double slot(
      double[] x, int at, int step, double[] y, int from, int pitch, int first, int length) {
    double total = 0;
    for (int i = first; i < length; i += RING) {
      total += x[at + i * step] * y[from + i * pitch];
    }
    return total;
  }

  public static float dot(float[] x, int at, int step, float[] y, int from, int pitch, int length) {
    float total = 0;
    if (length <= SumOrder.MOST_IN_TURN) {
      for (int i = 0; i < length; i++) {
        total += x[at + i * step] * y[from + i * pitch];
      }
      return total;
    }
    for (int i = 0; i < QUARTET; i++) {
      total +=
          (slot(x, at, step, y, from, pitch, i, length)
                  + slot(x, at, step, y, from, pitch, i + QUARTET, length))
              + (slot(x, at, step, y, from, pitch, i + 2 * QUARTET, length)
                  + slot(x, at, step, y, from, pitch, i + 3 * QUARTET, length));
    }
    return total;
  }

  private static float slot(
      float[] x, int at, int step, float[] y, int from, int pitch, int first, int length) {
    float total = 0;
    for (int i = first; i < length; i += RING) {
      total += x[at + i * step] * y[from + i * pitch];
    }
    return total;
  }
}
