package dev.fuselage.internal.ufunc;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Remembers the scalar functions of built-in operations, which cost more to build than to use. */
public final class Functions {
  /** Keys may hold record types and lambdas, of which a program can make any number. */
  private static final int MAX_ENTRIES = 4096;

  private static final Map<List<?>, Object> BUILT = new ConcurrentHashMap<>();

  private Functions() {}

  /**
   * What {@code build} gives, which must depend on the key alone. It may use this cache itself.
   *
   * @param key a name for the operation, and then whatever its function varies with
   */
  @SuppressWarnings("unchecked") // one name, one type
  public static <T> T cached(List<?> key, Supplier<T> build) {
    Object found = BUILT.get(key);
    if (found == null) {
      found = build.get();
      if (BUILT.size() >= MAX_ENTRIES) {
        BUILT.clear();
      }
      BUILT.put(key, found);
    }
    return (T) found;
  }
}
