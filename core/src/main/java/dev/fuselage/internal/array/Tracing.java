package dev.fuselage.internal.array;

import java.util.function.Supplier;

/** Marks the time during which a thread runs a function on stand-ins for its arguments. */
public final class Tracing {
  private static final ScopedValue<Boolean> ACTIVE = ScopedValue.newInstance();

  private Tracing() {}

  /** Whether this thread is tracing, so that anything stateful would happen once, not per call. */
  public static boolean isActive() {
    return ACTIVE.isBound();
  }

  static <T> T trace(Supplier<T> function) {
    return ScopedValue.where(ACTIVE, true).call(function::get);
  }
}
