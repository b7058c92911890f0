package dev.fuselage.internal.transform.algorithm;

import static dev.fuselage.internal.ops.linalg.MatrixCall.adjoint;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.ops.linalg.Systems;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.type.DType;

/**
 * Parts of the matrices of a batch, and solutions that refuse none of them: a derivative that does
 * not exist is NaN, and spoils no other matrix's.
 */
final class Matrices {
  static final Axes EACH = Axes.of(-2, -1).keepDims();

  private Matrices() {}

  static NdArray transposed(NdArray a) {
    return a.swapaxes(-1, -2);
  }

  static NdArray rows(NdArray a, long first, long end) {
    return AxisMoves.range(a, a.ndim() - 2, first, end);
  }

  static NdArray columns(NdArray a, long first, long end) {
    return AxisMoves.range(a, a.ndim() - 1, first, end);
  }

  static NdArray identity(NdArray like) {
    return Nd.eye(like.dtype(), like.shape(-2), like.shape(-1), 0);
  }

  static NdArray isDiagonal(NdArray like) {
    return Nd.eye(DType.BOOL, like.shape(-2), like.shape(-1), 0);
  }

  /** The diagonal of AB as a column, without the rest of the product. */
  static NdArray diagonalOfProduct(NdArray a, NdArray b) {
    return a.mul(transposed(b)).sum(Axes.of(-1).keepDims());
  }

  static NdArray traceOfProduct(NdArray a, NdArray b) {
    return a.mul(transposed(b)).sum(EACH);
  }

  /** The Hermitian matrix that an algorithm sees when it reads the lower triangle alone. */
  static NdArray fromLowerTriangle(NdArray a) {
    NdArray below = Nd.tril(a, -1);
    return Nd.where(isDiagonal(a), Linear.real(a), below.add(adjoint(below)));
  }

  /** At (i, j), the reciprocal of value j less value i, and zero on the diagonal. */
  static NdArray inverseGaps(NdArray column) {
    NdArray gaps = transposed(column).sub(column);
    return Nd.where(isDiagonal(gaps), 0, Nd.where(isDiagonal(gaps), 1, gaps).reciprocal());
  }

  /** The X of XU = B. */
  static NdArray overUpper(NdArray b, NdArray upper) {
    NdArray regular = Nd.where(isDiagonal(upper).logicalAnd(upper.equal(0)), Double.NaN, upper);
    return transposed(Systems.solveTriangular(transposed(regular), transposed(b), true));
  }
}
