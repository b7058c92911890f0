package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import java.util.Arrays;

/** A = QTQ* with T real and tridiagonal, and from that the eigenvalues and vectors of A. */
final class HermitianEigen {
  private final double[] diagonal;
  private final double[] beside;

  /** Q without its first row and column, which are the identity's. */
  private final Reflectors q;

  private final CpuContext cpu;

  /** Reduces the lower triangle of contiguous columns, in place. It is not empty. */
  HermitianEigen(Matrix a, Scratch scratch, CpuContext cpu) {
    int n = a.rows();
    this.diagonal = new double[n];
    this.beside = new double[n - 1];
    this.q = Reflectors.in(a.from(1, 0));
    this.cpu = cpu;
    DeferredUpdate update = new DeferredUpdate(a, scratch, cpu);
    HermitianProduct product = new HermitianProduct(n, a.isComplex(), scratch, cpu);
    for (int j = 0; j < n; j++) {
      update.settleColumn(j, j);
      diagonal[j] = a.re(j, j);
      if (j + 1 < n) {
        q.make(j, cpu);
        beside[j] = a.re(j + 1, j);
        reflectRest(j, a.from(j + 1, j + 1), update, product);
      }
    }
  }

  /** The eigenvalues, ascending. */
  double[] values() {
    TridiagonalIteration.run(diagonal, beside, null);
    Arrays.sort(diagonal);
    return diagonal;
  }

  /** The same, after setting the contiguous columns of {@code vectors}. */
  double[] valuesAnd(Matrix vectors, Scratch scratch) {
    Matrix basis = scratch.identity(diagonal.length, diagonal.length, false);
    DivideAndConquer.tridiagonal(diagonal, beside, basis, cpu);
    int[] order = Merge.ascending(diagonal);
    double[] values = new double[order.length];
    for (int j = 0; j < order.length; j++) {
      values[j] = diagonal[order[j]];
      Entries.copy(basis.columnAt(order[j]), vectors.columnAt(j));
    }
    q.apply(vectors.from(1, 0), cpu);
    return values;
  }

  /** Reflecting from both sides subtracts vw* + wv*. */
  private void reflectRest(int j, Matrix rest, DeferredUpdate update, HermitianProduct product) {
    int next = j + 1;
    Scalar factor = q.factors()[j];
    if (factor.isZero()) {
      return;
    }
    Matrix v = update.nextLeft(next);
    Matrix w = update.nextRight(next);
    q.copyVector(j, v);
    product.set(w, rest, v);
    update.correct(w, next, next, v);
    Entries.scale(w, factor);
    Products.addMultiple(w, factor.times(Products.dot(w, v, cpu)).times(-0.5), v, cpu);
    update.add();
    Entries.copy(w, update.nextLeft(next));
    Entries.copy(v, update.nextRight(next));
    update.add();
    if (update.isFull()) {
      update.settleLower(next);
    }
  }
}
