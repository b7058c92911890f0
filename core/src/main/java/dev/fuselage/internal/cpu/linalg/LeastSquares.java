package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;

/**
 * The shortest X that minimises AX - B. Only a matrix that lacks rank pays for singular vectors.
 *
 * @param residuals each column's sum of squares, which is right if the rank is A's width
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record LeastSquares(Matrix solution, double[] residuals, int rank, double[] singularValues) {

  /** For contiguous columns, which are overwritten. */
  static LeastSquares of(Matrix a, Matrix b, double cutoff, Scratch scratch, CpuContext cpu) {
    int n = a.columns();
    double[] residuals = new double[b.columns()];
    if (a.rows() < n) {
      Matrix adjoint = scratch.byColumns(n, a.rows(), a.isComplex());
      Entries.copy(a.adjoint(), adjoint, cpu);
      Svd.Factors svd = new Svd(adjoint, scratch, cpu).factors(a.rows());
      return bySvd(
          new Svd.Factors(svd.v(), svd.values(), svd.u()), b, cutoff, residuals, scratch, cpu);
    }
    Reflectors q = Qr.factorise(a, cpu);
    q.applyAdjoint(b, cpu);
    for (int j = 0; j < residuals.length; j++) {
      residuals[j] = Products.dot(b.below(n, j), b.below(n, j), cpu).re();
    }
    double[] values = new Svd(Qr.triangle(q, n, scratch), scratch, cpu).values();
    if (n > 0 && values[n - 1] <= cutoff * values[0]) {
      Svd.Factors svd = new Svd(Qr.triangle(q, n, scratch), scratch, cpu).factors(n);
      return bySvd(
          new Svd.Factors(svd.u(), values, svd.v()),
          b.rowRange(0, n),
          cutoff,
          residuals,
          scratch,
          cpu);
    }
    Matrix x = scratch.byRows(n, b.columns(), a.isComplex());
    Entries.copy(b.rowRange(0, n), x);
    Triangle.upper(a.rowRange(0, n)).solve(x, cpu);
    return new LeastSquares(x, residuals, n, values);
  }

  private static LeastSquares bySvd(
      Svd.Factors svd,
      Matrix b,
      double cutoff,
      double[] residuals,
      Scratch scratch,
      CpuContext cpu) {
    double[] values = svd.values();
    int rank = svd.rank(cutoff);
    Matrix weights = scratch.byColumns(rank, b.columns(), b.isComplex());
    Products.set(weights, svd.u().columnRange(0, rank).adjoint(), b, cpu);
    for (int i = 0; i < rank; i++) {
      Entries.divide(weights.row(i), Scalar.of(values[i]));
    }
    Matrix x = scratch.byColumns(svd.v().rows(), b.columns(), b.isComplex());
    Products.set(x, svd.v().columnRange(0, rank), weights, cpu);
    return new LeastSquares(x, residuals, rank, values);
  }
}
