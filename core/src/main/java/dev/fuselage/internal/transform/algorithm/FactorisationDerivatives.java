package dev.fuselage.internal.transform.algorithm;

import dev.fuselage.NdArray;
import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.ops.linalg.Decompositions;
import dev.fuselage.internal.ops.linalg.MatrixCall;
import java.util.List;

/** The derivative of each kind of {@link Factorisation}. */
public final class FactorisationDerivatives {
  private FactorisationDerivatives() {}

  /** Tells where the derivatives of a call's results are needed. */
  public interface Needs {
    /** Whether only at the first {@code count} elements of every {@code period}. */
    boolean areAmongFirst(int result, long count, long period);
  }

  /**
   * A call that gave values alone is done again, for the vectors that their derivative needs. The
   * tangents then include those of results that the call lacks.
   *
   * @param isMasked whether the derivatives that are given may hold zeros that a selection made
   */
  public static Derivative of(
      Factorisation.Kind kind,
      List<NdArray> operands,
      List<NdArray> results,
      Needs needs,
      boolean isMasked) {
    NdArray a = operands.getFirst();
    NdArray first = results.getFirst();
    boolean isAlone = results.size() == 1;
    return switch (kind) {
      case SOLVE -> new Solutions(a, first, Solutions.Part.ALL, isMasked);
      case LOWER_SOLVE -> new Solutions(a, first, Solutions.Part.LOWER, isMasked);
      case UPPER_SOLVE -> new Solutions(a, first, Solutions.Part.UPPER, isMasked);
      case INVERSE ->
          tangents -> Linear.listOf(first.matmul(Linear.only(tangents)).matmul(first).neg());
      case DETERMINANT -> Determinants.determinant(a);
      case LOG_DETERMINANT -> Determinants.logarithm(a, first);
      case ADJUGATE -> Determinants.adjugate(a);
      case LU -> Triangles.lu(first, results.get(1));
      case LU_SOLVE -> Triangles.luSolution(a, operands.get(2), first);
      case CHOLESKY -> Triangles.cholesky(first);
      case QR ->
          new OrthogonalFactors(
              isAlone ? Decompositions.qr(a, false).getFirst() : results.get(1), first);
      case RAW_QR ->
          throw new NotDifferentiableException(
              "the reflectors of rawQr have no derivative; use qr or completeQr");
      case HERMITIAN_EIGEN ->
          Eigenpairs.hermitian(
              first,
              isAlone ? Decompositions.hermitianEigen(a, true, true).get(1) : results.get(1));
      case EIGEN ->
          Eigenpairs.general(
              first, isAlone ? Decompositions.eigen(a, true).get(1) : results.get(1));
      case SVD -> isAlone ? SingularFactors.of(a) : singularFactors(results, needs);
      case LEAST_SQUARES -> Pseudoinverses.leastSquares(a, operands.get(1), operands.get(2), first);
      case PSEUDOINVERSE -> Pseudoinverses.pseudoinverse(a, operands.get(1), first);
      case EXPONENTIAL -> new MatrixExponential(a);
    };
  }

  private static Derivative singularFactors(List<NdArray> results, Needs needs) {
    SingularFactors svd =
        new SingularFactors(results.get(1), results.get(0), MatrixCall.adjoint(results.get(2)));
    long count = svd.values().shape(-2);
    long length = (svd.isWide() ? svd.v() : svd.u()).shape(-1);
    // One further real vector is fixed but for its sign.
    boolean areFixed = count == 0 || length <= count + (svd.u().dtype().isComplex() ? 0 : 1);
    if (!areFixed
        && !(svd.isWide()
            ? needs.areAmongFirst(2, count * length, length * length)
            : needs.areAmongFirst(1, count, length))) {
      throw new NotDifferentiableException(
          ("the full svd of a %d x %d matrix has no derivative in %s, whose further vectors may be"
                  + " any basis; use thinSvd, which is full_matrices=False in a script")
              .formatted(svd.u().shape(-2), svd.v().shape(-2), svd.isWide() ? "vh" : "u"));
    }
    return svd;
  }
}
