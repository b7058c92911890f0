package dev.fuselage.internal.element;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.matmul.Processor;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Picking;

/**
 * Short runs of elements in Java arrays, each given by an offset, a length and a stride.
 *
 * <p>Sums and dot products add their terms in the order that arrays of these lengths do, and so
 * have the same bits. {@code Folder} and {@code Multiplier} state that order.
 */
public final class Series {
  /** Up to here a sum is one ring of totals. */
  public static final int LONGEST = 512;

  private static final int RING = Mode.FIXED_RING_LENGTH;
  private static final int CHAIN = 256;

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
    int lanes = length > RING ? RING : 1;
    double total = 0;
    for (int lane = 0; lane < lanes; lane++) {
      double part = 0;
      for (int i = lane; i < length; i += lanes) {
        part += x[at + i * step];
      }
      total += part;
    }
    return total;
  }

  public static float sum(float[] x, int at, int step, int length) {
    int lanes = length > RING ? RING : 1;
    float total = 0;
    for (int lane = 0; lane < lanes; lane++) {
      float part = 0;
      for (int i = lane; i < length; i += lanes) {
        part += x[at + i * step];
      }
      total += part;
    }
    return total;
  }

  public static double dot(
      double[] x, int at, int step, double[] y, int from, int pitch, int length) {
    if (dealsTerms(step, length)) {
      return 0 + ring(x, at, y, from, pitch, length, RING);
    }
    double total = 0;
    for (int first = 0; first < length; first += CHAIN) {
      total +=
          chain(
              x,
              at + first * step,
              step,
              y,
              from + first * pitch,
              pitch,
              Math.min(CHAIN, length - first));
    }
    return total;
  }

  public static float dot(float[] x, int at, int step, float[] y, int from, int pitch, int length) {
    if (dealsTerms(step, length)) {
      return 0 + ring(x, at, y, from, pitch, length, RING);
    }
    float total = 0;
    for (int first = 0; first < length; first += CHAIN) {
      total +=
          chain(
              x,
              at + first * step,
              step,
              y,
              from + first * pitch,
              pitch,
              Math.min(CHAIN, length - first));
    }
    return total;
  }

  /** The total of the first few of the chains that terms are dealt to, taken in pairs. */
  private static double ring(
      double[] x, int at, double[] y, int from, int pitch, int length, int chains) {
    int half = chains / 2;
    return half == 0
        ? chain(x, at, RING, y, from, RING * pitch, Math.ceilDiv(length, RING))
        : ring(x, at, y, from, pitch, length, half)
            + ring(x, at + half, y, from + half * pitch, pitch, length - half, half);
  }

  private static float ring(
      float[] x, int at, float[] y, int from, int pitch, int length, int chains) {
    int half = chains / 2;
    return half == 0
        ? chain(x, at, RING, y, from, RING * pitch, Math.ceilDiv(length, RING))
        : ring(x, at, y, from, pitch, length, half)
            + ring(x, at + half, y, from + half * pitch, pitch, length - half, half);
  }

  private static double chain(
      double[] x, int at, int step, double[] y, int from, int pitch, int length) {
    double chain = 0;
    for (int i = 0; i < length; i++) {
      double a = x[at + i * step];
      double b = y[from + i * pitch];
      chain = Processor.HAS_FMA ? Math.fma(a, b, chain) : a * b + chain;
    }
    return chain;
  }

  private static float chain(
      float[] x, int at, int step, float[] y, int from, int pitch, int length) {
    float chain = 0;
    for (int i = 0; i < length; i++) {
      float a = x[at + i * step];
      float b = y[from + i * pitch];
      chain = Processor.HAS_FMA ? Math.fma(a, b, chain) : a * b + chain;
    }
    return chain;
  }

  private static boolean dealsTerms(int leftStep, int length) {
    return leftStep == 1 && length > 2 * RING;
  }
}
