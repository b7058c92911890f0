package dev.fuselage.internal.cpu.linalg;

import org.jspecify.annotations.Nullable;

/** The implicit QR iteration on a real symmetric tridiagonal matrix, with Wilkinson's shift. */
final class TridiagonalIteration {
  private static final int MOST_SWEEPS_EACH = 60;

  /**
   * This share of the largest entry is dropped whatever its neighbours, or a bulge could underflow.
   */
  private static final double FLOOR = 0x1p-500;

  private final double[] diagonal;
  private final double[] beside;
  private final @Nullable Matrix basis;
  private final double floor;

  private TridiagonalIteration(
      double[] diagonal, double[] beside, @Nullable Matrix basis, double floor) {
    this.floor = floor;
    this.diagonal = diagonal;
    this.beside = beside;
    this.basis = basis;
  }

  /** Leaves the eigenvalues, in no order, in {@code diagonal}, and rotates the basis with them. */
  static void run(double[] diagonal, double[] beside, @Nullable Matrix basis) {
    double largest =
        Math.max(Entries.largest(Matrix.column(diagonal)), Entries.largest(Matrix.column(beside)));
    double scale = Math.scalb(1.0, Math.max(-Math.getExponent(largest), 0));
    Entries.scale(Matrix.column(diagonal), scale);
    Entries.scale(Matrix.column(beside), scale);
    TridiagonalIteration iteration =
        new TridiagonalIteration(diagonal, beside, basis, FLOOR * (largest * scale));
    for (int first = 0; first < diagonal.length; ) {
      int last = iteration.endOfBlock(first, diagonal.length - 1, 1);
      // A graded matrix keeps its small eigenvalues if bulges run from its large end.
      if (Math.abs(diagonal[first]) >= Math.abs(diagonal[last])) {
        iteration.converge(first, last, 1);
      } else {
        iteration.converge(last, first, -1);
      }
      first = last + 1;
    }
    Entries.scale(Matrix.column(diagonal), 1 / scale);
  }

  /** Finds eigenvalues at {@code end}, one after another, until it has come to {@code start}. */
  private void converge(int start, int end, int step) {
    long sweeps = (long) MOST_SWEEPS_EACH * Math.abs(end - start);
    for (int last = end; last != start; ) {
      int first = endOfBlock(last, start, -step);
      if (first == last) {
        last -= step;
      } else if (sweeps-- == 0) {
        throw Unsolvable.unconverged();
      } else {
        sweep(first, last, step);
      }
    }
  }

  /** Walks towards a limit until it meets a negligible entry, which it clears. */
  private int endOfBlock(int from, int limit, int step) {
    int at = from;
    for (; at != limit; at += step) {
      int between = Math.min(at, at + step);
      double link = Math.abs(beside[between]);
      double one = Math.abs(diagonal[at]);
      double other = Math.abs(diagonal[at + step]);
      if (link <= floor
          || (link <= Scalar.ROUNDING * (one + other)
              && link <= Scalar.ROUNDING * Math.sqrt(one) * Math.sqrt(other))) {
        beside[between] = 0;
        break;
      }
    }
    return at;
  }

  private void sweep(int first, int last, int step) {
    double[] d = diagonal;
    double[] e = beside;
    int ahead = Math.min(step, 0); // from an entry of d to the next one of e
    double link = e[last - step + ahead];
    double ratio = (d[last - step] - d[last]) / (2 * link);
    double shift = d[last] - link / (ratio + Math.copySign(Scalar.hypot(ratio, 1), ratio));
    double x = d[first] - shift;
    double bulge = e[first + ahead];
    double next = bulge;
    for (int i = first; i != last; i += step) {
      Rotation rotation = Rotation.of(x, bulge);
      if (i != first) {
        e[i + ahead - step] = rotation.length();
      }
      double turn = (d[i + step] - d[i]) * rotation.sin() + 2 * rotation.cos() * next;
      d[i] += rotation.sin() * turn;
      d[i + step] -= rotation.sin() * turn;
      x = rotation.cos() * turn - next;
      if (i + step != last) {
        bulge = rotation.sin() * e[i + ahead + step];
        next = rotation.cos() * e[i + ahead + step];
      }
      rotation.apply(basis, i, i + step);
    }
    e[last - step + ahead] = x;
  }
}
