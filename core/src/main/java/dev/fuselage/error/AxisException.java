package dev.fuselage.error;

/**
 * An axis that an array does not have: NumPy's {@code AxisError}.
 *
 * {@snippet :
 * try {
 *   Nd.ones(2, 2).sum(2);
 * } catch (AxisException missing) {
 *   IO.println(missing.getMessage());
 * }
 * }
 */
public final class AxisException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception; the message names the axis and the number of dimensions. */
  public AxisException(String message) {
    super(message);
  }
}
