package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import java.util.Arrays;

/**
 * Gaussian elimination with row pivots, recursive in the columns so that nearly all of the work is
 * products (Toledo, 1997). Rows are contiguous, which makes swaps and solves cheap.
 *
 * @param factors U, and below it L without its diagonal of ones
 * @param rows the row of A that each row of LU is
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Lu(Matrix factors, int[] rows) {
  private static final int PANEL = 16;

  /** Factorises a square matrix in place, even a singular one. */
  static Lu of(Matrix a, CpuContext cpu) {
    Lu lu = new Lu(a, new int[a.rows()]);
    Arrays.setAll(lu.rows, row -> row);
    try (Scratch scratch = new Scratch()) {
      lu.eliminate(
          0, a.rows(), scratch.byColumns(a.rows(), Math.min(PANEL, a.rows()), a.isComplex()), cpu);
    }
    return lu;
  }

  /** The X of AX = B. */
  Matrix solve(Matrix b, Scratch scratch, CpuContext cpu) {
    Triangle upper = Triangle.upper(factors).requireRegular();
    Matrix x = scratch.byRows(b.rows(), b.columns(), factors.isComplex());
    for (int i = 0; i < rows.length; i++) {
      Entries.copy(b.row(rows[i]), x.row(i));
    }
    Triangle.unitLower(factors).solve(x, cpu);
    upper.solve(x, cpu);
    return x;
  }

  Matrix inverse(Scratch scratch, CpuContext cpu) {
    Triangle upper = Triangle.upper(factors).requireRegular();
    int n = rows.length;
    Matrix x = scratch.identity(n, n, factors.isComplex()).transposed();
    Triangle.unitLower(factors).invert(x, cpu);
    upper.solve(x, cpu);
    unpivotColumns(x);
    if (x.isComplex()) {
      unpivotColumns(x.imaginary());
    }
    return x;
  }

  Determinant determinant() {
    Determinant product = new Determinant(isOdd());
    for (int i = 0; i < rows.length; i++) {
      product.multiply(factors.get(i, i));
    }
    return product;
  }

  private boolean isOdd() {
    boolean[] seen = new boolean[rows.length];
    int cycles = 0;
    for (int start = 0; start < rows.length; start++) {
      cycles += seen[start] ? 0 : 1;
      for (int i = start; !seen[i]; i = rows[i]) {
        seen[i] = true;
      }
    }
    return (rows.length - cycles) % 2 != 0;
  }

  private void unpivotColumns(Matrix x) {
    double[] row = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      int at = x.index(i, 0);
      System.arraycopy(x.data(), at, row, 0, row.length);
      for (int j = 0; j < row.length; j++) {
        x.data()[at + rows[j]] = row[j];
      }
    }
  }

  private void eliminate(int first, int count, Matrix room, CpuContext cpu) {
    Matrix a = factors.block(first, first, rows.length - first, count);
    if (count <= PANEL) {
      Matrix panel = room.block(0, 0, a.rows(), count);
      Entries.copy(a, panel);
      eliminatePanel(first, panel, cpu);
      Entries.copy(panel, a);
      return;
    }
    int half = Triangle.half(count);
    eliminate(first, half, room, cpu);
    Matrix right = a.block(0, half, half, count - half);
    Triangle.unitLower(a.block(0, 0, half, half)).solve(right, cpu);
    Products.subtract(a.from(half, half), a.block(half, 0, a.rows() - half, half), right, cpu);
    eliminate(first + half, count - half, room, cpu);
  }

  /** Crout's order, in which each column is written once. */
  private void eliminatePanel(int first, Matrix panel, CpuContext cpu) {
    for (int j = 0; j < panel.columns(); j++) {
      Matrix column = panel.below(j, j);
      Products.subtract(column, panel.block(j, 0, column.rows(), j), panel.block(0, j, j, 1), cpu);
      int pivot = j + largestIn(column);
      Entries.swapRows(panel, j, pivot);
      Entries.swapRows(factors, first + j, first + pivot);
      int row = rows[first + j];
      rows[first + j] = rows[first + pivot];
      rows[first + pivot] = row;
      if (!panel.get(j, j).isZero()) {
        Entries.divide(column.from(1, 0), panel.get(j, j));
      }
      int rest = panel.columns() - j - 1;
      Products.subtract(
          panel.block(j, j + 1, 1, rest),
          panel.block(j, 0, 1, j),
          panel.block(0, j + 1, j, rest),
          cpu);
    }
  }

  /** The first of the largest entries. NaN wins, so that it spreads and is not called singular. */
  private static int largestIn(Matrix column) {
    double[] data = column.data();
    int found = column.at();
    double largest = 0;
    for (int i = column.at(), end = i + column.rows(); i < end; i++) {
      double size =
          column.isComplex()
              ? Math.abs(data[i]) + Math.abs(data[i + column.imagShift()])
              : Math.abs(data[i]);
      if (!(size <= largest)) {
        largest = size;
        found = i;
        if (Double.isNaN(size)) {
          break;
        }
      }
    }
    return found - column.at();
  }
}
