package dev.fuselage.internal.transform.algorithm;

import static dev.fuselage.internal.ops.linalg.MatrixCall.adjoint;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.ops.linalg.Decompositions;
import dev.fuselage.internal.ops.linalg.Systems;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.ops.shape.Diagonals;
import java.util.List;

/** Jacobi's formula, in forms that hold at singular matrices where the derivative exists. */
final class Determinants {
  private Determinants() {}

  static Derivative determinant(NdArray a) {
    return tangents -> Linear.listOf(Matrices.traceOfProduct(adjugateOf(a), Linear.only(tangents)));
  }

  /** The logarithm of a complex determinant has the angle of its sign as its imaginary part. */
  static Derivative logarithm(NdArray a, NdArray sign) {
    return tangents -> {
      NdArray inverse = Systems.inverseOrNaN(a);
      NdArray trace = Matrices.traceOfProduct(inverse, Linear.only(tangents));
      return a.dtype().isComplex()
          ? Linear.listOf(sign.mul(Linear.timesI(trace.imag())), trace.real())
          : Linear.listOf(null, trace);
    };
  }

  /**
   * Between the singular vectors the matrix is diagonal, and each cofactor moves by a product of
   * all the values but two. Nothing is divided, so any rank will do.
   */
  static Derivative adjugate(NdArray a) {
    return tangents -> {
      NdArray isFinite = a.isfinite().all(Matrices.EACH);
      List<NdArray> svd = Decompositions.svd(Nd.where(isFinite, a, 0), false);
      NdArray left = adjoint(svd.get(0));
      NdArray right = adjoint(svd.get(2));
      NdArray phase = Nd.expandDims(Systems.determinant(svd.get(0).matmul(svd.get(2))), -2, -1);
      NdArray products = productsOfOthers(svd.get(1)).mul(Nd.where(isFinite, phase, Double.NaN));
      NdArray moved = left.matmul(Linear.only(tangents)).matmul(right);
      NdArray diagonal = Nd.expandDims(Diagonals.view(moved, 0, -2, -1), -1);
      NdArray cofactors =
          Nd.where(Matrices.isDiagonal(a), products.matmul(diagonal), moved.mul(products).neg());
      return Linear.listOf(right.matmul(cofactors).matmul(left));
    };
  }

  /** Cofactors of up to two rows are written out, and so fuse with what surrounds them. */
  private static NdArray adjugateOf(NdArray a) {
    long order = a.shape(-1);
    if (order <= 1) {
      return Nd.ones(a.dtype()).broadcastTo(a.shape());
    }
    if (order == 2) {
      NdArray opposite = Matrices.transposed(AxisMoves.flip(a, Axes.of(-2, -1)));
      return Nd.where(Matrices.isDiagonal(a), opposite, opposite.neg());
    }
    if (order == 3) {
      return Matrices.transposed(
          ahead(a, 1, 1).mul(ahead(a, 2, 2)).sub(ahead(a, 1, 2).mul(ahead(a, 2, 1))));
    }
    return Systems.adjugate(a);
  }

  private static NdArray ahead(NdArray a, int rows, int columns) {
    return Nd.roll(Nd.roll(a, -rows, -2), -columns, -1);
  }

  /** At (i, j), the product of all values but those two, and zero on the diagonal. */
  private static NdArray productsOfOthers(NdArray values) {
    long count = values.shape(-1);
    NdArray factor = Forms.positions(count);
    NdArray isLeftOut =
        factor
            .equal(Forms.positions(count, 1, 1))
            .logicalOr(factor.equal(Forms.positions(count, 1)));
    NdArray products = Nd.where(isLeftOut, 1, Nd.expandDims(values, -3, -2)).prod(-1);
    return Nd.where(Matrices.isDiagonal(products), 0, products);
  }
}
