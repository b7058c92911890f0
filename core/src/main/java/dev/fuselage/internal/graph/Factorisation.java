package dev.fuselage.internal.graph;

import java.util.Locale;

/**
 * Dense linear algebra on each matrix of a batch. It runs on the host for every device, and in
 * double precision for every type, as NumPy's does.
 *
 * <p>Operands and results have the shape (batch..., rows, columns), with one batch. A list of
 * numbers is a column, and so is a single one.
 *
 * @param complexOperands a bit for each operand, set if it has two fields
 * @param complexResults the same for the results
 */
public record Factorisation(Kind kind, int complexOperands, int complexResults)
    implements Algorithm {

  /** What is computed. Where a result may have several shapes, the one that it is given decides. */
  public enum Kind {
    /** From A and B, the X of AX = B. */
    SOLVE(true),
    INVERSE(true),
    /** All NaN for a singular matrix, as a derivative that does not exist must be. */
    INVERSE_OR_NAN(false),
    DETERMINANT(false),
    /** The determinant's sign, and the logarithm of its magnitude. */
    LOG_DETERMINANT(false),
    /** The transposed cofactors: the determinant's derivative, which a singular matrix has too. */
    ADJUGATE(false),
    /** L and U in one matrix, and the row of A that each row of their product is. */
    LU(false),
    /** From the factors of {@link #LU}, B, and the rows, the X of AX = B. */
    LU_SOLVE(true),
    /** From a lower triangle and B, the X of LX = B. */
    LOWER_SOLVE(true),
    UPPER_SOLVE(true),
    /** From the lower triangle of A, the L of A = LL*. */
    CHOLESKY(true),
    /** R, and then Q if there is a second result. */
    QR(false),
    /** R above the reflectors, and their factors. */
    RAW_QR(false),
    /** From a lower triangle, the ascending eigenvalues, and then perhaps the vectors. */
    HERMITIAN_EIGEN(false),
    /** The complex eigenvalues, and then perhaps the vectors. */
    EIGEN(true),
    /** The descending singular values, and then perhaps U and V*. */
    SVD(true),
    /**
     * From A, B and the ratio under which a singular value counts as zero: the shortest X that
     * minimises AX - B, the squared residuals at full rank, the rank, and the singular values.
     */
    LEAST_SQUARES(true),
    /** From A and that ratio. Unlike singular vectors, it has a derivative at repeated values. */
    PSEUDOINVERSE(true),
    EXPONENTIAL(false);

    private final boolean refusesSome;

    Kind(boolean refusesSome) {
      this.refusesSome = refusesSome;
    }
  }

  @Override
  public String title() {
    return kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  @Override
  public boolean mayFail() {
    return kind.refusesSome;
  }
}
