package dev.fuselage.internal.cpu;

import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.internal.cpu.code.Tier;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** What a kernel may use of the machine. */
public final class CpuContext {
  private final int threads;
  private final Tier tier;
  private final Thread caller = Thread.currentThread();

  CpuContext(int threads, Tier tier) {
    this.threads = threads;
    this.tier = tier;
  }

  /** A context for algorithms that are run on their own. */
  public static CpuContext of(int threads, boolean simd) {
    return new CpuContext(threads, simd ? Tier.ALWAYS : Tier.NEVER);
  }

  /** How many tasks may run at once: 1 if some memory is confined to the calling thread. */
  public int threads() {
    return threads;
  }

  /** Whether Vector API code may be loaded and run. */
  public boolean simd() {
    return tier != Tier.NEVER;
  }

  /** Runs tasks 0 to {@code taskCount - 1}, which are started in that order. */
  public void forEach(long taskCount, LongConsumer task) {
    Workers.run(threads, taskCount, () -> task);
  }

  /** As {@link #forEach}, for tasks of a few microseconds, which wait for no thread to wake. */
  public void forEachBrief(long taskCount, LongConsumer task) {
    Workers.runBrief(threads, taskCount, () -> task);
  }

  /** Ends a long task, on whichever thread, if the thread that asked for it was interrupted. */
  void checkInterrupt() {
    if (caller.isInterrupted()) {
      throw new EvaluationInterruptedException();
    }
  }

  Tier tier() {
    return tier;
  }

  /** As {@link #forEach}, but each thread makes its own task runner, which may hold scratch. */
  void forEachWith(long taskCount, Supplier<LongConsumer> runner) {
    Workers.run(threads, taskCount, runner);
  }
}
