package dev.fuselage.internal.loader;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A value for each class, which keeps neither that class's loader alive nor ours. A plain {@link
 * ClassValue} on {@code Long} would hold its value, and so Fuselage's loader, for good.
 */
public final class ClassCache<V> {
  private final Function<Class<?>, V> compute;
  private final Map<Class<?>, V> ofElders = new ConcurrentHashMap<>();
  private final ClassValue<V> ofOthers =
      new ClassValue<>() {
        @Override
        protected V computeValue(Class<?> type) {
          return compute.apply(type);
        }
      };

  /** Threads that ask at once may each compute a class's value, but all get the same one. */
  public ClassCache(Function<Class<?>, V> compute) {
    this.compute = compute;
  }

  public V get(Class<?> type) {
    V known = ofElders.get(type);
    if (known != null) {
      return known;
    }
    if (!Loaders.outlivesUs(type)) {
      return ofOthers.get(type);
    }
    V computed = compute.apply(type);
    return ofElders.computeIfAbsent(type, _ -> computed);
  }

  public void remove(Class<?> type) {
    if (ofElders.remove(type) == null) {
      ofOthers.remove(type);
    }
  }
}
