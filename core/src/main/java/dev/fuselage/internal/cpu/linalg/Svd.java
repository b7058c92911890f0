package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A = QBP* with B real and upper bidiagonal, and from that the singular values and vectors of A,
 * which has no more columns than rows. A much taller matrix is first reduced to its R.
 */
final class Svd {
  private static final double TALL = 1.5;

  private final int rows;
  private final double[] diagonal;
  private final double[] above;
  private final @Nullable Reflectors tall;
  private final Reflectors q;

  /** P without its first row and column, which are the identity's. */
  private final Reflectors p;

  private final Scratch scratch;
  private final CpuContext cpu;

  /** The descending values, and the vectors as columns. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Factors(Matrix u, double[] values, Matrix v) {
    /** How many values exceed {@code cutoff} times the largest. */
    int rank(double cutoff) {
      return (int) Arrays.stream(values).filter(value -> value > cutoff * values[0]).count();
    }
  }

  /** Reduces contiguous columns, in place. */
  Svd(Matrix matrix, Scratch scratch, CpuContext cpu) {
    int n = matrix.columns();
    this.rows = matrix.rows();
    this.diagonal = new double[n];
    this.above = new double[Math.max(n - 1, 0)];
    this.tall = rows > TALL * n ? Qr.factorise(matrix, cpu) : null;
    this.q = Reflectors.in(tall == null ? matrix : Qr.triangle(tall, n, scratch));
    this.p = Reflectors.in(scratch.byColumns(above.length, above.length, matrix.isComplex()));
    this.scratch = scratch;
    this.cpu = cpu;
    DeferredUpdate update = new DeferredUpdate(q.vectors(), scratch, cpu);
    for (int j = 0; j < n; j++) {
      update.settleColumn(j, j);
      q.make(j, cpu);
      diagonal[j] = q.vectors().re(j, j);
      if (j + 1 < n) {
        reflectRest(j, update);
      }
    }
  }

  /** The singular values, descending. */
  double[] values() {
    BidiagonalIteration.run(diagonal, above, null, null);
    int[] order = descending();
    double[] values = new double[order.length];
    Arrays.setAll(values, j -> diagonal[order[j]]);
    return values;
  }

  /** With so many columns of U: as many as A has, or all. */
  Factors factors(int count) {
    int n = diagonal.length;
    boolean isComplex = q.vectors().isComplex();
    Matrix left = scratch.identity(n, n, false);
    Matrix right = scratch.identity(n, n, false);
    DivideAndConquer.bidiagonal(diagonal, above, left, right, cpu);
    int[] order = descending();
    Factors factors =
        new Factors(
            scratch.identity(rows, count, isComplex),
            new double[n],
            scratch.byColumns(n, n, isComplex));
    for (int j = 0; j < n; j++) {
      int from = order[j];
      factors.values[j] = diagonal[from];
      Entries.copy(left.columnAt(from), factors.u.block(0, j, n, 1));
      Entries.copy(right.columnAt(from), factors.v.columnAt(j));
    }
    q.apply(tall == null ? factors.u : factors.u.block(0, 0, n, n), cpu);
    if (tall != null) {
      tall.apply(factors.u, cpu);
    }
    p.apply(factors.v.from(n - above.length, 0), cpu);
    return factors;
  }

  private int[] descending() {
    double[] negated = diagonal.clone();
    Entries.scale(Matrix.column(negated), -1);
    return Merge.ascending(negated);
  }

  /** Reflects from the left, then makes row j's reflector, and reflects from the right. */
  private void reflectRest(int j, DeferredUpdate update) {
    int next = j + 1;
    update.reflectRows(q, j, j, next);
    update.readRow(j, next, p.vectors().below(j, j));
    p.make(j, cpu);
    above[j] = p.vectors().re(j, j);
    update.reflectColumns(p, j, next, next);
    if (update.isFull()) {
      update.settle(next, next);
    }
  }
}
