package dev.fuselage.internal.cpu.filter;

/** The arithmetic of a recursive filter, on Java arrays. Each loop updates the state z. */
final class FilterLoops {
  private FilterLoops() {}

  /** Replaces samples of one line by their outputs. */
  static void along(double[] b, double[] a, double[] z, double[] values, int count) {
    if (z.length == 1) {
      alongFirstOrder(b, a, z, values, count);
      return;
    }
    // Each sample waits for the first two delays, so those stay in registers.
    int order = z.length;
    double first = z[0];
    double second = z[1];
    for (int time = 0; time < count; time++) {
      double x = values[time];
      double y = first + b[0] * x;
      values[time] = y;
      first = second + b[1] * x - a[1] * y;
      if (order == 2) {
        second = b[2] * x - a[2] * y;
        continue;
      }
      second = z[2] + b[2] * x - a[2] * y;
      for (int i = 3; i < order; i++) {
        z[i - 1] = z[i] + b[i] * x - a[i] * y;
      }
      z[order - 1] = b[order] * x - a[order] * y;
    }
    z[0] = first;
    z[1] = second;
  }

  /** The same, where each array has a row of real parts and one of imaginary parts. */
  static void alongComplex(double[][] b, double[][] a, double[][] z, double[][] values, int count) {
    int order = z[0].length;
    for (int time = 0; time < count; time++) {
      double realX = values[0][time];
      double imagX = values[1][time];
      double realY = z[0][0] + (b[0][0] * realX - b[1][0] * imagX);
      double imagY = z[1][0] + (b[0][0] * imagX + b[1][0] * realX);
      values[0][time] = realY;
      values[1][time] = imagY;
      for (int i = 1; i <= order; i++) {
        // Only -0.0 leaves every sum as it is.
        double real = (i < order ? z[0][i] : -0.0) + (b[0][i] * realX - b[1][i] * imagX);
        double imag = (i < order ? z[1][i] : -0.0) + (b[0][i] * imagX + b[1][i] * realX);
        z[0][i - 1] = real - (a[0][i] * realY - a[1][i] * imagY);
        z[1][i - 1] = imag - (a[0][i] * imagY + a[1][i] * realY);
      }
    }
  }

  /**
   * Takes one sample of many lines. The state has a row for each delay. Every array in a loop has
   * the same index, which lets the JIT use vectors.
   */
  static void across(double[] b, double[] a, double[][] z, double[] x, double[] y) {
    int order = z.length;
    double[] spent = z[0];
    double direct = b[0];
    for (int line = 0; line < x.length; line++) {
      y[line] = spent[line] + direct * x[line];
    }
    for (int i = 1; i < order; i++) {
      z[i - 1] = z[i];
      addTap(b[i], a[i], z[i], x, y);
    }
    z[order - 1] = spent;
    double forward = b[order];
    double back = a[order];
    for (int line = 0; line < x.length; line++) {
      spent[line] = forward * x[line] - back * y[line];
    }
  }

  private static void addTap(double forward, double back, double[] sums, double[] x, double[] y) {
    for (int line = 0; line < x.length; line++) {
      sums[line] = sums[line] + forward * x[line] - back * y[line];
    }
  }

  private static void alongFirstOrder(
      double[] b, double[] a, double[] z, double[] values, int count) {
    double delay = z[0];
    for (int time = 0; time < count; time++) {
      double x = values[time];
      double y = delay + b[0] * x;
      values[time] = y;
      delay = b[1] * x - a[1] * y;
    }
    z[0] = delay;
  }
}
