package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import org.jspecify.annotations.Nullable;

/**
 * The determinant times the inverse. Where both come from one factorisation, their errors cancel
 * however close to singular the matrix is (Stewart, 1998).
 */
final class Adjugate {
  /** Between this and its reciprocal, a number has neither lost digits nor is about to overflow. */
  private static final double SMALLEST_SAFE = 0x1p-1000;

  private Adjugate() {}

  /** Of contiguous rows, which are overwritten; null if they hold NaN or infinity. */
  static @Nullable Matrix of(Matrix a, Scratch scratch, CpuContext cpu) {
    if (!Double.isFinite(Entries.largest(a))) {
      return null;
    }
    Matrix kept = scratch.byColumns(a.rows(), a.rows(), a.isComplex());
    Entries.copy(a, kept, cpu);
    Lu lu = Lu.of(a, cpu);
    Scalar determinant = lu.determinant().value();
    if (isSafe(determinant.size())) {
      Matrix inverse = lu.inverse(scratch, cpu);
      if (isSafe(Entries.largest(inverse))) {
        for (int i = 0; i < inverse.rows(); i++) {
          Entries.scale(inverse.row(i), determinant);
        }
        return inverse;
      }
    }
    return bySingularValues(kept, scratch, cpu);
  }

  /** That of USV* is det(U) det(V*) V adj(S) U*, where nothing is divided. */
  private static Matrix bySingularValues(Matrix a, Scratch scratch, CpuContext cpu) {
    int n = a.rows();
    double scale = Entries.bringIntoRange(a);
    Svd.Factors svd = new Svd(a, scratch, cpu).factors(n);
    Scalar phase =
        determinant(svd.u(), scratch, cpu).times(determinant(svd.v(), scratch, cpu).conjugate());
    for (int j = 0; j < n; j++) {
      Determinant others = new Determinant(false);
      for (int i = 0; i < n; i++) {
        others.multiply(i == j ? phase : Scalar.of(svd.values()[i] / scale));
      }
      Entries.scale(svd.v().columnAt(j), others.value());
    }
    Products.set(a, svd.v(), svd.u().adjoint(), cpu);
    return a;
  }

  private static Scalar determinant(Matrix a, Scratch scratch, CpuContext cpu) {
    Matrix rows = scratch.byRows(a.rows(), a.rows(), a.isComplex());
    Entries.copy(a, rows, cpu);
    return Lu.of(rows, cpu).determinant().value();
  }

  private static boolean isSafe(double size) {
    return size > SMALLEST_SAFE && size < 1 / SMALLEST_SAFE;
  }
}
