package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.memory.JavaArrays;

/** Products of matrices and vectors, added in place. A complex one is made of real ones. */
final class Products {
  /** With no more rows, columns or terms than this, packing costs more than it saves. */
  private static final int THIN = 3;

  private static final int FEW_TERMS = 512;

  /** A multiply-add that reads its own entry of a matrix, in those of a packed product. */
  static final int STREAMED_WORK = 5;

  private Products() {}

  /** C = AB. */
  static void set(Matrix c, Matrix a, Matrix b, CpuContext cpu) {
    Entries.clear(c);
    add(c, a, b, cpu);
  }

  /** C += AB. */
  static void add(Matrix c, Matrix a, Matrix b, CpuContext cpu) {
    update(c, 1, a, b, false, cpu);
  }

  /** C -= AB. */
  static void subtract(Matrix c, Matrix a, Matrix b, CpuContext cpu) {
    update(c, -1, a, b, false, cpu);
  }

  /**
   * C -= AB, on and below the diagonal of contiguous columns. What lies above it becomes anything.
   */
  static void subtractFromLower(Matrix c, Matrix a, Matrix b, CpuContext cpu) {
    update(c, -1, a, b, true, cpu);
  }

  /** x*y, for two columns. */
  static Scalar dot(Matrix x, Matrix y, CpuContext cpu) {
    Matrix result = new Matrix(new double[2], 0, 1, 1, 1, 1, 1, x.isComplex() ? 1 : 0);
    add(result, x.adjoint(), y, cpu);
    return result.get(0, 0);
  }

  /** y += factor x, for two columns. */
  static void addMultiple(Matrix y, Scalar factor, Matrix x, CpuContext cpu) {
    double[] parts = {factor.re(), factor.im()};
    add(y, x, new Matrix(parts, 0, 1, 1, 1, 1, 1, factor.im() != 0 ? 1 : 0), cpu);
  }

  private static void update(
      Matrix c, int sign, Matrix a, Matrix b, boolean lowerOnly, CpuContext cpu) {
    if (c.size() == 0 || a.columns() == 0) {
      return;
    }
    // The real routines read only the real parts of what they are given.
    updateReal(c, sign, a, b, lowerOnly, cpu);
    if (c.isComplex()) {
      updateComplex(c, sign, a, b, lowerOnly, cpu);
    }
  }

  private static void updateComplex(
      Matrix c, int sign, Matrix a, Matrix b, boolean lowerOnly, CpuContext cpu) {
    if (a.isComplex() && b.isComplex()) {
      updateReal(
          c, -sign * a.imagSign() * b.imagSign(), a.imaginary(), b.imaginary(), lowerOnly, cpu);
    }
    if (a.isComplex()) {
      updateReal(
          c.imaginary(), sign * c.imagSign() * a.imagSign(), a.imaginary(), b, lowerOnly, cpu);
    }
    if (b.isComplex()) {
      updateReal(
          c.imaginary(), sign * c.imagSign() * b.imagSign(), a, b.imaginary(), lowerOnly, cpu);
    }
  }

  private static void updateReal(
      Matrix c, int sign, Matrix a, Matrix b, boolean lowerOnly, CpuContext cpu) {
    int side = Math.min(c.rows(), c.columns());
    boolean isPacked = Math.min(side, a.columns()) > THIN && c.size() * a.columns() > FEW_TERMS;
    if (isPacked && c.columnStep() == 1) {
      PackedProduct.add(c, sign, a, b, false, cpu);
    } else if (isPacked) {
      PackedProduct.add(c.transposed(), sign, b.transposed(), a.transposed(), lowerOnly, cpu);
    } else if (side > THIN ? c.runsDown() : c.columns() == side) {
      byColumns(c, sign, a, b, cpu);
    } else {
      byColumns(c.transposed(), sign, b.transposed(), a.transposed(), cpu);
    }
  }

  private static void byColumns(Matrix c, int sign, Matrix a, Matrix b, CpuContext cpu) {
    long terms = a.size() * c.columns();
    ColumnLoops loops = ColumnTiers.fastest(terms, cpu.tier());
    if (Shares.isLittle(STREAMED_WORK * (double) terms)) {
      byColumns(c, sign, a, b, 0, c.rows(), loops);
    } else {
      Shares.run(
          c.rows(),
          STREAMED_WORK * (double) terms,
          cpu,
          (first, count) -> byColumns(c, sign, a, b, first, count, loops));
    }
  }

  /** Computes some rows, in a way that the whole matrices decide. */
  private static void byColumns(
      Matrix c, int sign, Matrix a, Matrix b, int first, int count, ColumnLoops loops) {
    int depth = a.columns();
    boolean combines =
        a.rowStep() == 1 && c.rowStep() == 1 && (c.rows() > THIN || a.columnStep() != 1);
    for (int j = 0; j < c.columns(); j++) {
      int from = a.index(first, 0);
      int to = c.index(first, j);
      if (combines) {
        loops.combine(
            a.data(),
            from,
            a.columnStep(),
            depth,
            count,
            b.data(),
            b.index(0, j),
            b.rowStep(),
            sign,
            c.data(),
            to);
      } else if (a.columnStep() == 1 && b.rowStep() == 1) {
        loops.dot(
            a.data(),
            from,
            a.rowStep(),
            count,
            depth,
            b.data(),
            b.index(0, j),
            sign,
            c.data(),
            to,
            c.rowStep());
      } else {
        strided(c.block(first, j, count, 1), sign, a.rowRange(first, count), b.columnAt(j), loops);
      }
    }
  }

  /** y += sign Ax, where the vector that the loops would run along is not contiguous. */
  private static void strided(Matrix y, int sign, Matrix a, Matrix x, ColumnLoops loops) {
    if (a.columnStep() == 1) {
      double[] gathered = new double[x.rows()];
      JavaArrays.copy(x.data(), x.at(), x.rowStep(), gathered, 0, 1, gathered.length);
      loops.dot(
          a.data(),
          a.at(),
          a.rowStep(),
          a.rows(),
          a.columns(),
          gathered,
          0,
          sign,
          y.data(),
          y.at(),
          y.rowStep());
      return;
    }
    for (int k = 0; k < a.columns(); k++) {
      double factor = sign * x.re(k, 0);
      for (int i = 0; i < a.rows(); i++) {
        y.data()[y.index(i, 0)] = ColumnLoops.fma(a.re(i, k), factor, y.re(i, 0));
      }
    }
  }
}
