package dev.fuselage.internal.transform.algorithm;

import static dev.fuselage.internal.ops.linalg.MatrixCall.adjoint;
import static dev.fuselage.internal.transform.algorithm.Matrices.transposed;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.ops.linalg.Decompositions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The thin A = USV*. Only the vectors' tangents divide by the gaps between values.
 *
 * @param values a column
 */
record SingularFactors(NdArray u, NdArray values, NdArray v) implements Derivative {
  static SingularFactors of(NdArray a) {
    List<NdArray> svd = Decompositions.svd(a, false);
    return new SingularFactors(svd.get(0), Nd.expandDims(svd.get(1), -1), adjoint(svd.get(2)));
  }

  /** The tangents of the values, of U and of V*. */
  @Override
  public List<@Nullable NdArray> tangents(List<@Nullable NdArray> ofOperands) {
    NdArray da = Linear.only(ofOperands);
    if (isWide()) {
      List<NdArray> moves = ofAdjoint().ofTall(adjoint(da));
      return Linear.listOf(moves.get(0), moves.get(2), adjoint(moves.get(1)));
    }
    List<NdArray> moves = ofTall(da);
    return Linear.listOf(moves.get(0), moves.get(1), adjoint(moves.get(2)));
  }

  private boolean isWide() {
    return u.shape(-2) < v.shape(-2);
  }

  private SingularFactors ofAdjoint() {
    return new SingularFactors(v, values, u);
  }

  /** The tangents of the values, of U and of V. */
  private List<NdArray> ofTall(NdArray da) {
    long count = values.shape(-2);
    boolean isComplex = u.dtype().isComplex();
    NdArray moved = da.matmul(v);
    NdArray between = adjoint(u).matmul(moved);
    NdArray together = between.add(adjoint(between)).mul(Matrices.inverseGaps(values).mul(0.5));
    NdArray sums = values.add(transposed(values)).mul(2);
    // A real matrix has nothing on this diagonal, even where a value is zero.
    NdArray apart =
        between.sub(adjoint(between)).div(isComplex ? sums : sums.add(Matrices.identity(sums)));
    NdArray du = u.matmul(together.add(apart));
    NdArray dv = v.matmul(together.sub(apart));
    if (u.shape(-2) > count) {
      du = du.add(moved.sub(u.matmul(between)).div(transposed(values)));
    }
    if (isComplex) {
      NdArray spin = Eigenpairs.spinOfFirstRow(v, dv);
      du = du.add(u.mul(spin));
      dv = dv.add(v.mul(spin));
    }
    return List.of(ofValues(u, moved), du, dv);
  }

  /** From dA V. */
  static NdArray ofValues(NdArray u, NdArray moved) {
    return Linear.real(Matrices.diagonalOfProduct(adjoint(u), moved));
  }
}
