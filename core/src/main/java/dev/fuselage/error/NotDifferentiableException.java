package dev.fuselage.error;

/**
 * A derivative was asked of an operation that has no rule. The message names the operation, and for
 * a lambda its line.
 *
 * {@snippet :
 * try {
 *   throw new NotDifferentiableException("betainc has no derivative in its argument 0");
 * } catch (UnsupportedOperationException noRule) {
 *   IO.println(noRule.getMessage());
 * }
 * }
 */
public final class NotDifferentiableException extends UnsupportedOperationException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception; the message names what has no derivative. */
  public NotDifferentiableException(String message) {
    super(message);
  }
}
