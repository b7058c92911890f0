package dev.fuselage.internal.record;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * What has lately been computed from one set of labels. Without it, each operation on a short slice
 * would visit every string of the whole vector. It lasts only until the next collection, since
 * labels that are merged again and again would otherwise keep all their successors alive.
 */
final class Derivations {
  private static final int MOST = 16;

  private volatile WeakReference<Map<Object, Object>> recent = new WeakReference<>(null);

  @SuppressWarnings("unchecked") // a key has one kind of value
  <T> T get(Object key, Supplier<T> compute) {
    Map<Object, Object> known = recent.get();
    if (known == null || known.size() > MOST) {
      known = new ConcurrentHashMap<>();
      recent = new WeakReference<>(known);
    }
    T value = (T) known.get(key);
    if (value == null) {
      value = compute.get();
      known.put(key, value);
    }
    return value;
  }
}
