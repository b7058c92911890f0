package dev.fuselage.error;

/**
 * An allocation that neither the heap nor the native memory limit has room for. Every array stays
 * usable.
 *
 * {@snippet :
 * try {
 *   Nd.zeros(1L << 50).eval();
 * } catch (MemoryLimitException tooLarge) {
 *   IO.println(tooLarge.getMessage());
 * }
 * }
 */
public final class MemoryLimitException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception; the message names the size asked for and the limit. */
  public MemoryLimitException(String message) {
    super(message);
  }
}
