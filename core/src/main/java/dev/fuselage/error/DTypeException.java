package dev.fuselage.error;

/**
 * An operation or a cast that the dtypes involved do not allow: NumPy's {@code TypeError}.
 *
 * {@snippet :
 * try {
 *   Nd.ones(3).bitwiseAnd(1);
 * } catch (DTypeException floatsHaveNoBits) {
 *   IO.println(floatsHaveNoBits.getMessage());
 * }
 * }
 */
public final class DTypeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception; the message names the operation and the dtypes. */
  public DTypeException(String message) {
    super(message);
  }
}
