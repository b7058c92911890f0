package dev.fuselage.internal.cpu.linalg;

import org.jspecify.annotations.Nullable;

/**
 * The QR iteration on a real upper bidiagonal matrix. It drops the shift where that would blur a
 * small singular value, so each keeps its relative accuracy (Demmel and Kahan, 1990).
 */
final class BidiagonalIteration {
  private static final int MOST_SWEEPS_EACH = 60;
  private static final double TOLERANCE = 10 * Scalar.ROUNDING;

  private final double[] diagonal;
  private final double[] above;

  /** Where a sweep starts and ends. Upwards, it is one down the reversed transpose. */
  private int first;

  private int last;
  private int step;

  /** From an entry of the diagonal to the next one above it. */
  private int ahead;

  private BidiagonalIteration(double[] diagonal, double[] above) {
    this.diagonal = diagonal;
    this.above = above;
  }

  /**
   * Leaves the singular values, in no order, in {@code diagonal}, and rotates the bases with them.
   * If {@code above} is as long as the diagonal, the matrix has one more column than rows.
   */
  static void run(double[] diagonal, double[] above, @Nullable Matrix u, @Nullable Matrix v) {
    int n = diagonal.length;
    if (n > 0 && above.length == n) {
      clearLastColumn(diagonal, above, v);
    }
    new BidiagonalIteration(diagonal, above).converge(u, v);
    for (int i = 0; i < n; i++) {
      if (diagonal[i] < 0 && v != null) {
        Entries.scale(v.columnAt(i), -1);
      }
      diagonal[i] = Math.abs(diagonal[i]);
    }
  }

  private static void clearLastColumn(double[] diagonal, double[] above, @Nullable Matrix v) {
    int n = diagonal.length;
    double stray = above[n - 1];
    for (int i = n - 1; i >= 0; i--) {
      Rotation rotation = Rotation.of(diagonal[i], stray);
      diagonal[i] = rotation.length();
      if (i > 0) {
        stray = -rotation.sin() * above[i - 1];
        above[i - 1] *= rotation.cos();
      }
      rotation.apply(v, i, n);
    }
  }

  private void converge(@Nullable Matrix u, @Nullable Matrix v) {
    long sweeps = (long) MOST_SWEEPS_EACH * diagonal.length;
    int oldTop = diagonal.length;
    for (int bottom = diagonal.length - 1; bottom > 0; ) {
      int top = bottom;
      while (top > 0 && Math.abs(above[top - 1]) > 0x1p-1000) {
        top--;
      }
      if (top == bottom) {
        bottom--;
        continue;
      }
      if (bottom <= oldTop) { // a new block is swept from its large end
        step = Math.abs(diagonal[top]) >= Math.abs(diagonal[bottom]) ? 1 : -1;
        ahead = Math.min(step, 0);
      }
      oldTop = top;
      first = step > 0 ? top : bottom;
      last = step > 0 ? bottom : top;
      if (sweeps-- == 0) {
        throw Unsolvable.unconverged();
      }
      advance(step > 0 ? u : v, step > 0 ? v : u);
    }
  }

  /** Clears a negligible entry if there is one, and otherwise sweeps. */
  private void advance(@Nullable Matrix left, @Nullable Matrix right) {
    int end = last - step + ahead;
    if (Math.abs(above[end]) <= TOLERANCE * Math.abs(diagonal[last])) {
      above[end] = 0;
      return;
    }
    // The inverse of a bound on the least singular value so far, so that no division waits for one.
    double inverse = 1 / Math.abs(diagonal[first]);
    double greatest = inverse;
    double largest = Math.abs(diagonal[first]);
    for (int i = first; i != last; i += step) {
      double link = Math.abs(above[i + ahead]);
      double entry = Math.abs(diagonal[i + step]);
      if (link * inverse <= TOLERANCE) {
        above[i + ahead] = 0;
        return;
      }
      inverse = (1 + link * inverse) * (1 / entry);
      greatest = inverse > greatest ? inverse : greatest;
      largest = entry + link > largest ? entry + link : largest;
    }
    double shift = leastSingularValue(diagonal[last - step], above[end], diagonal[last]);
    if (largest * greatest >= 100.0 * diagonal.length
        || shift <= 1e-8 * Math.abs(diagonal[first])) {
      sweepUnshifted(left, right);
    } else {
      sweep(shift, left, right);
    }
  }

  /** Of the triangle with f and h on its diagonal. */
  private static double leastSingularValue(double f, double g, double h) {
    double sum = Scalar.hypot(Math.abs(f) + Math.abs(h), g);
    double difference = Scalar.hypot(Math.abs(f) - Math.abs(h), g);
    return Math.abs(f) / ((sum + difference) / 2) * Math.abs(h);
  }

  private void sweep(double shift, @Nullable Matrix left, @Nullable Matrix right) {
    double[] d = diagonal;
    double[] e = above;
    double x = (Math.abs(d[first]) - shift) * (Math.copySign(1, d[first]) + shift / d[first]);
    double bulge = e[first + ahead];
    for (int i = first; i != last; i += step) {
      Rotation columns = Rotation.of(x, bulge);
      if (i != first) {
        e[i + ahead - step] = columns.length();
      }
      double link = columns.cos() * e[i + ahead] - columns.sin() * d[i];
      double next = columns.cos() * d[i + step];
      Rotation rows =
          Rotation.of(
              columns.cos() * d[i] + columns.sin() * e[i + ahead], columns.sin() * d[i + step]);
      d[i] = rows.length();
      x = rows.cos() * link + rows.sin() * next;
      d[i + step] = rows.cos() * next - rows.sin() * link;
      if (i + step != last) {
        bulge = rows.sin() * e[i + ahead + step];
        e[i + ahead + step] *= rows.cos();
      }
      columns.apply(right, i, i + step);
      rows.apply(left, i, i + step);
    }
    e[last - step + ahead] = x;
  }

  /** It subtracts nothing, so no entry loses digits. */
  private void sweepUnshifted(@Nullable Matrix left, @Nullable Matrix right) {
    double[] d = diagonal;
    double columnCos = 1;
    double rowCos = 1;
    double rowSin = 0;
    for (int i = first; i != last; i += step) {
      Rotation columns = Rotation.of(d[i] * columnCos, above[i + ahead]);
      if (i != first) {
        above[i + ahead - step] = rowSin * columns.length();
      }
      Rotation rows = Rotation.of(rowCos * columns.length(), d[i + step] * columns.sin());
      d[i] = rows.length();
      columnCos = columns.cos();
      rowCos = rows.cos();
      rowSin = rows.sin();
      columns.apply(right, i, i + step);
      rows.apply(left, i, i + step);
    }
    double rest = d[last] * columnCos;
    d[last] = rest * rowCos;
    above[last - step + ahead] = rest * rowSin;
  }
}
