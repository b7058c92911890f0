package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Joins the solutions of two halves in a divide and conquer. What links them is a vector z: the
 * whole is diag(values) + zz' for eigenvalues, and diag(values) with z as one row for singular
 * values. Values that z barely moves are <i>deflated</i>: they keep their vectors.
 */
final class Merge {
  private static final double TOLERANCE = 8 * Scalar.ROUNDING;

  // Where a column of the bases is not zero, in the order that makes both products dense.
  private static final int TOP = 0;
  private static final int BOTH = 1;
  private static final int BOTTOM = 2;

  private final double[] values;
  private final double[] z;
  private final int split;
  private final Matrix right;
  private final @Nullable Matrix left;
  private final CpuContext cpu;
  private final int[] extents;

  /** The columns that are not deflated, by ascending value, and then the others. */
  private final int[] columns;

  private int kept;

  private Merge(
      double[] values, double[] z, int split, @Nullable Matrix left, Matrix right, CpuContext cpu) {
    this.values = values;
    this.z = z;
    this.split = split;
    this.left = left;
    this.right = right;
    this.cpu = cpu;
    this.extents = new int[values.length];
    this.columns = new int[values.length];
    Arrays.fill(extents, 0, split, TOP);
    Arrays.fill(extents, split, extents.length, BOTTOM);
  }

  /** Replaces the values and the basis, whose first block has {@code split} rows and columns. */
  static void eigenvalues(double[] values, double[] z, int split, Matrix basis, CpuContext cpu) {
    double length = Entries.length(Matrix.column(z), cpu);
    double root =
        powerOfTwoNear(Math.max(Math.sqrt(Entries.largest(Matrix.column(values))), length));
    Entries.scale(Matrix.column(z), 1 / root);
    new Merge(values, z, split, null, basis, cpu).run(root * root, length / root);
  }

  /** The same with two bases. The row z is the last of the first block, and its value is zero. */
  static void singularValues(
      double[] values, double[] z, int split, Matrix left, Matrix right, CpuContext cpu) {
    double unit =
        powerOfTwoNear(
            Math.max(Entries.largest(Matrix.column(values)), Entries.largest(Matrix.column(z))));
    Entries.scale(Matrix.column(z), 1 / unit);
    Merge merge = new Merge(values, z, split, left, right, cpu);
    merge.extents[split - 1] = BOTH;
    merge.run(unit, 1);
  }

  /** The positions of some values from the least to the greatest. */
  static int[] ascending(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    int[] order = new int[values.length];
    int[] ties = new int[values.length];
    for (int i = 0; i < values.length; i++) {
      int low = 0;
      for (int high = values.length; low < high; ) {
        int middle = (low + high) >>> 1;
        low = sorted[middle] < values[i] ? middle + 1 : low;
        high = low > middle ? high : middle;
      }
      order[low + ties[low]++] = i;
    }
    return order;
  }

  private static double powerOfTwoNear(double size) {
    return Math.scalb(1.0, Math.max(Math.getExponent(size), -500));
  }

  /**
   * @param unit about the norm of the whole, by which z has been divided already
   * @param reach what an entry of z is multiplied by to tell its effect
   */
  private void run(double unit, double reach) {
    Entries.scale(Matrix.column(values), 1 / unit);
    deflate(reach);
    if (kept > 0) {
      solve();
    }
    Entries.scale(Matrix.column(values), unit);
  }

  private void deflate(double reach) {
    int fixed = left == null ? -1 : split - 1; // the row z itself is never deflated
    if (fixed >= 0) {
      columns[kept++] = fixed;
    }
    int deflated = columns.length;
    for (int j : ascending(values)) {
      if (j == fixed) {
        continue;
      }
      if (Math.abs(z[j]) * reach <= TOLERANCE) {
        columns[--deflated] = j;
      } else if (kept > 0 && columns[kept - 1] != fixed && absorbs(j, columns[kept - 1])) {
        columns[--deflated] = columns[kept - 1];
        columns[kept - 1] = j;
      } else {
        columns[kept++] = j;
      }
    }
    if (fixed >= 0 && kept > 1) {
      z[fixed] = Math.copySign(Math.max(Math.abs(z[fixed]), TOLERANCE / 4), z[fixed]);
      values[columns[1]] = Math.max(values[columns[1]], TOLERANCE / 4);
    } else if (fixed >= 0) {
      values[fixed] = Math.abs(z[fixed]);
      Entries.scale(right.columnAt(fixed), Math.copySign(1, z[fixed]));
      kept = 0;
    }
  }

  /** Rotates an earlier column's entry of z into column j, if their values are close enough. */
  private boolean absorbs(int j, int earlier) {
    Rotation rotation = Rotation.of(z[j], z[earlier]);
    double gap = values[j] - values[earlier];
    if (Math.abs(gap * rotation.cos() * rotation.sin()) > TOLERANCE) {
      return false;
    }
    rotation.apply(left, j, earlier);
    rotation.apply(right, j, earlier);
    z[j] = rotation.length();
    values[j] -= gap * rotation.sin() * rotation.sin();
    values[earlier] += gap * rotation.sin() * rotation.sin();
    extents[j] = extents[j] == extents[earlier] ? extents[j] : BOTH;
    return true;
  }

  private void solve() {
    double[] old = values.clone();
    double[] poles = new double[kept];
    double[] weights = new double[kept];
    int[] starts = new int[BOTTOM + 2];
    for (int i = 0; i < kept; i++) {
      poles[i] = old[columns[i]];
      weights[i] = z[columns[i]];
      starts[extents[columns[i]] + 1]++;
    }
    starts[BOTTOM] += starts[BOTH];
    int[] free = starts.clone();
    int[] places = new int[columns.length];
    for (int i = 0; i < places.length; i++) {
      places[i] = i < kept ? free[extents[columns[i]]]++ : i;
    }
    SecularEquation equation = new SecularEquation(poles, weights, left != null, cpu);
    Arrays.setAll(values, i -> i < kept ? equation.value(i) : old[columns[i]]);
    double[] exact = equation.exactWeights();
    combine(right, equation, exact, places, starts);
    if (left != null) {
      Arrays.setAll(exact, i -> exact[i] * poles[i]);
      combine(left, equation, exact, places, starts);
    }
  }

  /** Replaces a basis by its product with the vectors of the roots. */
  private void combine(
      Matrix basis, SecularEquation equation, double[] numerators, int[] places, int[] starts) {
    try (Scratch scratch = new Scratch()) {
      Matrix old = scratch.byColumns(basis.rows(), columns.length, false);
      for (int i = 0; i < columns.length; i++) {
        Entries.copy(basis.columnAt(columns[i]), old.columnAt(places[i]));
      }
      Entries.copy(old.from(0, kept), basis.columnRange(kept, columns.length - kept));
      Matrix vectors = scratch.byColumns(kept, kept, false);
      Shares.run(
          kept,
          20.0 * kept * kept,
          cpu,
          (first, count) -> {
            double[] vector = new double[kept];
            for (int root = first; root < first + count; root++) {
              equation.divide(numerators, root, vector);
              vector[0] = basis == left ? -1 : vector[0];
              double scale = 1 / Entries.length(Matrix.column(vector), cpu);
              int at = vectors.index(0, root);
              for (int j = 0; j < kept; j++) {
                vectors.data()[at + places[j]] = scale * vector[j];
              }
            }
          });
      int upper = starts[BOTTOM];
      int lower = starts[BOTH];
      int rest = basis.rows() - split;
      Products.set(
          basis.block(0, 0, split, kept),
          old.block(0, 0, split, upper),
          vectors.rowRange(0, upper),
          cpu);
      Products.set(
          basis.block(split, 0, rest, kept),
          old.block(split, lower, rest, kept - lower),
          vectors.from(lower, 0),
          cpu);
    }
  }
}
