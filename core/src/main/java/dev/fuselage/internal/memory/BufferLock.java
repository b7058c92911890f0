package dev.fuselage.internal.memory;

import dev.fuselage.error.EvaluationInterruptedException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.StampedLock;

/**
 * The lock of a buffer. Evaluations take theirs in one order, and so may wait for good. But a
 * user's code that runs in the midst of one may ask for any, even one that its own thread holds, so
 * it gives up after a while.
 */
public final class BufferLock extends StampedLock {
  private static final long serialVersionUID = 1;
  private static final long PATIENCE_SECONDS = 2;
  private static final ScopedValue<String> GUEST = ScopedValue.newInstance();

  /** Runs a user's code, for which {@code guest} is the name in messages. */
  public static void runAmidEvaluation(String guest, Runnable code) {
    ScopedValue.where(GUEST, guest).run(code);
  }

  @Override
  public long readLock() {
    long stamp = tryReadLock();
    return stamp != 0 ? stamp : GUEST.isBound() ? await(false) : super.readLock();
  }

  @Override
  public long writeLock() {
    long stamp = tryWriteLock();
    return stamp != 0 ? stamp : GUEST.isBound() ? await(true) : super.writeLock();
  }

  private long await(boolean writes) {
    long stamp;
    try {
      stamp =
          writes
              ? tryWriteLock(PATIENCE_SECONDS, TimeUnit.SECONDS)
              : tryReadLock(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new EvaluationInterruptedException();
    }
    if (stamp == 0) {
      throw new IllegalStateException(
          GUEST.get()
              + (writes
                  ? " writes to an array that is being evaluated from; it may write only to its outputs"
                  : " reads an array that is being written; give that array to it as an operand"));
    }
    return stamp;
  }
}
