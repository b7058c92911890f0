package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;

/** A = LL*, recursive in the columns, which are contiguous. */
final class Cholesky {
  private static final int PANEL = 16;

  private Cholesky() {}

  /** Replaces the lower triangle of a matrix by L. What lies above it becomes anything. */
  static Matrix factorise(Matrix a, CpuContext cpu) {
    factorise(a, 0, cpu);
    return a;
  }

  /** The columns from {@code first}, from their diagonal down. */
  private static void factorise(Matrix a, int first, CpuContext cpu) {
    if (a.columns() > PANEL) {
      int half = Triangle.half(a.columns());
      factorise(a.columnRange(0, half), first, cpu);
      Matrix rest = a.from(half, half);
      Matrix done = a.block(half, 0, rest.rows(), half);
      Products.subtractFromLower(rest, done, done.rowRange(0, rest.columns()).adjoint(), cpu);
      factorise(rest, first + half, cpu);
      return;
    }
    for (int j = 0; j < a.columns(); j++) {
      Matrix column = a.below(j, j);
      Products.subtract(
          column, a.block(j, 0, column.rows(), j), a.block(j, 0, 1, j).adjoint(), cpu);
      if (a.re(j, j) <= 0) {
        throw Unsolvable.indefinite(first + j);
      }
      double root = Math.sqrt(a.re(j, j));
      Entries.scale(column, 1 / root);
      a.set(j, j, root);
    }
  }
}
