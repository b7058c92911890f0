package dev.fuselage.internal.cpu.threads;

import dev.fuselage.error.EvaluationInterruptedException;
import java.util.function.BooleanSupplier;

/** Ends the loops of generated code, which need never end by themselves. */
public final class Interrupts {
  /** The passes that the loops of one call make, all together, from one check to the next. */
  public static final int PASSES_PER_CHECK = 1 << 16;

  private static final ScopedValue<BooleanSupplier> ABANDONED = ScopedValue.newInstance();

  private Interrupts() {}

  /** Runs work on another's behalf: its loops end once {@code abandoned} holds. */
  public static void runUnless(BooleanSupplier abandoned, Runnable work) {
    ScopedValue.where(ABANDONED, abandoned).run(work);
  }

  public static boolean callUnless(BooleanSupplier abandoned, BooleanSupplier work) {
    return ScopedValue.where(ABANDONED, abandoned).call(work::getAsBoolean);
  }

  /** Throws if this thread's work is no longer wanted. */
  public static void check() {
    if (ABANDONED.isBound()
        ? ABANDONED.get().getAsBoolean()
        : Thread.currentThread().isInterrupted()) {
      throw new EvaluationInterruptedException();
    }
  }

  /** The same for work that is never done on another's behalf, at a fraction of the cost. */
  public static void checkOwn() {
    if (Thread.currentThread().isInterrupted()) {
      throw new EvaluationInterruptedException();
    }
  }
}
