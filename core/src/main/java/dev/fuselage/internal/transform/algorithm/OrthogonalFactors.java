package dev.fuselage.internal.transform.algorithm;

import static dev.fuselage.internal.ops.linalg.MatrixCall.adjoint;
import static dev.fuselage.internal.transform.algorithm.Matrices.columns;
import static dev.fuselage.internal.transform.algorithm.Matrices.rows;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.ops.linalg.Systems;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A = QR, where R has a real diagonal and Q is made of Householder reflectors. */
record OrthogonalFactors(NdArray q, NdArray r) implements Derivative {
  /** The tangents of R and of Q. */
  @Override
  public List<@Nullable NdArray> tangents(List<@Nullable NdArray> ofOperands) {
    NdArray da = Linear.only(ofOperands);
    long width = da.shape(-1);
    long count = Math.min(da.shape(-2), width);
    NdArray thin = columns(q, 0, count);
    NdArray triangle = rows(columns(r, 0, count), 0, count);
    NdArray divided = Matrices.overUpper(columns(da, 0, count), triangle);
    // Q* dA / R is a skew matrix, which turns Q, and an upper one, which stretches R.
    NdArray both = adjoint(thin).matmul(divided);
    NdArray upper =
        Nd.where(Matrices.isDiagonal(both), Linear.real(both), Nd.triu(both.add(adjoint(both))));
    NdArray dq = divided.sub(thin.matmul(upper));
    NdArray dr = upper.matmul(triangle);
    if (width > count) {
      NdArray rest = columns(da, count, width).sub(dq.matmul(columns(r, count, width)));
      dr = Nd.concatenate(List.of(dr, adjoint(q).matmul(rest)), -1);
    } else if (q.shape(-1) > count) {
      dr = Nd.concatenate(List.of(dr, Linear.zerosLike(rows(r, count, r.shape(-2)))), -2);
      dq = Nd.concatenate(List.of(dq, ofFurtherColumns(thin, dq)), -1);
    }
    return Linear.listOf(dr, dq);
  }

  /**
   * Q - I has only the rank of the reflectors, so its further columns are its first ones times some
   * Z, which orthogonality fixes.
   */
  private static NdArray ofFurtherColumns(NdArray thin, NdArray tangent) {
    long count = thin.shape(-1);
    long height = thin.shape(-2);
    NdArray first = thin.sub(Matrices.identity(thin));
    NdArray inverse = Systems.inverseOrNaN(adjoint(rows(first, 0, count)));
    NdArray z = inverse.matmul(adjoint(rows(thin, count, height)));
    NdArray dz =
        inverse.matmul(
            adjoint(rows(tangent, count, height)).sub(adjoint(rows(tangent, 0, count)).matmul(z)));
    return tangent.matmul(z).add(first.matmul(dz));
  }
}
