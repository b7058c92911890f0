package dev.fuselage.internal.transform.algorithm;

import dev.fuselage.NdArray;
import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.ops.linalg.Decompositions;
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
      case INVERSE, INVERSE_OR_NAN ->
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
          Eigenpairs.general(first, isAlone ? Eigenpairs.vectorsFor(a, first) : results.get(1));
      case SVD ->
          isAlone
              ? SingularFactors.of(a)
              : new FullSingularFactors(results.get(1), first, results.get(2), needs);
      case LEAST_SQUARES -> Pseudoinverses.leastSquares(a, operands.get(1), operands.get(2), first);
      case PSEUDOINVERSE -> Pseudoinverses.pseudoinverse(a, operands.get(1), first);
      case EXPONENTIAL -> new MatrixExponential(a);
    };
  }
}
