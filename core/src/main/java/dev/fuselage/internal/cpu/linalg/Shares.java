package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.memory.Threshold;
import java.util.function.LongConsumer;

/** Shares work among threads, if there is enough. Work is counted in multiply-adds of a product. */
final class Shares {
  /** From here a thread that is awake is worth asking: about ten microseconds. */
  private static final double BRIEF_WORK = Threshold.TASK_WORK.value() / 6.0;

  /** From here it is worth waking one. */
  private static final double LONG_WORK = 4.0 * Threshold.TASK_WORK.value();

  /** A share is a multiple of this, which the sides of all register tiles but the widest divide. */
  private static final int GRAIN = 24;

  private Shares() {}

  /** Some consecutive items. */
  interface Range {
    void run(int first, int count);
  }

  /** Whether the calling thread would do it all. */
  static boolean isLittle(double work) {
    return work < BRIEF_WORK;
  }

  /** Cuts items into a range for each thread. No result may depend on where the cuts fall. */
  static void run(int items, double work, CpuContext cpu, Range range) {
    run(items, work, 1, cpu, range);
  }

  /** The same, with several ranges for each thread where their work is uneven. */
  static void run(int items, double work, int perThread, CpuContext cpu, Range range) {
    if (work < (cpu.threads() == 1 ? LONG_WORK : BRIEF_WORK) || items == 0) {
      range.run(0, items);
      return;
    }
    int parts = (int) Math.min(cpu.threads() * perThread, 2 * work / BRIEF_WORK);
    int grain = items >= 2 * GRAIN * parts ? GRAIN : 1;
    int share = Math.ceilDiv(Math.ceilDiv(items, parts), grain) * grain;
    forEach(
        Math.ceilDiv(items, share),
        work,
        cpu,
        task -> range.run((int) task * share, Math.min(share, items - (int) task * share)));
  }

  /** Runs tasks that have this much work in all. */
  static void forEach(long tasks, double work, CpuContext cpu, LongConsumer task) {
    if (work >= LONG_WORK) {
      cpu.forEach(tasks, task);
    } else if (work >= BRIEF_WORK && tasks > 1) {
      cpu.forEachBrief(tasks, task);
    } else {
      for (long i = 0; i < tasks; i++) {
        task.accept(i);
      }
    }
  }

  /** What is left of the machine to each of some tasks that run at once. */
  static CpuContext within(int tasks, CpuContext cpu) {
    return tasks == 1 ? cpu : new CpuContext(Math.ceilDiv(cpu.threads(), tasks), cpu.tier());
  }
}
