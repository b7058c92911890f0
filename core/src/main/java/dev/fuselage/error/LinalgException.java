package dev.fuselage.error;

/**
 * A matrix that is singular or not positive definite, or an iteration that does not converge:
 * NumPy's {@code LinAlgError}.
 *
 * {@snippet :
 * try {
 *   Linalg.inv(Nd.ones(2, 2));
 * } catch (LinalgException singular) {
 *   IO.println(singular.getMessage());
 * }
 * }
 */
public final class LinalgException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception; the message names the operation and what is wrong with the matrix. */
  public LinalgException(String message) {
    super(message);
  }
}
