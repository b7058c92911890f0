package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;

/**
 * Changes to a matrix that are put off, so that a panel's worth of them is one product. The matrix
 * that is meant is A - LR*, and each change adds a column to L and to R.
 */
final class DeferredUpdate {
  private static final int MOST_CHANGES = 32;

  private final Matrix a;
  private final Matrix left;
  private final Matrix right;
  private final Matrix weights;
  private final CpuContext cpu;
  private int count;

  DeferredUpdate(Matrix a, Scratch scratch, CpuContext cpu) {
    int most = Math.min(MOST_CHANGES, 2 * a.columns());
    this.a = a;
    this.left = scratch.byColumns(a.rows(), most, a.isComplex());
    this.right = scratch.byColumns(a.columns(), most, a.isComplex());
    this.weights = scratch.byColumns(most, 1, a.isComplex());
    this.cpu = cpu;
  }

  /** Where the next change's column of L goes, from a row down. No later step reads above it. */
  Matrix nextLeft(int row) {
    return left.below(row, count);
  }

  Matrix nextRight(int row) {
    return right.below(row, count);
  }

  /** Counts the change that has been written. */
  void add() {
    count++;
  }

  boolean isFull() {
    return count == left.columns();
  }

  /** Brings a column of A up to date, from a row down. */
  void settleColumn(int row, int column) {
    Products.subtract(
        a.below(row, column), leftFrom(row), right.block(column, 0, 1, count).adjoint(), cpu);
  }

  /** Sets a column to the adjoint of a row as it is meant, from a column on. */
  void readRow(int row, int column, Matrix target) {
    Entries.copy(a.from(row, column).row(0).adjoint(), target);
    Products.subtract(target, rightFrom(column), left.block(row, 0, 1, count).adjoint(), cpu);
  }

  /** Turns y = Ax into the product that is meant, for the block from a row and a column. */
  void correct(Matrix y, int row, int column, Matrix x) {
    correct(y, leftFrom(row), rightFrom(column), x);
  }

  /** Multiplies the block from a row and a column, on its left, by a reflector's adjoint. */
  void reflectRows(Reflectors q, int reflector, int row, int column) {
    Matrix v = nextLeft(row);
    Matrix y = nextRight(column);
    q.copyVector(reflector, v);
    Products.set(y, a.from(row, column).adjoint(), v, cpu);
    correct(y, rightFrom(column), leftFrom(row), v);
    Entries.scale(y, q.factors()[reflector]);
    add();
  }

  /** Multiplies such a block by a reflector on its right. */
  void reflectColumns(Reflectors q, int reflector, int row, int column) {
    Matrix x = nextLeft(row);
    Matrix v = nextRight(column);
    q.copyVector(reflector, v);
    Products.set(x, a.from(row, column), v, cpu);
    correct(x, row, column, v);
    Entries.scale(x, q.factors()[reflector]);
    add();
  }

  /** Makes the changes to the block from a row and a column, and forgets them. */
  void settle(int row, int column) {
    Products.subtract(a.from(row, column), leftFrom(row), rightFrom(column).adjoint(), cpu);
    count = 0;
  }

  /** The same for the lower triangle from a place on the diagonal. */
  void settleLower(int first) {
    Products.subtractFromLower(
        a.from(first, first), leftFrom(first), rightFrom(first).adjoint(), cpu);
    count = 0;
  }

  private void correct(Matrix y, Matrix outer, Matrix inner, Matrix x) {
    Matrix used = weights.rowRange(0, count);
    Products.set(used, inner.adjoint(), x, cpu);
    Products.subtract(y, outer, used, cpu);
  }

  private Matrix leftFrom(int row) {
    return left.block(row, 0, left.rows() - row, count);
  }

  private Matrix rightFrom(int row) {
    return right.block(row, 0, right.rows() - row, count);
  }
}
