package dev.fuselage.internal.ops.linalg;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.LinalgException;
import dev.fuselage.internal.graph.Factorisation.Kind;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the small singular values of a matrix decide: its rank, condition and pseudoinverse. */
public final class Conditioning {
  private static final Axes EACH_MATRIX = Axes.of(-2, -1);

  private Conditioning() {}

  /** Singular values up to {@code cutoff} times the largest count as zero. It may be a batch. */
  public static NdArray pseudoinverse(NdArray a, Object cutoff) {
    DType real = MatrixCall.dtypeOf(MatrixCall.matrices(a)).realType();
    NdArray ratio =
        Nd.expandDims(
            cutoff instanceof Number number
                ? Nd.scalar(real, number.doubleValue())
                : Casts.to(Nd.asarray(cutoff), real),
            -2,
            -1);
    return new MatrixCall(a.broadcastTo(Shapes.broadcast(a.shape(), ratio.shape())))
        .operand(ratio)
        .result(a.shape(-1), a.shape(-2))
        .compute(Kind.PSEUDOINVERSE)
        .getFirst();
  }

  /** How many singular values exceed a tolerance; by default, what rounding could account for. */
  public static NdArray rank(NdArray a, @Nullable Object tolerance) {
    if (a.ndim() < 2) {
      return a.notEqual(0).any().astype(DType.INT64);
    }
    NdArray values = Decompositions.singularValues(a);
    double rounding = MatrixCall.epsilon(values.dtype()) * Math.max(a.shape(-2), a.shape(-1));
    return values
        .greater(tolerance != null ? perMatrix(tolerance) : largest(values).mul(rounding))
        .sum(-1);
  }

  /** The ratio of the extreme singular values, with the largest on top or below. */
  public static NdArray bySingularValues(NdArray a, boolean isLargestOnTop) {
    UnaryOperator<NdArray> ratio =
        finite -> {
          NdArray values = Decompositions.singularValues(finite);
          NdArray first = values.slice("..., 0");
          NdArray last = values.slice("..., -1");
          return isLargestOnTop ? first.div(last) : last.div(first);
        };
    return infiniteUnlessNaN(ifFinite(notEmpty(a), ratio), a);
  }

  /** The product of a norm of a square matrix and that of its inverse. */
  public static NdArray byNorm(NdArray a, UnaryOperator<NdArray> norm) {
    NdArray isSingular = Systems.logDeterminant(notEmpty(a)).getFirst().equal(0);
    NdArray identity = Nd.eye(a.dtype(), a.shape(-1), a.shape(-1), 0);
    NdArray inverse = Systems.inverse(Nd.where(Nd.expandDims(isSingular, -2, -1), identity, a));
    NdArray product = ifFinite(a, norm).mul(ifFinite(inverse, norm));
    return infiniteUnlessNaN(Nd.where(isSingular, Double.NaN, product), a);
  }

  /** A measure of each matrix, but NaN for one whose singular values would be refused. */
  private static NdArray ifFinite(NdArray a, UnaryOperator<NdArray> measure) {
    NdArray isFinite = a.isfinite().all(EACH_MATRIX);
    NdArray finite = Nd.where(Nd.expandDims(isFinite, -2, -1), a, Nd.scalar(a.dtype(), 0));
    return Nd.where(isFinite, measure.apply(finite), Double.NaN);
  }

  private static NdArray infiniteUnlessNaN(NdArray condition, NdArray a) {
    NdArray isSingular = condition.isnan().logicalAnd(a.isnan().any(EACH_MATRIX).logicalNot());
    return Nd.where(isSingular, Double.POSITIVE_INFINITY, condition);
  }

  private static NdArray notEmpty(NdArray a) {
    if (MatrixCall.matrices(a).shape(-2) == 0 || a.shape(-1) == 0) {
      throw new LinalgException("an empty matrix has no condition number");
    }
    return a;
  }

  private static NdArray largest(NdArray descending) {
    return descending.slice("..., :1");
  }

  /** A number stays weak, so that single precision needs no doubles. */
  private static Object perMatrix(Object numbers) {
    return numbers instanceof Number ? numbers : Nd.expandDims(Nd.asarray(numbers), -1);
  }
}
