package dev.fuselage;

import dev.fuselage.error.LinalgException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.ops.linalg.Chains;
import dev.fuselage.internal.ops.linalg.Conditioning;
import dev.fuselage.internal.ops.linalg.Decompositions;
import dev.fuselage.internal.ops.linalg.Systems;
import dev.fuselage.internal.ops.product.Norms;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * Dense linear algebra, as {@code numpy.linalg} has it. The last two axes of an array are a matrix,
 * and any before them a batch. Results are float32 or complex64 if all operands are, and otherwise
 * have double precision.
 *
 * {@snippet :
 * NdArray a = Nd.array(new double[][] {{4, 2}, {2, 10}});
 * NdArray x = Linalg.solve(a, Nd.array(new double[] {2, -8}));
 * assert x.format().equals("[ 1. -1.]");
 * }
 *
 * <p>A singular or indefinite matrix, or one of the wrong shape, is a {@link LinalgException}. The
 * call throws it, or in a {@link Program} computing a result that needs it does. A right-hand side
 * {@code b} with one axis is a vector; otherwise it is matrices, whose batch is broadcast with that
 * of {@code a}.
 */
public final class Linalg {
  private static final Axes EACH_MATRIX = Axes.of(-2, -1);

  private Linalg() {}

  /**
   * The half of a matrix that is read, with its diagonal.
   *
   * {@snippet :
   * NdArray a = Nd.array(new double[][] {{4, 2}, {Double.NaN, 10}});
   * assert Linalg.cholesky(a, Linalg.Triangle.UPPER).at(0, 1).getDouble() == 1;
   * }
   */
  public enum Triangle {
    LOWER,
    UPPER
  }

  /** The x for which {@code a.matmul(x)} is {@code b}. */
  public static NdArray solve(NdArray a, NdArray b) {
    return Systems.solve(a, b);
  }

  /** As {@link #solve}, by substitution in one triangle of {@code a}. */
  public static NdArray solveTriangular(NdArray a, NdArray b, Triangle triangle) {
    return Systems.solveTriangular(a, b, isLower(triangle));
  }

  /** The inverse. To apply it to something, {@link #solve} is quicker and more accurate. */
  public static NdArray inv(NdArray a) {
    return Systems.inverse(a);
  }

  /** The determinant. Where it would overflow, use {@link #slogdet}. */
  public static NdArray det(NdArray a) {
    return Systems.determinant(a);
  }

  /** The determinant, as a sign and a logarithm. */
  public static LogDeterminant slogdet(NdArray a) {
    return new LogDeterminant(Systems.logDeterminant(a));
  }

  /** Eliminates with row pivots in a square matrix, for solving with it many times. */
  public static Lu lu(NdArray a) {
    return new Lu(Systems.lu(a));
  }

  /** The lower triangle L for which a positive definite matrix is LL*, from its lower triangle. */
  public static NdArray cholesky(NdArray a) {
    return cholesky(a, Triangle.LOWER);
  }

  /** L, or its conjugate transpose, from the same triangle of {@code a}. */
  public static NdArray cholesky(NdArray a, Triangle triangle) {
    return Systems.cholesky(a, isLower(triangle));
  }

  /** As {@link #cholesky}, for solving with the matrix many times. */
  public static Cholesky choleskyFactor(NdArray a) {
    return new Cholesky(cholesky(a));
  }

  /** Orthonormal columns and an upper triangle, each no larger than {@code a}. */
  public static Qr qr(NdArray a) {
    return new Qr(Decompositions.qr(a, false));
  }

  /** As {@link #qr}, with a square Q. */
  public static Qr completeQr(NdArray a) {
    return new Qr(Decompositions.qr(a, true));
  }

  /** The triangle of {@link #qr} alone, in half the time. */
  public static NdArray qrTriangle(NdArray a) {
    return Decompositions.triangleOfQr(a);
  }

  /** As {@link #qr}, in LAPACK's form. */
  public static RawQr rawQr(NdArray a) {
    return new RawQr(Decompositions.rawQr(a));
  }

  /** The ascending eigenvalues of a symmetric or Hermitian matrix, from its lower triangle. */
  public static NdArray eigvalsh(NdArray a) {
    return eigvalsh(a, Triangle.LOWER);
  }

  /** The same from either triangle. */
  public static NdArray eigvalsh(NdArray a, Triangle triangle) {
    return Decompositions.hermitianEigen(a, isLower(triangle), false).getFirst();
  }

  /** As {@link #eigvalsh}, with orthonormal eigenvectors. */
  public static Eigen eigh(NdArray a) {
    return eigh(a, Triangle.LOWER);
  }

  /** The same from either triangle. */
  public static Eigen eigh(NdArray a, Triangle triangle) {
    return new Eigen(Decompositions.hermitianEigen(a, isLower(triangle), true));
  }

  /** The eigenvalues of any square matrix, in no order. Their dtype is always complex. */
  public static NdArray eigvals(NdArray a) {
    return Decompositions.eigen(a, false).getFirst();
  }

  /** As {@link #eigvals}, with eigenvectors of length 1. */
  public static Eigen eig(NdArray a) {
    return new Eigen(Decompositions.eigen(a, true));
  }

  /** The singular values, descending. */
  public static NdArray svdvals(NdArray a) {
    return Decompositions.singularValues(a);
  }

  /** The singular value decomposition, with a square U and V. */
  public static Svd svd(NdArray a) {
    return new Svd(Decompositions.svd(a, true));
  }

  /** As {@link #svd}, with only the vectors that have a singular value. */
  public static Svd thinSvd(NdArray a) {
    return new Svd(Decompositions.svd(a, false));
  }

  /** The shortest x that brings {@code a.matmul(x)} nearest to {@code b}. */
  public static LeastSquares lstsq(NdArray a, NdArray b) {
    return lstsq(a, b, Double.NaN);
  }

  /**
   * The same, where singular values up to {@code rcond} times the largest count as zero. NaN stands
   * for the default, which is 2^-52 times the longer side, and any other number that is not between
   * 0 and 1 for 2^-53.
   */
  public static LeastSquares lstsq(NdArray a, NdArray b, double rcond) {
    return new LeastSquares(Decompositions.leastSquares(a, b, rcond), a.shape(-2), a.shape(-1));
  }

  /** The pseudoinverse, with an {@code rcond} of 1e-15. */
  public static NdArray pinv(NdArray a) {
    return pinv(a, 1e-15);
  }

  /** The same, where singular values up to {@code rcond} times the largest count as zero. */
  public static NdArray pinv(NdArray a, Object rcond) {
    return Conditioning.pseudoinverse(a, rcond);
  }

  /** How many singular values are too large to come from rounding. */
  public static NdArray matrixRank(NdArray a) {
    return Conditioning.rank(a, null);
  }

  /** How many singular values exceed a tolerance, which may be an array over the batch. */
  public static NdArray matrixRank(NdArray a, Object tolerance) {
    return Conditioning.rank(a, tolerance);
  }

  /** The largest singular value over the least. */
  public static NdArray cond(NdArray a) {
    return cond(a, 2);
  }

  /** The condition number in a {@linkplain #matrixNorm(NdArray, double) norm} of some order. */
  public static NdArray cond(NdArray a, double order) {
    return Math.abs(order) == 2
        ? Conditioning.bySingularValues(a, order > 0)
        : cond(a, matrix -> matrixNorm(matrix, order));
  }

  /** The condition number of a square matrix in any norm, such as {@code Linalg::nuclearNorm}. */
  public static NdArray cond(NdArray a, UnaryOperator<NdArray> norm) {
    return Conditioning.byNorm(a, norm);
  }

  /** The Frobenius norm of each matrix. {@link Nd#norm} takes other axes, and vectors. */
  public static NdArray matrixNorm(NdArray a) {
    return Nd.norm(a, EACH_MATRIX);
  }

  /**
   * The norm of order 1, 2 or infinity of each matrix; a negative order takes the least sum or
   * value.
   */
  public static NdArray matrixNorm(NdArray a, double order) {
    return Nd.norm(a, order, EACH_MATRIX);
  }

  /** The sum of the singular values. */
  public static NdArray nuclearNorm(NdArray a) {
    return svdvals(a).sum(-1);
  }

  /** The norm of some order, of the elements along any number of axes. */
  public static NdArray vectorNorm(NdArray a, double order, Axes axes) {
    return Norms.ofVectors(a, order, axes);
  }

  /** The exponential of a square matrix. */
  public static NdArray expm(NdArray a) {
    return Systems.exponential(a);
  }

  /** A whole power of a square matrix, or of its inverse. */
  public static NdArray matrixPower(NdArray a, long exponent) {
    return Chains.power(a, exponent);
  }

  /** The product of some matrices, in the cheapest order. The first and last may be vectors. */
  public static NdArray multiDot(NdArray... factors) {
    return Chains.product(List.of(factors));
  }

  /** The x for which {@code tensordot(a, x, x.ndim())} is {@code b}. */
  public static NdArray tensorsolve(NdArray a, NdArray b) {
    return Systems.solveTensor(a, b);
  }

  /** The inverse of {@code a} under {@link Nd#tensordot}, where some leading axes are its rows. */
  public static NdArray tensorinv(NdArray a, int leadingAxes) {
    return Systems.invertTensor(a, leadingAxes);
  }

  private static boolean isLower(Triangle triangle) {
    return Objects.requireNonNull(triangle, "triangle") == Triangle.LOWER;
  }

  /**
   * A determinant that may be beyond the range of floats.
   *
   * {@snippet :
   * Linalg.LogDeterminant det = Linalg.slogdet(Nd.eye(3).mul(-1e200));
   * assert det.sign().toDouble() == -1 && det.logAbs().toDouble() > 1381;
   * }
   */
  public static final class LogDeterminant {
    private final List<NdArray> parts;

    private LogDeterminant(List<NdArray> parts) {
      this.parts = parts;
    }

    /** A number of magnitude 1, or 0 for a singular matrix. */
    public NdArray sign() {
      return parts.get(0);
    }

    /** The natural logarithm of the magnitude. */
    public NdArray logAbs() {
      return parts.get(1);
    }
  }

  /**
   * The rows of a matrix, in another order, as the product of two triangles.
   *
   * {@snippet :
   * NdArray a = Nd.array(new double[][] {{1, 2}, {4, 4}});
   * Linalg.Lu lu = Linalg.lu(a);
   * assert Nd.allclose(lu.lower().matmul(lu.upper()), a.get(lu.permutation()));
   * assert Nd.allclose(lu.solve(a), Nd.eye(2));
   * }
   */
  public static final class Lu {
    private final NdArray factors;
    private final NdArray rows;

    private Lu(List<NdArray> parts) {
      this.factors = parts.get(0);
      this.rows = parts.get(1);
    }

    /** The lower triangle, with ones on its diagonal. */
    public NdArray lower() {
      return Nd.tril(factors, -1).add(Nd.eye(factors.dtype(), rows.shape(-2), rows.shape(-2), 0));
    }

    public NdArray upper() {
      return Nd.triu(factors);
    }

    /** The row of the matrix that each row of the product is. */
    public NdArray permutation() {
      return rows.squeeze(-1).astype(DType.INT64);
    }

    /** As {@link Linalg#solve}. It is here that a singular matrix is refused. */
    public NdArray solve(NdArray b) {
      return Systems.solveByLu(factors, rows, b);
    }
  }

  /**
   * A positive definite matrix as LL*.
   *
   * {@snippet :
   * Linalg.Cholesky kept = Linalg.choleskyFactor(Nd.array(new double[][] {{4, 2}, {2, 10}}));
   * assert kept.solve(Nd.array(new double[] {2, -8})).format().equals("[ 1. -1.]");
   * }
   */
  public static final class Cholesky {
    private final NdArray lower;

    /** Out of the reach of writes. */
    private final NdArray kept;

    private Cholesky(NdArray lower) {
      this.lower = lower;
      this.kept = lower.copy();
    }

    public NdArray lower() {
      return lower;
    }

    /** As {@link Linalg#solve}. */
    public NdArray solve(NdArray b) {
      return Systems.solveByCholesky(kept, b);
    }
  }

  /**
   * A matrix as {@code q.matmul(r)}.
   *
   * {@snippet :
   * Linalg.Qr qr = Linalg.qr(Nd.array(new double[][] {{1, 0}, {1, 1}, {1, 2}}));
   * assert Nd.allclose(qr.solve(Nd.array(new double[] {1, 3, 5})), new double[] {1, 2});
   * }
   */
  public static final class Qr {
    private final List<NdArray> parts;

    /** Out of the reach of writes. */
    private final List<NdArray> kept;

    private Qr(List<NdArray> parts) {
      this.kept = parts.stream().map(NdArray::copy).toList();
      this.parts = parts;
    }

    /** Orthonormal columns. */
    public NdArray q() {
      return parts.get(0);
    }

    /** An upper triangle, whose diagonal is real and may be negative. */
    public NdArray r() {
      return parts.get(1);
    }

    /** The least-squares solution, for a matrix whose columns are independent. */
    public NdArray solve(NdArray b) {
      return Systems.solveByQr(kept.get(0), kept.get(1), b);
    }
  }

  /**
   * A QR decomposition in which Q is a product of reflectors, each {@code I - tau vv*}.
   *
   * {@snippet :
   * Linalg.RawQr raw = Linalg.rawQr(Nd.array(new double[][] {{3}, {4}}));
   * assert raw.h().format().equals("[[-5.   0.5]]") && raw.tau().toDouble() == 1.6;
   * }
   */
  public static final class RawQr {
    private final List<NdArray> parts;

    private RawQr(List<NdArray> parts) {
      this.parts = parts;
    }

    /** The transpose of R and, below its diagonal, of each v after its leading 1. */
    public NdArray h() {
      return parts.get(0);
    }

    public NdArray tau() {
      return parts.get(1);
    }
  }

  /**
   * Eigenvalues and their vectors.
   *
   * {@snippet :
   * NdArray a = Nd.array(new double[][] {{2, 1}, {1, 2}});
   * Linalg.Eigen eigen = Linalg.eigh(a);
   * assert Nd.allclose(a.matmul(eigen.vectors()), eigen.vectors().mul(eigen.values()));
   * }
   */
  public static final class Eigen {
    private final List<NdArray> parts;

    private Eigen(List<NdArray> parts) {
      this.parts = parts;
    }

    public NdArray values() {
      return parts.get(0);
    }

    /** A column for each value. Its sign may differ from NumPy's. */
    public NdArray vectors() {
      return parts.get(1);
    }
  }

  /**
   * A matrix as U, a diagonal of singular values, and V*.
   *
   * {@snippet :
   * NdArray a = Nd.array(new double[][] {{1, 0}, {1, 1}, {1, 2}});
   * Linalg.Svd svd = Linalg.thinSvd(a);
   * assert Nd.allclose(svd.u().mul(svd.s()).matmul(svd.vh()), a);
   * }
   */
  public static final class Svd {
    private final List<NdArray> parts;

    private Svd(List<NdArray> parts) {
      this.parts = parts;
    }

    /** Orthonormal columns. */
    public NdArray u() {
      return parts.get(0);
    }

    /** The singular values, descending. */
    public NdArray s() {
      return parts.get(1);
    }

    /** Orthonormal rows. */
    public NdArray vh() {
      return parts.get(2);
    }
  }

  /**
   * A fit by least squares.
   *
   * {@snippet :
   * Linalg.LeastSquares fit = Linalg.lstsq(Nd.ones(2, 1), Nd.array(new double[] {1, 3}));
   * assert Nd.allclose(fit.solution(), 2) && Nd.allclose(fit.residuals(), 2);
   * }
   */
  public static final class LeastSquares {
    private final List<NdArray> parts;
    private final long equations;
    private final long unknowns;

    private LeastSquares(List<NdArray> parts, long equations, long unknowns) {
      this.parts = parts;
      this.equations = equations;
      this.unknowns = unknowns;
    }

    public NdArray solution() {
      return parts.get(0);
    }

    /**
     * The sum of squared residuals for each right-hand side. As in NumPy, it is empty unless the
     * matrix is tall and has full rank. In a batch or a {@link Program}, where a shape cannot
     * depend on a rank, a tall matrix that lacks rank has NaN.
     */
    public NdArray residuals() {
      NdArray isFull = rank().equal(unknowns);
      boolean lacksRank =
          isFull.ndim() == 0 && !ArrayHandle.of(isFull).isSymbolic() && !isFull.toBoolean();
      return equations <= unknowns || lacksRank
          ? parts.get(1).slice("..., :0")
          : Nd.where(Nd.expandDims(isFull, -1), parts.get(1), Double.NaN);
    }

    /** How many singular values were used, as int32. */
    public NdArray rank() {
      return parts.get(2);
    }

    public NdArray singularValues() {
      return parts.get(3);
    }
  }
}
