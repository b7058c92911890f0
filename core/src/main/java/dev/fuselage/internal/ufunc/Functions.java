package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.memory.Memo;
import java.util.List;
import java.util.function.Supplier;

/** Remembers the scalar functions of built-in operations, which cost more to build than to use. */
public final class Functions {
  /** Keys may hold record types and lambdas, of which a program can make any number. */
  private static final Memo<List<?>, Object> BUILT = new Memo<>(4096);

  private Functions() {}

  /**
   * What {@code build} gives, which must depend on the key alone. It may use this cache itself.
   *
   * @param key a name for the operation, and then whatever its function varies with
   */
  @SuppressWarnings("unchecked") // one name, one type
  public static <T> T cached(List<?> key, Supplier<T> build) {
    return (T) BUILT.get(key, build);
  }
}
