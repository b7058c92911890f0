package dev.fuselage.internal.cpu;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets parallel tasks do one short step each in the order of their numbers. Tasks start in that
 * order too, so the one whose turn it is is always running.
 */
final class Turns {
  private static final int SPINS = 100;

  /** On a busy machine the task whose turn it is may be waiting for this very core. */
  private static final int YIELDS = 100;

  /** Fewer tasks than this end before another thread has woken. */
  private static final int FEW = 16;

  private final AtomicLong turn = new AtomicLong();
  private final AtomicLong firstFailed = new AtomicLong(Long.MAX_VALUE);

  private Turns() {}

  /** Runs tasks, each of which awaits its turn and passes it once. */
  static void run(CpuContext context, long taskCount, Function<Turns, LongConsumer> newWorker) {
    run(context, taskCount, FEW, newWorker);
  }

  /** As the other {@code run}, on several threads from {@code fewest} tasks up. */
  static void run(
      CpuContext context, long taskCount, int fewest, Function<Turns, LongConsumer> newWorker) {
    Turns turns = new Turns();
    Workers.run(
        taskCount < fewest ? 1 : context.threads(),
        taskCount,
        () ->
            new LongConsumer() {
              private @Nullable LongConsumer worker;

              @Override
              public void accept(long task) {
                try {
                  worker = worker != null ? worker : newWorker.apply(turns);
                  worker.accept(task);
                } catch (RuntimeException | Error failure) {
                  turns.firstFailed.accumulateAndGet(task, Math::min);
                  throw failure;
                }
              }
            });
  }

  @SuppressWarnings("ThreadPriorityCheck") // only speed depends on the yield
  void await(long task) {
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

  void pass() {
    turn.incrementAndGet();
  }
}
