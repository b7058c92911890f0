package dev.fuselage.error;

/**
 * A derivative was asked of an operation that has no rule. The message names the operation, and for
 * a lambda its line.
 *
 * {@snippet :
 * try {
 *   Program.of(a -> Special.betainc(a, 2, 0.5)).grad(0).call(3.0);
 * } catch (NotDifferentiableException noRule) {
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
