package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.machine.Processor;

/**
 * The loops over contiguous real columns that products with a vector are made of, in scalar code.
 * {@link VectorColumnLoops} gives the same bits. Columns start at {@code at}, {@code pitch} apart.
 */
class ColumnLoops {
  /** The columns that {@link #dotAndCombine} takes. */
  static final int GROUP = 4;

  /** A dot product is summed in this many interleaved parts, for any vector width. */
  static final int SLOTS = 8;

  /** Adds {@code sign} times each column's dot product with x to an entry of y. */
  void dot(
      double[] a,
      int at,
      int pitch,
      int count,
      int length,
      double[] x,
      int xAt,
      double sign,
      double[] y,
      int yAt,
      int yStep) {
    int whole = length & -SLOTS;
    for (int j = 0; j < count; j++) {
      int column = at + j * pitch;
      double s0 = 0;
      double s1 = 0;
      double s2 = 0;
      double s3 = 0;
      double s4 = 0;
      double s5 = 0;
      double s6 = 0;
      double s7 = 0;
      for (int i = 0; i < whole; i += SLOTS) {
        s0 = fma(a[column + i], x[xAt + i], s0);
        s1 = fma(a[column + i + 1], x[xAt + i + 1], s1);
        s2 = fma(a[column + i + 2], x[xAt + i + 2], s2);
        s3 = fma(a[column + i + 3], x[xAt + i + 3], s3);
        s4 = fma(a[column + i + 4], x[xAt + i + 4], s4);
        s5 = fma(a[column + i + 5], x[xAt + i + 5], s5);
        s6 = fma(a[column + i + 6], x[xAt + i + 6], s6);
        s7 = fma(a[column + i + 7], x[xAt + i + 7], s7);
      }
      double sum = ((s0 + s4) + (s1 + s5)) + ((s2 + s6) + (s3 + s7));
      for (int i = whole; i < length; i++) {
        sum = fma(a[column + i], x[xAt + i], sum);
      }
      y[yAt + j * yStep] += sign * sum;
    }
  }

  /** Adds each column in turn to y, times {@code sign} and an entry of x. */
  void combine(
      double[] a,
      int at,
      int pitch,
      int count,
      int length,
      double[] x,
      int xAt,
      int xStep,
      double sign,
      double[] y,
      int yAt) {
    for (int j = 0; j < count; j++) {
      int column = at + j * pitch;
      double factor = sign * x[xAt + j * xStep];
      for (int i = 0; i < length; i++) {
        y[yAt + i] = fma(a[column + i], factor, y[yAt + i]);
      }
    }
  }

  /**
   * Reads a group of columns once for both: adds them to y, each times its entry of {@code
   * factors}, and replaces that by its dot product with x. The length is a multiple of the group.
   */
  void dotAndCombine(
      double[] a,
      int at,
      int pitch,
      int length,
      double[] x,
      int xAt,
      double[] y,
      int yAt,
      double[] factors) {
    for (int j = 0; j < GROUP; j++) {
      int column = at + j * pitch;
      double factor = factors[j];
      double s0 = 0;
      double s1 = 0;
      double s2 = 0;
      double s3 = 0;
      for (int i = 0; i < length; i += GROUP) {
        s0 = fma(a[column + i], x[xAt + i], s0);
        s1 = fma(a[column + i + 1], x[xAt + i + 1], s1);
        s2 = fma(a[column + i + 2], x[xAt + i + 2], s2);
        s3 = fma(a[column + i + 3], x[xAt + i + 3], s3);
      }
      for (int i = 0; i < length; i++) {
        y[yAt + i] = fma(a[column + i], factor, y[yAt + i]);
      }
      factors[j] = (s0 + s1) + (s2 + s3);
    }
  }

  static double fma(double a, double b, double c) {
    return Processor.HAS_FMA ? Math.fma(a, b, c) : a * b + c;
  }
}
