package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import java.util.Arrays;

/**
 * The vectors of a real tridiagonal or bidiagonal matrix, from those of its halves (Cuppen, 1981;
 * Gu and Eisenstat, 1995). Most of the work is then products. Each basis starts as the identity,
 * and the values are left in the diagonal, in no order.
 */
final class DivideAndConquer {
  private static final int UNSPLIT = 16;

  /** The work for each entry of a basis, in multiply-adds of a product. */
  private static final double ENTRY_WORK = 200;

  private DivideAndConquer() {}

  static void tridiagonal(double[] diagonal, double[] beside, Matrix basis, CpuContext cpu) {
    int n = diagonal.length;
    if (n <= UNSPLIT) {
      TridiagonalIteration.run(diagonal, beside, basis);
      return;
    }
    int half = n / 2;
    double link = beside[half - 1];
    diagonal[half - 1] -= Math.abs(link);
    diagonal[half] -= Math.abs(link);
    Shares.forEach(
        2,
        ENTRY_WORK * n * n,
        cpu,
        part -> {
          int first = part == 0 ? 0 : half;
          int count = part == 0 ? half : n - half;
          double[] values = Arrays.copyOfRange(diagonal, first, first + count);
          tridiagonal(
              values,
              Arrays.copyOfRange(beside, first, first + count - 1),
              basis.block(first, first, count, count),
              Shares.within(2, cpu));
          System.arraycopy(values, 0, diagonal, first, count);
        });
    double root = Math.sqrt(Math.abs(link));
    double[] z = new double[n];
    Arrays.setAll(
        z,
        j ->
            j < half
                ? root * basis.re(half - 1, j)
                : Math.copySign(root, link) * basis.re(half, j));
    Merge.eigenvalues(diagonal, z, half, basis, cpu);
  }

  /** The matrix, and so {@code v}, may have one column more than it has rows. */
  static void bidiagonal(double[] diagonal, double[] above, Matrix u, Matrix v, CpuContext cpu) {
    int n = diagonal.length;
    if (n <= UNSPLIT) {
      BidiagonalIteration.run(diagonal, above, u, v);
      return;
    }
    int middle = n / 2;
    Shares.forEach(
        2,
        ENTRY_WORK * n * n,
        cpu,
        part -> {
          int first = part == 0 ? 0 : middle + 1;
          int rows = part == 0 ? middle : n - first;
          int columns = part == 0 ? middle + 1 : v.columns() - first;
          double[] values = Arrays.copyOfRange(diagonal, first, first + rows);
          bidiagonal(
              values,
              Arrays.copyOfRange(above, first, first + columns - 1),
              u.block(first, first, rows, rows),
              v.block(first, first, columns, columns),
              Shares.within(2, cpu));
          System.arraycopy(values, 0, diagonal, first, rows);
        });
    double[] z = new double[n];
    Arrays.setAll(
        z,
        j ->
            j <= middle ? diagonal[middle] * v.re(middle, j) : above[middle] * v.re(middle + 1, j));
    diagonal[middle] = 0;
    if (v.columns() > n) { // each half has a null vector, and one mixture of them stays so
      Rotation rotation = Rotation.of(z[middle], above[middle] * v.re(middle + 1, n));
      rotation.apply(v, middle, n);
      z[middle] = rotation.length();
    }
    Merge.singularValues(diagonal, z, middle + 1, u, v, cpu);
  }
}
