package dev.fuselage.internal.loader;

import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Which classes live at least as long as which. */
public final class Loaders {
  private Loaders() {}

  /**
   * Holds a value for a {@link ClassCache}'s entry: strongly, unless that would keep alive a loader
   * that could go before the entry's class. Then the collector may take the value.
   *
   * @param mentioned the classes that the value keeps alive
   */
  public static <T> Supplier<@Nullable T> hold(
      T value, Class<?> key, Collection<Class<?>> mentioned) {
    return mentioned.stream().allMatch(type -> outlives(type, key) || outlivesUs(type))
        ? () -> value
        : new WeakReference<>(value)::get;
  }

  static boolean outlivesUs(Class<?> type) {
    return outlives(type, Loaders.class);
  }

  private static boolean outlives(Class<?> elder, Class<?> other) {
    ClassLoader loader = other.getClassLoader();
    while (loader != null && loader != elder.getClassLoader()) {
      loader = loader.getParent();
    }
    return loader == elder.getClassLoader();
  }
}
