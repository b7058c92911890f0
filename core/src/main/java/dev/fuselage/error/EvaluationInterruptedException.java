package dev.fuselage.error;

/**
 * An evaluation that stopped because its thread was interrupted. The thread's interrupt status
 * stays set, and the array can be evaluated again.
 *
 * {@snippet :
 * try {
 *   Nd.arange(1_000_000).sum().eval();
 * } catch (EvaluationInterruptedException cancelled) {
 *   IO.println("cancelled");
 * }
 * }
 */
public final class EvaluationInterruptedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception. */
  public EvaluationInterruptedException() {
    super("the thread was interrupted during an evaluation");
  }
}
