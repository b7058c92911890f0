package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.Linalg;
import dev.fuselage.Linalg.Triangle;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Tuple;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code numpy.linalg}. */
final class LinalgFunctions {
  private LinalgFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "solve" -> Args.function(name, "a, b", a -> Linalg.solve(a.array(), a.array("b")));
      case "inv" -> Args.function(name, "a", a -> Linalg.inv(a.array()));
      case "det" -> Args.function(name, "a", a -> Linalg.det(a.array()));
      case "slogdet" -> Args.function(name, "a", LinalgFunctions::slogdet);
      case "cholesky" ->
          Args.function(
              name, "a, *, upper=", a -> Linalg.cholesky(a.array(), triangle(!a.flag("upper"))));
      case "qr" -> Args.function(name, "a, mode=", LinalgFunctions::qr);
      case "eigvals" -> Args.function(name, "a", a -> Linalg.eigvals(a.array()));
      case "eig" -> Args.function(name, "a", a -> eigen("EigResult", Linalg.eig(a.array())));
      case "eigvalsh" ->
          Args.function(name, "a, UPLO=", a -> Linalg.eigvalsh(a.array(), triangle(a)));
      case "eigh" ->
          Args.function(
              name, "a, UPLO=", a -> eigen("EighResult", Linalg.eigh(a.array(), triangle(a))));
      case "svdvals" -> Args.function(name, "x", a -> Linalg.svdvals(a.array("x")));
      case "svd" ->
          Args.function(name, "a, full_matrices=, compute_uv=, hermitian=", LinalgFunctions::svd);
      case "lstsq" ->
          Args.function(name, "a, b, rcond=", a -> lstsq(a, a.scalar("rcond", Double.NaN)));
      case "pinv" -> Args.function(name, "a, rcond=, hermitian=, *, rtol=", LinalgFunctions::pinv);
      case "matrix_rank" ->
          Args.function(name, "A, tol=, hermitian=, *, rtol=", LinalgFunctions::rank);
      default -> NormFunctions.define(name) instanceof Object norm ? norm : defineProduct(name);
    };
  }

  private static @Nullable Object defineProduct(String name) {
    return switch (name) {
      case "matrix_power" ->
          Args.function(
              name,
              "a, n",
              a ->
                  Linalg.matrixPower(
                      a.array(), Conversions.longs(new Tuple(List.of(a.get("n"))))[0]));
      case "multi_dot" ->
          Args.function(
              name,
              "arrays, *, out=",
              a ->
                  a.into(
                      Linalg.multiDot(
                          Conversions.arrays(a.get("arrays")).toArray(NdArray[]::new))));
      case "tensorinv" ->
          Args.function(name, "a, ind=", a -> Linalg.tensorinv(a.array(), a.integer("ind", 2)));
      case "tensorsolve" -> Args.function(name, "a, b, axes=", LinalgFunctions::tensorsolve);
      case "diagonal" -> Args.arrayFunction(name, "x, *, offset=", LinalgFunctions::diagonal);
      case "trace" ->
          Args.function(
              name,
              "x, *, offset=, dtype=",
              a -> Folds.fold(Ufunc.ADD, diagonal(a), Axes.of(-1), a));
      case "outer" -> Args.function(name, "x1, x2", LinalgFunctions::outer);
      case "cross" -> Args.function(name, "x1, x2, *, axis=", LinalgFunctions::cross);
      case "matmul", "tensordot", "vecdot", "matrix_transpose" -> TopLevelFunctions.define(name);
      default -> null;
    };
  }

  static Triangle triangle(boolean isLower) {
    return isLower ? Triangle.LOWER : Triangle.UPPER;
  }

  /** A flag that holds unless it is turned off. */
  static boolean holdsByDefault(Args a, String name) {
    return !a.isWritten(name) || a.flag(name);
  }

  static Object svd(Args a) {
    NdArray matrix = hermitianIfAsked(a, "a");
    if (!holdsByDefault(a, "compute_uv")) {
      return Linalg.svdvals(matrix);
    }
    Linalg.Svd svd =
        holdsByDefault(a, "full_matrices") ? Linalg.svd(matrix) : Linalg.thinSvd(matrix);
    return Args.namedResult("SVDResult", "U, S, Vh", svd.u(), svd.s(), svd.vh());
  }

  static List<NdArray> lstsq(Args a, double rcond) {
    if (a.array().ndim() != 2 || a.array("b").ndim() > 2) {
      throw ErrorClass.LINALG.error("lstsq takes one matrix, and a vector or one matrix to fit");
    }
    Linalg.LeastSquares fit = Linalg.lstsq(a.array(), a.array("b"), rcond);
    return List.of(fit.solution(), fit.residuals(), fit.rank(), fit.singularValues());
  }

  /** The ratio to the largest singular value that rounding could account for. */
  static double rounding(NdArray matrix) {
    return matrix.ndim() < 2
        ? 0
        : DTypeFunctions.epsilon(matrix) * Math.max(matrix.shape(-2), matrix.shape(-1));
  }

  private static Triangle triangle(Args a) {
    return triangle(a.choice("UPLO", "L", "U", "l", "u").equalsIgnoreCase("L"));
  }

  private static Object slogdet(Args a) {
    Linalg.LogDeterminant determinant = Linalg.slogdet(a.array());
    return Args.namedResult(
        "SlogdetResult", "sign, logabsdet", determinant.sign(), determinant.logAbs());
  }

  private static Object eigen(String className, Linalg.Eigen eigen) {
    return Args.namedResult(
        className, "eigenvalues, eigenvectors", eigen.values(), eigen.vectors());
  }

  private static Object qr(Args a) {
    String mode = a.choice("mode", "reduced", "complete", "r", "raw");
    if (mode.equals("r")) {
      return Linalg.qrTriangle(a.array());
    }
    if (mode.equals("raw")) {
      Linalg.RawQr raw = Linalg.rawQr(a.array());
      return List.of(raw.h(), raw.tau());
    }
    Linalg.Qr qr = mode.equals("complete") ? Linalg.completeQr(a.array()) : Linalg.qr(a.array());
    return Args.namedResult("QRResult", "Q, R", qr.q(), qr.r());
  }

  private static NdArray pinv(Args a) {
    NdArray matrix = hermitianIfAsked(a, "a");
    if (a.has("rcond") && a.isWritten("rtol")) {
      throw ErrorClass.VALUE.error("give rcond or rtol, not both");
    }
    if (a.has("rcond") || a.has("rtol")) {
      return Linalg.pinv(matrix, a.operand(a.has("rcond") ? "rcond" : "rtol"));
    }
    return a.isWritten("rtol") ? Linalg.pinv(matrix, rounding(matrix)) : Linalg.pinv(matrix);
  }

  private static NdArray rank(Args a) {
    NdArray matrix = hermitianIfAsked(a, "A");
    if (a.has("tol") && a.has("rtol")) {
      throw ErrorClass.VALUE.error("give tol or rtol, not both");
    }
    if (a.has("rtol") && matrix.ndim() >= 2) {
      NdArray values = Linalg.svdvals(matrix);
      return values
          .greater(values.slice("..., :1").mul(Nd.expandDims(a.array("rtol"), -1)))
          .sum(-1);
    }
    return a.has("tol") ? Linalg.matrixRank(matrix, a.operand("tol")) : Linalg.matrixRank(matrix);
  }

  /** With {@code hermitian}, only the lower triangle counts. */
  private static NdArray hermitianIfAsked(Args a, String name) {
    NdArray matrix = a.array(name);
    return a.flag("hermitian") && matrix.ndim() > 1 ? hermitian(matrix) : matrix;
  }

  /** The Hermitian matrix that has this lower triangle. */
  static NdArray hermitian(NdArray matrix) {
    if (matrix.ndim() < 2 || matrix.shape(-2) != matrix.shape(-1)) {
      throw ErrorClass.LINALG.error(
          "a Hermitian matrix is square, but the shape is " + Tuple.ofInts(matrix.shape()).repr());
    }
    NdArray below = Nd.tril(matrix, -1);
    return below.add(below.conj().swapaxes(-1, -2)).add(Nd.triu(Nd.tril(matrix.real())));
  }

  private static NdArray tensorsolve(Args a) {
    int[] moved = a.ints("axes");
    int[] last = IntStream.range(-moved.length, 0).toArray();
    return Linalg.tensorsolve(Nd.moveaxis(a.array(), moved, last), a.array("b"));
  }

  private static NdArray diagonal(Args a) {
    return a.array("x").diagonal(a.whole("offset", 0), -2, -1);
  }

  private static NdArray outer(Args a) {
    if (a.array("x1").ndim() != 1 || a.array("x2").ndim() != 1) {
      throw ErrorClass.VALUE.error("linalg.outer takes two vectors; np.outer takes any arrays");
    }
    return Nd.outer(a.array("x1"), a.array("x2"));
  }

  private static NdArray cross(Args a) {
    int axis = a.integer("axis", -1);
    NdArray product =
        Nd.cross(Nd.moveaxis(a.array("x1"), axis, -1), Nd.moveaxis(a.array("x2"), axis, -1));
    return Nd.moveaxis(product, -1, axis);
  }
}
