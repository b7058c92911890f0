package dev.fuselage.script.internal.numpy;

import static dev.fuselage.script.internal.numpy.LinalgFunctions.holdsByDefault;
import static dev.fuselage.script.internal.numpy.LinalgFunctions.triangle;

import dev.fuselage.Index;
import dev.fuselage.Linalg;
import dev.fuselage.Linalg.Triangle;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.element.TracedArrays;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code scipy.linalg}: kept factors, triangular systems, {@code expm}, and what NumPy has too. */
final class SciPyLinalgFunctions {
  /** Hints that change no result here. */
  private static final String OVERWRITE_A = "overwrite_a=, check_finite=";

  private static final String OVERWRITE_B = "overwrite_b=, check_finite=";
  private static final String OVERWRITE_BOTH = "overwrite_a=, " + OVERWRITE_B;

  private static final String[] FORMS =
      ("gen,general,pos,positive definite,her,hermitian,sym,symmetric,lower triangular,"
              + "upper triangular,diagonal!,tridiagonal!,banded!")
          .split(",");

  private SciPyLinalgFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "expm" -> Args.function(name, "A", a -> Linalg.expm(a.array("A")));
      case "solve_triangular" ->
          Args.function(
              name,
              "a, b, trans=, lower=, unit_diagonal=, " + OVERWRITE_B,
              a ->
                  substitute(
                      finite(a, "a"), a.flag("lower"), a.flag("unit_diagonal"), finite(a, "b"), a));
      case "cholesky" ->
          Args.function(name, "a, lower=, " + OVERWRITE_A, SciPyLinalgFunctions::cholesky);
      case "cho_factor" ->
          Args.function(
              name, "a, lower=, " + OVERWRITE_A, a -> List.of(cholesky(a), a.flag("lower")));
      case "cho_solve" ->
          Args.function(
              name, "c_and_lower, b, " + OVERWRITE_B, SciPyLinalgFunctions::solveByCholesky);
      case "lu" ->
          Args.function(
              name, "a, permute_l=, " + OVERWRITE_A + ", p_indices=", SciPyLinalgFunctions::lu);
      case "lu_factor" -> Args.function(name, "a, " + OVERWRITE_A, SciPyLinalgFunctions::luFactor);
      case "lu_solve" ->
          Args.function(
              name, "lu_and_piv, b, trans=, " + OVERWRITE_B, SciPyLinalgFunctions::solveByLu);
      default -> defineLikeNumPy(name);
    };
  }

  private static @Nullable Object defineLikeNumPy(String name) {
    return switch (name) {
      case "solve" ->
          Args.function(
              name,
              "a, b, lower=, " + OVERWRITE_BOTH + ", assume_a=, transposed!False",
              SciPyLinalgFunctions::solve);
      case "inv" ->
          Args.function(
              name,
              "a, " + OVERWRITE_A + ", *, assume_a!, lower!False",
              a -> Linalg.inv(finite(a, "a")));
      case "det" ->
          Args.function(
              name,
              "a, " + OVERWRITE_A,
              a -> Linalg.det(finite(a, "a").astype(a.array().dtype().promote(DType.FLOAT64))));
      case "norm" ->
          Args.function(
              name,
              "a, ord=, axis=, keepdims=, check_finite=",
              a -> NormFunctions.norm(finite(a, "a"), a, a.axes()));
      case "svd" ->
          Args.function(
              name,
              "a, full_matrices=, compute_uv=, " + OVERWRITE_A + ", lapack_driver=",
              LinalgFunctions::svd);
      case "svdvals" -> Args.function(name, "a, " + OVERWRITE_A, a -> Linalg.svdvals(a.array()));
      case "pinv" ->
          Args.function(
              name,
              "a, *, atol!, rtol=, return_rank!False, check_finite=",
              a -> Linalg.pinv(a.array(), a.scalar("rtol", LinalgFunctions.rounding(a.array()))));
      case "lstsq" ->
          Args.function(
              name,
              "a, b, cond=, " + OVERWRITE_BOTH + ", lapack_driver=",
              SciPyLinalgFunctions::lstsq);
      case "qr" ->
          Args.function(
              name,
              "a, overwrite_a=, lwork=, mode=, pivoting!False, check_finite=",
              SciPyLinalgFunctions::qr);
      case "eigvals" ->
          Args.function(
              name,
              "a, b!, " + OVERWRITE_BOTH + ", homogeneous_eigvals!False",
              a -> Linalg.eigvals(a.array()));
      case "eig" ->
          Args.function(
              name,
              "a, b!, left!False, right!True, " + OVERWRITE_BOTH + ", homogeneous_eigvals!False",
              SciPyLinalgFunctions::eig);
      case "eigh", "eigvalsh" ->
          Args.function(
              name,
              "a, b=, *, lower=, eigvals_only=, "
                  + OVERWRITE_BOTH
                  + ", type!1, subset_by_index=, subset_by_value!, driver=",
              a -> eigh(a, name.equals("eigh") && !a.flag("eigvals_only")));
      default -> null;
    };
  }

  private static NdArray finite(Args a, String name) {
    NdArray array = a.array(name);
    if (holdsByDefault(a, "check_finite")
        && !TracedArrays.isTraced(array)
        && !array.isfinite().all().toBoolean()) {
      throw ErrorClass.VALUE.error("the argument '" + name + "' holds NaN or infinity");
    }
    return array;
  }

  private static NdArray adjoint(NdArray matrix) {
    return (matrix.dtype().isComplex() ? matrix.conj() : matrix).swapaxes(-1, -2);
  }

  /** The vectors of a real matrix are real if its values are. */
  private static List<NdArray> eig(Args a) {
    Linalg.Eigen eigen = Linalg.eig(a.array());
    boolean isReal =
        !a.array().dtype().isComplex()
            && !TracedArrays.isTraced(eigen.values())
            && !eigen.values().imag().any().toBoolean();
    return List.of(eigen.values(), isReal ? eigen.vectors().real().copy() : eigen.vectors());
  }

  /** 0 for the matrix itself, 1 for its transpose, and 2 for its adjoint. */
  private static int transposition(Args a) {
    int choice =
        a.get("trans") instanceof String
            ? "NTC".indexOf(a.choice("trans", "N", "T", "C"))
            : a.integer("trans", 0);
    if (choice < 0 || choice > 2) {
      throw ErrorClass.VALUE.error("trans must be 0, 1 or 2, not " + choice);
    }
    return choice;
  }

  private static NdArray substitute(
      NdArray matrix, boolean isLower, boolean isUnit, NdArray b, Args a) {
    int choice = transposition(a);
    NdArray t =
        isUnit && matrix.ndim() > 1
            ? Nd.where(Nd.eye(DType.BOOL, matrix.shape(-2), matrix.shape(-1), 0), 1, matrix)
            : matrix;
    NdArray turned = choice == 0 ? t : choice == 1 ? t.swapaxes(-1, -2) : adjoint(t);
    return Linalg.solveTriangular(turned, b, triangle(isLower == (choice == 0)));
  }

  private static NdArray cholesky(Args a) {
    return Linalg.cholesky(finite(a, "a"), triangle(a.flag("lower")));
  }

  private static NdArray solveByCholesky(Args a) {
    PyObject kept = Values.object(a.get("c_and_lower"));
    NdArray factor = Conversions.array(kept.item(0L));
    return solveWith(Values.isTrue(kept.item(1L)) ? factor : adjoint(factor), finite(a, "b"));
  }

  private static NdArray solveWith(NdArray lower, NdArray b) {
    NdArray half =
        Linalg.solveTriangular(lower, b.ndim() == 1 ? Nd.expandDims(b, 1) : b, Triangle.LOWER);
    NdArray x = Linalg.solveTriangular(adjoint(lower), half, Triangle.UPPER);
    return b.ndim() == 1 ? x.squeeze(-1) : x;
  }

  private static Linalg.Lu factorOneSquare(Args a) {
    if (a.array().ndim() > 2
        || (a.array().ndim() == 2 && a.array().shape(0) != a.array().shape(1))) {
      throw a.unsupported("anything but one square matrix", "a");
    }
    return Linalg.lu(finite(a, "a"));
  }

  private static List<NdArray> lu(Args a) {
    Linalg.Lu lu = factorOneSquare(a);
    NdArray places = Nd.argsort(lu.permutation());
    if (a.flag("permute_l")) {
      return List.of(lu.lower().get(places), lu.upper());
    }
    NdArray identity = Nd.eye(lu.upper().dtype().realType(), places.size(), places.size(), 0);
    return List.of(
        a.flag("p_indices") ? places.astype(DType.INT32) : identity.get(places),
        lu.lower(),
        lu.upper());
  }

  /** LAPACK's pivots: the row that each row was swapped with, in turn. */
  private static List<NdArray> luFactor(Args a) {
    Linalg.Lu lu = factorOneSquare(a);
    int[] wanted = lu.permutation().astype(DType.INT32).toIntArray();
    int[] pivots = new int[wanted.length];
    for (int i = 0; i < wanted.length; i++) {
      pivots[i] = wanted[i];
      while (pivots[i] < i) {
        pivots[i] = pivots[pivots[i]];
      }
    }
    return List.of(Nd.tril(lu.lower(), -1).add(lu.upper()), Nd.array(pivots));
  }

  private static NdArray solveByLu(Args a) {
    PyObject kept = Values.object(a.get("lu_and_piv"));
    NdArray factors = Conversions.array(kept.item(0L));
    int[] pivots = Conversions.ints(kept.item(1L));
    NdArray b = finite(a, "b");
    if (factors.ndim() != 2 || b.ndim() == 0 || b.ndim() > 2 || b.shape(0) != pivots.length) {
      throw ErrorClass.VALUE.error("lu_solve takes one matrix, with a pivot for each row of b");
    }
    int[] rows = IntStream.range(0, pivots.length).toArray();
    for (int i = 0; i < rows.length; i++) {
      if (pivots[i] < 0 || pivots[i] >= rows.length) {
        throw ErrorClass.VALUE.error("pivot " + i + " is " + pivots[i] + ", which is no row");
      }
      int row = rows[pivots[i]];
      rows[pivots[i]] = rows[i];
      rows[i] = row;
    }
    if (transposition(a) == 0) {
      return substitute(
          factors, false, false, substitute(factors, true, true, b.take(rows, 0), a), a);
    }
    return substitute(factors, true, true, substitute(factors, false, false, b, a), a)
        .take(Nd.argsort(Nd.array(rows)), 0);
  }

  private static NdArray solve(Args a) {
    NdArray matrix = finite(a, "a");
    NdArray b = finite(a, "b");
    boolean isLower = a.flag("lower");
    return switch (a.choice("assume_a", FORMS)) {
      case "pos", "positive definite" ->
          solveWith(Linalg.cholesky(isLower ? matrix : adjoint(matrix)), b);
      case "her", "hermitian" ->
          Linalg.solve(LinalgFunctions.hermitian(isLower ? matrix : adjoint(matrix)), b);
      case "sym", "symmetric" -> {
        NdArray lower = isLower ? matrix : matrix.swapaxes(-1, -2);
        yield Linalg.solve(Nd.tril(lower).add(Nd.tril(lower, -1).swapaxes(-1, -2)), b);
      }
      case "lower triangular" -> Linalg.solveTriangular(matrix, b, Triangle.LOWER);
      case "upper triangular" -> Linalg.solveTriangular(matrix, b, Triangle.UPPER);
      default -> Linalg.solve(matrix, b);
    };
  }

  private static List<NdArray> lstsq(Args a) {
    NdArray b = finite(a, "b");
    double epsilon = Math.min(DTypeFunctions.epsilon(a.array()), DTypeFunctions.epsilon(b));
    List<NdArray> fit = new ArrayList<>(LinalgFunctions.lstsq(a, a.scalar("cond", epsilon)));
    if (a.array().shape(0) > a.array().shape(1)) {
      long[] shape = Arrays.copyOfRange(b.shape(), 1, b.ndim());
      NdArray sums = fit.get(1);
      fit.set(1, sums.size() > 0 ? sums.reshape(shape) : Nd.full(shape, Double.NaN, sums.dtype()));
    }
    return fit;
  }

  private static List<NdArray> qr(Args a) {
    String mode = a.choice("mode", "full", "economic", "r", "raw!");
    NdArray matrix = finite(a, "a");
    if (mode.equals("r")) {
      NdArray top = Linalg.qrTriangle(matrix);
      NdArray r = Nd.zeros(top.dtype(), matrix.shape());
      r.slice(Index.ellipsis(), Index.to(top.shape(-2)), Index.all()).assign(top);
      return List.of(r);
    }
    Linalg.Qr qr = mode.equals("economic") ? Linalg.qr(matrix) : Linalg.completeQr(matrix);
    return List.of(qr.q(), qr.r());
  }

  /** With b = LL*, the problem of a and b is that of a divided by L on both sides. */
  private static Object eigh(Args a, boolean withVectors) {
    NdArray matrix = holdsByDefault(a, "lower") ? finite(a, "a") : adjoint(finite(a, "a"));
    NdArray lower = null;
    if (a.has("b")) {
      lower =
          Linalg.cholesky(holdsByDefault(a, "lower") ? finite(a, "b") : adjoint(finite(a, "b")));
      NdArray half =
          Linalg.solveTriangular(lower, LinalgFunctions.hermitian(matrix), Triangle.LOWER);
      matrix = Linalg.solveTriangular(lower, adjoint(half), Triangle.LOWER);
    }
    long[] subset = a.longs("subset_by_index");
    if (a.has("subset_by_index")
        && (subset.length != 2
            || subset[0] < 0
            || subset[0] > subset[1]
            || subset[1] >= matrix.shape(-1))) {
      throw ErrorClass.VALUE.error(
          "subset_by_index must be a first and a last index of eigenvalues");
    }
    Index[] wanted = {
      Index.ellipsis(), subset.length == 0 ? Index.all() : Index.range(subset[0], subset[1] + 1)
    };
    if (!withVectors) {
      return Linalg.eigvalsh(matrix).slice(wanted);
    }
    Linalg.Eigen eigen = Linalg.eigh(matrix);
    NdArray vectors = eigen.vectors().slice(wanted);
    return List.of(
        eigen.values().slice(wanted),
        lower == null ? vectors : Linalg.solveTriangular(adjoint(lower), vectors, Triangle.UPPER));
  }
}
