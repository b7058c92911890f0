package dev.fuselage.internal.cpu.threads;

import dev.fuselage.internal.cpu.machine.Tier;
import java.util.function.LongConsumer;

/**
 * What a kernel may use of the machine.
 *
 * @param threads how many tasks may run at once: 1 if some memory is confined to the calling thread
 */
public record CpuContext(int threads, Tier tier) {
  public CpuContext onOneThread() {
    return threads == 1 ? this : new CpuContext(1, tier);
  }

  /** Runs tasks 0 to {@code taskCount - 1}, which are started in that order. */
  public void forEach(long taskCount, LongConsumer task) {
    Workers.run(threads, taskCount, () -> task);
  }

  /** As {@link #forEach}, for tasks of a few microseconds, which wait for no thread to wake. */
  public void forEachBrief(long taskCount, LongConsumer task) {
    Workers.runBrief(threads, taskCount, () -> task);
  }
}
