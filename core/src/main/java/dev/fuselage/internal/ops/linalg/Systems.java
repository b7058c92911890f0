package dev.fuselage.internal.ops.linalg;

import static dev.fuselage.internal.ops.linalg.MatrixCall.adjoint;
import static dev.fuselage.internal.ops.linalg.MatrixCall.square;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.LinalgException;
import dev.fuselage.internal.graph.Factorisation.Kind;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Casts;
import java.util.Arrays;
import java.util.List;

/**
 * Square systems of equations. A right-hand side of one axis is a vector, and otherwise matrices.
 */
public final class Systems {
  private Systems() {}

  public static NdArray solve(NdArray a, NdArray b) {
    return solve(Kind.SOLVE, a, b);
  }

  public static NdArray solveTriangular(NdArray a, NdArray b, boolean isLower) {
    return solve(isLower ? Kind.LOWER_SOLVE : Kind.UPPER_SOLVE, a, b);
  }

  /** With the two results of {@link #lu}. */
  public static NdArray solveByLu(NdArray factors, NdArray rows, NdArray b) {
    NdArray columns = columnsFor(factors, b);
    MatrixCall call = new MatrixCall(factors, columns);
    call.operand(Casts.to(rows, call.dtype().realType()))
        .result(columns.shape(-2), columns.shape(-1));
    return shapedLike(b, call.compute(Kind.LU_SOLVE).getFirst());
  }

  public static NdArray solveByCholesky(NdArray lower, NdArray b) {
    NdArray half = solveTriangular(lower, columnsFor(lower, b), true);
    return shapedLike(b, solveTriangular(adjoint(lower), half, false));
  }

  /** The least-squares solution, for a matrix that is not wide. */
  public static NdArray solveByQr(NdArray q, NdArray r, NdArray b) {
    long width = r.shape(-1);
    if (q.shape(-2) < width) {
      throw new LinalgException(
          "%d equations do not fix %d unknowns; lstsq finds the shortest solution"
              .formatted(q.shape(-2), width));
    }
    NdArray projections =
        adjoint(q.slice(Index.ellipsis(), Index.to(width))).matmul(columnsFor(q, b));
    return shapedLike(
        b,
        solveTriangular(
            r.slice(Index.ellipsis(), Index.to(width), Index.all()), projections, false));
  }

  public static NdArray inverse(NdArray a) {
    return sameShape(Kind.INVERSE, a);
  }

  public static NdArray inverseOrNaN(NdArray a) {
    return sameShape(Kind.INVERSE_OR_NAN, a);
  }

  public static NdArray cholesky(NdArray a, boolean isLower) {
    return isLower
        ? sameShape(Kind.CHOLESKY, a)
        : adjoint(cholesky(adjoint(square(a)), true)).copy();
  }

  public static NdArray exponential(NdArray a) {
    return sameShape(Kind.EXPONENTIAL, a);
  }

  /** L and U in one matrix, and as a column of floats the row of {@code a} that each row is. */
  public static List<NdArray> lu(NdArray a) {
    long order = square(a).shape(-1);
    return new MatrixCall(a).result(order, order).realResult(order).compute(Kind.LU);
  }

  public static NdArray determinant(NdArray a) {
    return new MatrixCall(square(a))
        .result(1, 1)
        .compute(Kind.DETERMINANT)
        .getFirst()
        .squeeze(-2, -1);
  }

  public static NdArray adjugate(NdArray a) {
    return sameShape(Kind.ADJUGATE, a);
  }

  /** The sign, and the logarithm of the magnitude. */
  public static List<NdArray> logDeterminant(NdArray a) {
    return new MatrixCall(square(a))
        .result(1, 1).realResult(1).compute(Kind.LOG_DETERMINANT).stream()
            .map(result -> result.squeeze(-2, -1))
            .toList();
  }

  /** Solves for the x whose contraction with the last axes of {@code a} is {@code b}. */
  public static NdArray solveTensor(NdArray a, NdArray b) {
    long[] unknowns = Arrays.copyOfRange(a.shape(), Math.min(b.ndim(), a.ndim()), a.ndim());
    return solve(asSquare(a, Shapes.size(unknowns)), b.ravel()).reshape(unknowns);
  }

  public static NdArray invertTensor(NdArray a, int leadingAxes) {
    if (leadingAxes < 1 || leadingAxes > a.ndim()) {
      throw new IllegalArgumentException(
          "the leading axes must number from 1 to " + a.ndim() + ", not " + leadingAxes);
    }
    long[] shape = new long[a.ndim()];
    Arrays.setAll(shape, axis -> a.shape((axis + leadingAxes) % a.ndim()));
    return inverse(asSquare(a, Shapes.size(Arrays.copyOf(a.shape(), leadingAxes)))).reshape(shape);
  }

  /** A right-hand side as matrices that have as many rows as those of {@code a}. */
  static NdArray columnsFor(NdArray a, NdArray b) {
    NdArray columns = b.ndim() == 1 ? Nd.expandDims(b, 1) : b;
    if (b.ndim() == 0 || columns.shape(-2) != a.shape(-2)) {
      throw new IllegalArgumentException(
          "a system of shape %s has %d rows, which a right-hand side of shape %s does not"
              .formatted(Shapes.format(a.shape()), a.shape(-2), Shapes.format(b.shape())));
    }
    return columns;
  }

  static NdArray shapedLike(NdArray b, NdArray solution) {
    return b.ndim() == 1 ? solution.squeeze(-1) : solution;
  }

  private static NdArray solve(Kind kind, NdArray a, NdArray b) {
    NdArray columns = columnsFor(square(a), b);
    return shapedLike(
        b,
        new MatrixCall(a, columns)
            .result(columns.shape(-2), columns.shape(-1))
            .compute(kind)
            .getFirst());
  }

  private static NdArray sameShape(Kind kind, NdArray a) {
    long order = square(a).shape(-1);
    return new MatrixCall(a).result(order, order).compute(kind).getFirst();
  }

  private static NdArray asSquare(NdArray tensor, long order) {
    if (tensor.size() != order * order) {
      throw new LinalgException(
          "a tensor of shape %s is no square of %d rows"
              .formatted(Shapes.format(tensor.shape()), order));
    }
    return tensor.reshape(order, order);
  }
}
