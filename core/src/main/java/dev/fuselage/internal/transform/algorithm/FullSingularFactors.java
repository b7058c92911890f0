package dev.fuselage.internal.transform.algorithm;

import static dev.fuselage.internal.ops.linalg.MatrixCall.adjoint;
import static dev.fuselage.internal.transform.algorithm.Matrices.columns;
import static dev.fuselage.internal.transform.algorithm.Matrices.transposed;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.NotDifferentiableException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A = USV*, where the longer side may have further vectors that belong to no value. A single real
 * one is fixed but for its sign. More are any basis of their space, and have no derivative.
 */
record FullSingularFactors(
    NdArray u, NdArray values, NdArray vh, FactorisationDerivatives.Needs needs)
    implements Derivative {
  @Override
  public List<@Nullable NdArray> tangents(List<@Nullable NdArray> ofOperands) {
    long count = values.shape(-2);
    long ofU = u.shape(-1);
    long ofV = vh.shape(-2);
    List<@Nullable NdArray> thin =
        new SingularFactors(columns(u, 0, count), values, adjoint(Matrices.rows(vh, 0, count)))
            .tangents(ofOperands);
    return Linear.listOf(
        thin.get(0),
        Linear.map(thin.get(1), du -> extended(du, u, "u", needs.areAmongFirst(1, count, ofU))),
        Linear.map(
            thin.get(2),
            dvh ->
                transposed(
                    extended(
                        transposed(dvh),
                        transposed(vh),
                        "vh",
                        needs.areAmongFirst(2, count * ofV, ofV * ofV)))));
  }

  /** The tangent of all the columns, from that of the first ones. */
  private NdArray extended(NdArray tangent, NdArray vectors, String name, boolean isRestUnread) {
    long count = tangent.shape(-1);
    NdArray further = columns(vectors, count, vectors.shape(-1));
    if (further.size() == 0) {
      return tangent;
    }
    if (isRestUnread) {
      return Nd.concatenate(List.of(tangent, Linear.zerosLike(further)), -1);
    }
    if (further.shape(-1) > 1 || further.dtype().isComplex()) {
      throw new NotDifferentiableException(
          ("the full svd of a %d x %d matrix has no derivative in %s, whose further vectors may be"
                  + " any basis; use thinSvd, which is full_matrices=False in a script")
              .formatted(u.shape(-2), vh.shape(-1), name));
    }
    NdArray following = columns(vectors, 0, count).matmul(adjoint(tangent).matmul(further)).neg();
    return Nd.concatenate(List.of(tangent, following), -1);
  }
}
