package dev.fuselage.internal.ops.linalg;

import static dev.fuselage.internal.ops.linalg.MatrixCall.matrices;
import static dev.fuselage.internal.ops.linalg.MatrixCall.square;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.LinalgException;
import dev.fuselage.internal.graph.Factorisation.Kind;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;

/** The decompositions into unitary matrices and eigenvectors. Results come in NumPy's order. */
public final class Decompositions {
  private Decompositions() {}

  public static List<NdArray> qr(NdArray a, boolean isComplete) {
    long inner = isComplete ? matrices(a).shape(-2) : shorterSide(a);
    return new MatrixCall(a)
        .result(inner, a.shape(-1))
        .result(a.shape(-2), inner)
        .compute(Kind.QR)
        .reversed();
  }

  public static NdArray triangleOfQr(NdArray a) {
    return new MatrixCall(a).result(shorterSide(a), a.shape(-1)).compute(Kind.QR).getFirst();
  }

  /** The reflectors, transposed as LAPACK's memory is, and their factors. */
  public static List<NdArray> rawQr(NdArray a) {
    List<NdArray> raw =
        new MatrixCall(a)
            .result(a.shape(-2), a.shape(-1))
            .result(shorterSide(a), 1)
            .compute(Kind.RAW_QR);
    return List.of(raw.getFirst().swapaxes(-1, -2), raw.getLast().squeeze(-1));
  }

  public static List<NdArray> hermitianEigen(NdArray a, boolean readsLower, boolean withVectors) {
    long order = square(a).shape(-1);
    MatrixCall call = new MatrixCall(readsLower ? a : MatrixCall.adjoint(a)).realResult(order);
    return withValuesFirst(
        (withVectors ? call.result(order, order) : call).compute(Kind.HERMITIAN_EIGEN));
  }

  public static List<NdArray> eigen(NdArray a, boolean withVectors) {
    long order = square(a).shape(-1);
    MatrixCall call = new MatrixCall(a);
    DType complex = call.dtype().promote(DType.COMPLEX64);
    call.result(complex, order, 1);
    return withValuesFirst(
        (withVectors ? call.result(complex, order, order) : call).compute(Kind.EIGEN));
  }

  /** U, the singular values, and V*. */
  public static List<NdArray> svd(NdArray a, boolean isFull) {
    long count = shorterSide(a);
    long rows = a.shape(-2);
    long columns = a.shape(-1);
    List<NdArray> parts =
        new MatrixCall(a)
            .realResult(count)
            .result(rows, isFull ? rows : count)
            .result(isFull ? columns : count, columns)
            .compute(Kind.SVD);
    return List.of(parts.get(1), parts.get(0).squeeze(-1), parts.get(2));
  }

  public static NdArray singularValues(NdArray a) {
    return new MatrixCall(a).realResult(shorterSide(a)).compute(Kind.SVD).getFirst().squeeze(-1);
  }

  /**
   * The solution, the squared residuals at full rank, the rank and the singular values.
   *
   * @param cutoff with NaN the default, and if negative or at least 1 one rounding, as in LAPACK
   */
  public static List<NdArray> leastSquares(NdArray a, NdArray b, double cutoff) {
    if (b.ndim() == 0 || b.shape(b.ndim() == 1 ? 0 : -2) != matrices(a).shape(-2)) {
      throw new LinalgException(
          "cannot fit a matrix of shape %s to values of shape %s"
              .formatted(Shapes.format(a.shape()), Shapes.format(b.shape())));
    }
    NdArray columns = Systems.columnsFor(a, b);
    MatrixCall call = new MatrixCall(a, columns);
    double ratio =
        Double.isNaN(cutoff) ? Math.ulp(1.0) * Math.max(a.shape(-2), a.shape(-1)) : cutoff;
    NdArray least =
        Nd.scalar(call.dtype().realType(), ratio > 0 && ratio < 1 ? ratio : Math.ulp(1.0) / 2);
    List<NdArray> fit =
        call.operand(least.reshape(1, 1))
            .result(a.shape(-1), columns.shape(-1))
            .realResult(columns.shape(-1))
            .realResult(1)
            .realResult(shorterSide(a))
            .compute(Kind.LEAST_SQUARES);
    return List.of(
        Systems.shapedLike(b, fit.get(0)),
        fit.get(1).squeeze(-1),
        fit.get(2).squeeze(-2, -1).astype(DType.INT32),
        fit.get(3).squeeze(-1));
  }

  private static long shorterSide(NdArray a) {
    return Math.min(matrices(a).shape(-2), a.shape(-1));
  }

  private static List<NdArray> withValuesFirst(List<NdArray> results) {
    List<NdArray> shaped = new ArrayList<>(results);
    shaped.set(0, results.getFirst().squeeze(-1));
    return shaped;
  }
}
