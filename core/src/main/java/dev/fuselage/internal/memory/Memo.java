package dev.fuselage.internal.memory;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Remembers what is built from a key, for look-ups on the path of every small operation, where a
 * full cache's bookkeeping would show. Once it is full it starts again.
 *
 * @param <K> all that a value depends on
 * @param <V> what a lost race only builds twice
 */
public final class Memo<K, V> {
  private final Map<K, V> built = new ConcurrentHashMap<>();
  private final int capacity;

  public Memo(int capacity) {
    this.capacity = capacity;
  }

  /** What {@code build} gives, which may itself use this memo. */
  public V get(K key, Supplier<? extends V> build) {
    V found = built.get(key);
    if (found == null) {
      found = build.get();
      if (built.size() >= capacity) {
        built.clear();
      }
      built.put(key, found);
    }
    return found;
  }
}
