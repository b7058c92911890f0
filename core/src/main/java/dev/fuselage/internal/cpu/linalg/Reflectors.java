package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;

/**
 * A unitary Q, as the product of Householder reflectors I - tau vv*. Column j of {@code vectors}
 * holds v below row j, where v is 1. Columns are contiguous.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Reflectors(Matrix vectors, Scalar[] factors) {
  /** Fewer reflectors or columns than this do not repay making a block. */
  static final int FEW = 8;

  /** Room for a reflector in each column, as far as there are rows. */
  static Reflectors in(Matrix vectors) {
    return new Reflectors(vectors, new Scalar[Math.min(vectors.rows(), vectors.columns())]);
  }

  /** How many reflectors make a block, for so many columns to reflect. */
  static int blockFor(int columns) {
    return columns <= 64 ? FEW : columns <= 400 ? 24 : 48;
  }

  /**
   * Makes reflector j from what its column holds from row j down. Its adjoint takes that to a real
   * number and zeros, and the number is left in row j.
   */
  void make(int j, CpuContext cpu) {
    Matrix x = vectors.below(j, j);
    Matrix tail = x.from(1, 0);
    Scalar head = x.get(0, 0);
    double rest = Entries.length(tail, cpu);
    if (rest == 0 && head.im() == 0) {
      factors[j] = Scalar.ZERO;
      return;
    }
    double image = -Math.copySign(Scalar.hypot(head.abs(), rest), head.re());
    if (Math.abs(image) < 0x1p-900 || (Math.abs(image) > 0x1p1000 && Double.isFinite(image))) {
      double scale = Math.abs(image) < 1 ? 0x1p300 : 0x1p-300;
      Entries.scale(x, scale);
      make(j, cpu);
      x.set(0, 0, x.re(0, 0) / scale);
      return;
    }
    factors[j] = new Scalar((image - head.re()) / image, head.im() == 0 ? 0 : -head.im() / image);
    Entries.scale(tail, Scalar.ONE.over(head.minus(Scalar.of(image))));
    x.set(0, 0, image);
  }

  /** Copies v, from its 1 down. */
  void copyVector(int j, Matrix target) {
    Entries.copy(vectors.below(j, j), target);
    target.set(0, 0, 1);
  }

  /** C = QC. */
  void apply(Matrix c, CpuContext cpu) {
    applyLastFirst(c, false, cpu);
  }

  /** The first columns of Q. */
  Matrix columns(int count, Scratch scratch, CpuContext cpu) {
    Matrix q = scratch.identity(vectors.rows(), count, vectors.isComplex());
    formIn(q, cpu);
    return q;
  }

  /** Turns the first columns of the identity into those of Q. */
  void formIn(Matrix identity, CpuContext cpu) {
    applyLastFirst(identity, true, cpu);
  }

  /** C = Q*C. */
  void applyAdjoint(Matrix c, CpuContext cpu) {
    int block = blockFor(c.columns());
    for (int first = 0; first < factors.length; first += block) {
      applyBlock(first, Math.min(block, factors.length - first), c.from(first, 0), true, cpu);
    }
  }

  /** Applies some reflectors, or their adjoint, to the rows that they touch. */
  void applyBlock(int first, int count, Matrix c, boolean adjoint, CpuContext cpu) {
    if (c.columns() == 0) {
      return;
    }
    try (Scratch scratch = new Scratch()) {
      if (count < FEW || c.columns() < FEW) {
        Matrix weights = scratch.byRows(1, c.columns(), c.isComplex());
        for (int i = 0; i < count; i++) {
          int j = adjoint ? i : count - 1 - i;
          applyOne(first + j, c.from(j, 0), adjoint, weights, cpu);
        }
        return;
      }
      Matrix v = scratch.byColumns(c.rows(), count, vectors.isComplex());
      Entries.copy(vectors.block(first, first, c.rows(), count), v);
      Entries.keepUpper(v.rowRange(0, count).transposed());
      Entries.clear(v.diagonal());
      Entries.fill(v.diagonal().real(), 1);
      Matrix t = triangle(v, first, scratch, cpu);
      Matrix projections = scratch.byColumns(count, c.columns(), c.isComplex());
      Matrix weights = scratch.byColumns(count, c.columns(), c.isComplex());
      Products.set(projections, v.adjoint(), c, cpu);
      Products.set(weights, adjoint ? t.adjoint() : t, projections, cpu);
      Products.subtract(c, v, weights, cpu);
    }
  }

  /** The identity's columns to the left of a reflector are still zero in its rows. */
  private void applyLastFirst(Matrix c, boolean isIdentity, CpuContext cpu) {
    int block = blockFor(c.columns());
    for (int first = Math.floorDiv(factors.length - 1, block) * block; first >= 0; first -= block) {
      applyBlock(
          first,
          Math.min(block, factors.length - first),
          c.from(first, isIdentity ? first : 0),
          false,
          cpu);
    }
  }

  private void applyOne(int j, Matrix c, boolean adjoint, Matrix weights, CpuContext cpu) {
    if (factors[j].isZero()) {
      return;
    }
    Matrix tail = vectors.below(j + 1, j);
    Matrix rest = c.from(1, 0);
    Entries.copy(c.row(0), weights);
    Products.add(weights, tail.adjoint(), rest, cpu);
    Entries.scale(weights, adjoint ? factors[j].conjugate() : factors[j]);
    for (int column = 0; column < c.columns(); column++) {
      c.set(0, column, c.get(0, column).minus(weights.get(0, column)));
    }
    Products.subtract(rest, tail, weights, cpu);
  }

  /** The upper triangle T with which the block is I - VTV* (Schreiber and Van Loan, 1989). */
  private Matrix triangle(Matrix v, int first, Scratch scratch, CpuContext cpu) {
    int count = v.columns();
    Matrix angles = scratch.byColumns(count, count, v.isComplex());
    Products.set(angles, v.adjoint(), v, cpu);
    Matrix t = scratch.zeros(count, count, v.isComplex());
    for (int j = 0; j < count; j++) {
      Matrix above = t.block(0, j, j, 1);
      Products.subtract(above, t.block(0, 0, j, j), angles.block(0, j, j, 1), cpu);
      Entries.scale(above, factors[first + j]);
      t.set(j, j, factors[first + j]);
    }
    return t;
  }
}
