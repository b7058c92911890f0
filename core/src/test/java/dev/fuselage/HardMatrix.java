package dev.fuselage;

import dev.fuselage.type.DType;

/** Matrices that have caught factorisations out, after those of LAPACK's tests. */
enum HardMatrix {
  RANDOM,
  ZERO,
  IDENTITY,
  /** Singular values from 1 down to a rounding, in equal ratios. */
  GEOMETRIC,
  /** All singular values but one are a few roundings from 1. */
  CLUSTERED,
  /** Half of the singular values are zero. */
  DEFICIENT,
  RANK_ONE,
  /** Rows and columns that shrink by thirty orders of magnitude. */
  GRADED,
  GRADED_UPWARDS,
  HUGE,
  TINY,
  /** Tridiagonal, with pairs of eigenvalues that agree to many digits. */
  WILKINSON,
  /** Copies of that, joined by entries near a rounding's root. */
  GLUED,
  /** Ones on the diagonal and above it: one defective eigenvalue. */
  JORDAN,
  /** A cyclic permutation, on which the ordinary shifts make no progress. */
  CYCLE,
  /** Mostly zeros, and the rest of any size. */
  SPARSE;

  NdArray of(DType dtype, long rows, long columns) {
    Rng random = Nd.defaultRng(ordinal() + 31 * rows + 997 * columns);
    boolean isSingle = dtype.realType() == DType.FLOAT32;
    long order = Math.min(rows, columns);
    NdArray steps = Nd.linspace(0, 1, order);
    NdArray down = Nd.linspace(0, 1, rows).reshape(-1, 1);
    NdArray across = Nd.linspace(0, 1, columns);
    NdArray dense = dense(random, dtype, rows, columns);
    NdArray band = band(rows, columns, 1).add(band(rows, columns, -1));
    NdArray matrix =
        switch (this) {
          case RANDOM -> dense;
          case ZERO -> Nd.zeros(rows, columns);
          case IDENTITY -> band(rows, columns, 0);
          case GEOMETRIC -> withSingularValues(Nd.power(1e-16, steps), dense, random);
          case CLUSTERED ->
              withSingularValues(
                  Nd.where(steps.equal(0), 1e-8, steps.mul(1e-14).add(1)), dense, random);
          case DEFICIENT ->
              withSingularValues(Nd.where(steps.less(0.5), steps.add(1), 0), dense, random);
          case RANK_ONE -> Nd.ones(rows, columns);
          case GRADED -> dense.mul(Nd.power(1e-15, down.add(across)));
          case GRADED_UPWARDS -> dense.mul(Nd.power(1e15, down.add(across).sub(2)));
          case HUGE -> dense.mul(isSingle ? 1e30 : 1e300);
          case TINY -> dense.mul(isSingle ? 1e-30 : 1e-290);
          case WILKINSON -> band.add(band(rows, columns, 0).mul(down.sub(0.5).abs().mul(rows - 1)));
          case GLUED -> {
            NdArray place = Nd.arange(rows).mod(11).reshape(-1, 1);
            yield band.mul(Nd.where(place.equal(0), 1e-8, 1.0))
                .add(band(rows, columns, 0).mul(place.sub(5).abs()));
          }
          case JORDAN -> band(rows, columns, 0).add(band(rows, columns, 1));
          case CYCLE -> Nd.roll(band(rows, columns, 0), 1, 0);
          case SPARSE ->
              Nd.where(
                  random.random(rows, columns).less(2.0 / order),
                  dense.mul(Nd.power(1e-25, random.random(rows, columns))),
                  0);
        };
    return matrix.astype(dtype).eval();
  }

  private static NdArray band(long rows, long columns, long offset) {
    return Nd.eye(DType.FLOAT64, rows, columns, offset);
  }

  private static NdArray dense(Rng random, DType dtype, long rows, long columns) {
    return dtype.isComplex()
        ? random.normal(0, 1, rows, columns, 2).view(DType.COMPLEX128).squeeze(-1)
        : random.normal(0, 1, rows, columns);
  }

  /** A square one is Hermitian too, so that its eigenvalues are as hard. */
  private static NdArray withSingularValues(NdArray values, NdArray like, Rng random) {
    NdArray left = Linalg.qr(dense(random, like.dtype(), like.shape(0), values.size())).q();
    NdArray right =
        like.shape(0) == like.shape(1)
            ? left
            : Linalg.qr(dense(random, like.dtype(), like.shape(1), values.size())).q();
    return left.mul(values).matmul(right.conj().transpose());
  }
}
