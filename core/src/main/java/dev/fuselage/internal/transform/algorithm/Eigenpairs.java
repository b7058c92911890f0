package dev.fuselage.internal.transform.algorithm;

import static dev.fuselage.internal.ops.linalg.MatrixCall.adjoint;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.ops.linalg.Decompositions;
import dev.fuselage.internal.ops.linalg.MatrixCall;
import dev.fuselage.internal.ops.linalg.Systems;
import dev.fuselage.internal.ops.order.Sorting;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import java.util.List;

/** Eigenvalues and their vectors. Only the vectors' tangents divide by the gaps between values. */
final class Eigenpairs {
  /** The slope of a line on which no spectrum's symmetry makes two values fall together. */
  private static final double SLANT = 0.6180339887498949;

  private Eigenpairs() {}

  /** From a column of values, and the vectors. */
  static Derivative hermitian(NdArray values, NdArray vectors) {
    return tangents -> {
      NdArray moved = Matrices.fromLowerTriangle(Linear.only(tangents)).matmul(vectors);
      NdArray turned =
          vectors.matmul(adjoint(vectors).matmul(moved).mul(Matrices.inverseGaps(values)));
      return Linear.listOf(
          Linear.real(Matrices.diagonalOfProduct(adjoint(vectors), moved)),
          vectors.dtype().isComplex()
              ? turned.add(vectors.mul(spinOfFirstRow(vectors, turned)))
              : turned);
    };
  }

  /**
   * The vectors for a column of values that were computed alone. Computing both rounds otherwise,
   * and so may find them in another order.
   */
  static NdArray vectorsFor(NdArray a, NdArray values) {
    List<NdArray> both = Decompositions.eigen(a, true);
    NdArray columns = Orderings.positionsIn(onALine(both.get(0)), onALine(values.squeeze(-1)));
    return Sorting.pick(both.get(1), Nd.expandDims(columns, -2).broadcastTo(a.shape()), -1);
  }

  private static NdArray onALine(NdArray values) {
    NdArray wide = Casts.to(values, DType.COMPLEX128);
    return wide.imag().mul(SLANT).add(wide.real());
  }

  /** Each vector keeps a length of 1, and its largest entry real. */
  static Derivative general(NdArray values, NdArray vectors) {
    return tangents -> {
      NdArray inverse = Systems.inverseOrNaN(vectors);
      NdArray moved = Casts.to(Linear.only(tangents), vectors.dtype()).matmul(vectors);
      NdArray turned = vectors.matmul(inverse.matmul(moved).mul(Matrices.inverseGaps(values)));
      NdArray growth = Matrices.diagonalOfProduct(adjoint(vectors), turned).real();
      NdArray largest = Nd.expandDims(vectors.real().abs().argmax(-2), -2);
      NdArray angle =
          Sorting.pick(turned.imag(), largest, -2).div(Sorting.pick(vectors.real(), largest, -2));
      return Linear.listOf(
          Matrices.diagonalOfProduct(inverse, moved),
          turned.sub(vectors.mul(Linear.timesI(angle).add(Matrices.transposed(growth)))));
    };
  }

  /**
   * The rate, for each complex vector, of the change of phase that keeps its first entry real, as
   * the reduction to a real band does. Where that entry is next to nothing the phase jumps about,
   * and following it would only drown in rounding errors what does not depend on it.
   */
  static NdArray spinOfFirstRow(NdArray vectors, NdArray tangent) {
    NdArray first = Matrices.rows(vectors, 0, 1).real();
    NdArray isFaint = first.abs().less(Math.sqrt(MatrixCall.epsilon(first.dtype())));
    NdArray weight = Nd.where(isFaint, 0, Nd.where(isFaint, 1, first).reciprocal().neg());
    return Linear.timesI(Matrices.rows(tangent, 0, 1).imag().mul(weight));
  }
}
