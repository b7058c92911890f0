package dev.fuselage.internal.cpu.linalg;

import static dev.fuselage.internal.cpu.linalg.ColumnLoops.GROUP;

import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.memory.Threshold;

/** Multiplies a column by a Hermitian matrix, and reads that matrix's lower triangle once. */
final class HermitianProduct {
  /** The entries in a part, which has a sum of its own so that parts can run at once. */
  private static final long PART = Threshold.TASK_WORK.value() / 32;

  private static final int MOST_PARTS = 16;

  private final Matrix sums;
  private final CpuContext cpu;

  /** For matrices of up to this order. */
  HermitianProduct(int order, boolean isComplex, Scratch scratch, CpuContext cpu) {
    this.sums = scratch.byColumns(order, partsOf(order), isComplex);
    this.cpu = cpu;
  }

  /** y = Ax, where all columns are contiguous. */
  void set(Matrix y, Matrix a, Matrix x) {
    int n = a.rows();
    int parts = partsOf(n);
    ColumnLoops loops = ColumnTiers.fastest(a.size(), cpu.tier());
    Shares.forEach(
        parts,
        Products.STREAMED_WORK * (double) a.size() / 2,
        cpu,
        part -> {
          int first = startOf((int) part, parts, n);
          int count = startOf((int) part + 1, parts, n) - first;
          Matrix sum = part == 0 ? y : sums.block(first, (int) part, n - first, 1);
          setPart(sum, a.block(first, first, n - first, count), x.from(first, 0), loops);
        });
    for (int part = 1; part < parts; part++) {
      int first = startOf(part, parts, n);
      Products.addMultiple(
          y.from(first, 0), Scalar.ONE, sums.block(first, part, n - first, 1), cpu);
    }
  }

  private static int partsOf(int order) {
    return Integer.highestOneBit(Math.clamp((long) order * order / 2 / PART, 1, MOST_PARTS));
  }

  /** Parts have equal areas, and end a whole number of groups before the last column. */
  private static int startOf(int part, int parts, int order) {
    return part == 0 ? 0 : order - ((int) (order * Math.sqrt(1 - (double) part / parts)) & -GROUP);
  }

  private static void setPart(Matrix y, Matrix a, Matrix x, ColumnLoops loops) {
    Entries.clear(y);
    add(y, 1, a, 1, x, loops);
    if (a.isComplex()) {
      add(y, -1, a.imaginary(), -1, x.imaginary(), loops);
      add(y.imaginary(), 1, a, 1, x.imaginary(), loops);
      add(y.imaginary(), 1, a.imaginary(), -1, x, loops);
    }
  }

  /**
   * y += sign Ax, for the first columns of a real matrix and their mirror image.
   *
   * @param mirror 1 if the matrix is symmetric, and -1 if it is antisymmetric
   */
  private static void add(Matrix y, int sign, Matrix a, int mirror, Matrix x, ColumnLoops loops) {
    double[] sum = y.data();
    double[] factors = new double[GROUP];
    int n = a.rows();
    int odd = Math.min(n % GROUP, a.columns());
    addCorner(y, sign, a, mirror, x, 0, odd, n);
    for (int j = odd; j < a.columns(); j += GROUP) {
      int below = j + GROUP;
      addCorner(y, sign, a, mirror, x, j, below, below);
      for (int k = 0; k < GROUP; k++) {
        factors[k] = sign * x.data()[x.at() + j + k];
      }
      loops.dotAndCombine(
          a.data(),
          a.index(below, j),
          a.columnStep(),
          n - below,
          x.data(),
          x.at() + below,
          sum,
          y.at() + below,
          factors);
      for (int k = 0; k < GROUP; k++) {
        sum[y.at() + j + k] += sign * mirror * factors[k];
      }
    }
  }

  /** The same for some columns, from the diagonal down to a row. */
  private static void addCorner(
      Matrix y, int sign, Matrix a, int mirror, Matrix x, int first, int end, int endRow) {
    double[] entries = a.data();
    double[] sum = y.data();
    for (int j = first; j < end; j++) {
      int column = a.index(0, j);
      double factor = sign * x.data()[x.at() + j];
      double across = 0;
      for (int i = j + 1; i < endRow; i++) {
        sum[y.at() + i] += entries[column + i] * factor;
        across += entries[column + i] * x.data()[x.at() + i];
      }
      sum[y.at() + j] += sign * mirror * across + (mirror > 0 ? entries[column + j] * factor : 0);
    }
  }
}
