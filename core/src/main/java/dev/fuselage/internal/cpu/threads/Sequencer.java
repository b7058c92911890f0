package dev.fuselage.internal.cpu.threads;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets parallel tasks do one short step each in the order of their numbers. Tasks start in that
 * order too, so the one whose turn it is is always running.
 */
public final class Sequencer {
  private static final int SPINS = 100;

  /** On a busy machine the task whose turn it is may be waiting for this very core. */
  private static final int YIELDS = 100;

  private final AtomicLong turn = new AtomicLong();
  private final AtomicLong firstFailed = new AtomicLong(Long.MAX_VALUE);

  /** Tells later tasks that a turn will never be passed. */
  public void fail(long task) {
    firstFailed.accumulateAndGet(task, Math::min);
  }

  @SuppressWarnings("ThreadPriorityCheck") // only speed depends on the yield
  public void await(long task) {
    for (long spins = 0; turn.get() != task; spins++) {
      if (firstFailed.get() < task) {
        throw new CancellationException(
            "an earlier task failed, and its exception is the one reported");
      }
      if (spins < SPINS) {
        Thread.onSpinWait();
      } else if (spins < SPINS + YIELDS) {
        Thread.yield();
      } else {
        LockSupport.parkNanos(1);
      }
    }
  }

  public void pass() {
    turn.incrementAndGet();
  }
}
