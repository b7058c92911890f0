package dev.fuselage.internal.transform.algorithm;

import static dev.fuselage.internal.ops.linalg.MatrixCall.adjoint;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.ops.linalg.Systems;
import dev.fuselage.internal.ops.order.Sorting;
import dev.fuselage.type.DType;

/** Factorisations into triangles. A product of lower or of upper triangles is one again. */
final class Triangles {
  private Triangles() {}

  /** From dA = dL L* + L dL*. */
  static Derivative cholesky(NdArray lower) {
    return tangents -> {
      NdArray half =
          Systems.solveTriangular(lower, Matrices.fromLowerTriangle(Linear.only(tangents)), true);
      NdArray both = Systems.solveTriangular(lower, adjoint(half), true);
      return Linear.listOf(
          lower.matmul(Nd.where(Matrices.isDiagonal(both), both.mul(0.5), Nd.tril(both, -1))));
    };
  }

  /** From P dA = dL U + L dU. The order of the rows stays as it is. */
  static Derivative lu(NdArray factors, NdArray rows) {
    return tangents -> {
      NdArray lower = unitLower(factors);
      // The last pivot cancels, so a matrix whose rank is one short still has a derivative.
      long order = factors.shape(-1);
      NdArray isLast = Forms.positions(order, order).equal(order * order - 1);
      NdArray upper = Nd.where(isLast, 1, Nd.triu(factors));
      NdArray both =
          Matrices.overUpper(
              Systems.solveTriangular(lower, reordered(Linear.only(tangents), rows), true), upper);
      return Linear.listOf(lower.matmul(Nd.tril(both, -1)).add(Nd.triu(both).matmul(upper)), null);
    };
  }

  /** From LUX = PB. */
  static Derivative luSolution(NdArray factors, NdArray rows, NdArray x) {
    return tangents -> {
      NdArray ofFactors = tangents.get(0);
      if (ofFactors == null && tangents.get(1) == null) {
        return Linear.listOf((NdArray) null);
      }
      NdArray right =
          Linear.sum(
              Linear.map(tangents.get(1), db -> reordered(db, rows)),
              Linear.map(ofFactors, d -> Nd.tril(d, -1).matmul(Nd.triu(factors).matmul(x)).neg()));
      NdArray half =
          Linear.sum(
              Systems.solveTriangular(unitLower(factors), right, true),
              Linear.map(ofFactors, d -> Nd.triu(d).matmul(x).neg()));
      return Linear.listOf(Systems.solveTriangular(factors, half, false));
    };
  }

  private static NdArray unitLower(NdArray factors) {
    return Nd.tril(factors, -1).add(Matrices.identity(factors));
  }

  private static NdArray reordered(NdArray matrices, NdArray rows) {
    return Sorting.pick(matrices, rows.astype(DType.INT64).broadcastTo(matrices.shape()), -2);
  }
}
