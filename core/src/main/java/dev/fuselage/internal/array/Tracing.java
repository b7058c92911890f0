package dev.fuselage.internal.array;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** Marks the time during which a thread runs a function on stand-ins for its arguments. */
public final class Tracing {
  /** The arrays whose values the function has used so far. */
  private static final ScopedValue<Set<ArrayHandle>> USED = ScopedValue.newInstance();

  /** Whether every enclosing trace is applied just once, at once, and to one example. */
  private static final ScopedValue<Boolean> USED_ONCE = ScopedValue.newInstance();

  /** Stands for them where no function is traced after all. */
  private static final Set<ArrayHandle> SUSPENDED = new HashSet<>();

  /** Until something has been traced, no operation need look for a scoped value. */
  private static volatile boolean hasBegun;

  private Tracing() {}

  /** Whether this thread is tracing, so that anything stateful would happen once, not per call. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean isActive() {
    return hasBegun && USED.orElse(SUSPENDED) != SUSPENDED;
  }

  /** Runs code that is no part of the function being traced, if there is one. */
  public static void suspended(Runnable code) {
    ScopedValue.where(USED, SUSPENDED).where(USED_ONCE, false).run(code);
  }

  /** Runs the function, and adds to {@code used} every array whose values it uses. */
  static <T> T trace(Set<ArrayHandle> used, Supplier<T> function) {
    hasBegun = true;
    return ScopedValue.where(USED, used).call(function::get);
  }

  /** Runs the function as part of the trace that is being made, or else of one that is not kept. */
  public static <T> T within(Supplier<T> function) {
    return isActive() ? function.get() : trace(new HashSet<>(), function);
  }

  /** Whether what is done now stands for many runs, so that anything stateful is refused. */
  public static boolean isRepeated() {
    return isActive() && !USED_ONCE.orElse(false);
  }

  /**
   * Runs work that makes traces, and says whether each is applied just once. The caller must know
   * that of all the traces that the work makes, or else say so again around them.
   */
  public static <T> T usedOnce(boolean isSo, Supplier<T> work) {
    return ScopedValue.where(USED_ONCE, isSo && !isRepeated()).call(work::get);
  }

  static void noteUse(ArrayHandle array) {
    if (!array.isWeak() && isActive()) {
      USED.get().add(array);
    }
  }
}
