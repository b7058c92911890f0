package dev.fuselage.script.internal.builtin;

import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Namespace;
import org.jspecify.annotations.Nullable;

/** The clocks of Python's {@code time} module. */
public final class TimeModule {
  public static final Namespace NAMESPACE = new Namespace("time", TimeModule::define);

  private TimeModule() {}

  private static @Nullable Object define(String name) {
    return switch (name) {
      case "time" -> new Builtin(name, "", _ -> System.currentTimeMillis() / 1e3);
      case "perf_counter", "monotonic" -> new Builtin(name, "", _ -> System.nanoTime() / 1e9);
      default -> null;
    };
  }
}
