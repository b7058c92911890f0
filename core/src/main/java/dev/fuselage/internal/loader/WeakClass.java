package dev.fuselage.internal.loader;

import java.lang.ref.WeakReference;
import java.util.Optional;

/** Names a class without keeping it loaded. A class has one of these, so it can be in a key. */
public final class WeakClass {
  private static final ClassCache<WeakClass> KNOWN = new ClassCache<>(WeakClass::new);

  private final WeakReference<Class<?>> type;
  private final String name;

  private WeakClass(Class<?> type) {
    this.type = new WeakReference<>(type);
    this.name = type.getName();
  }

  public static WeakClass of(Class<?> type) {
    return KNOWN.get(type);
  }

  /** The class, unless it has been unloaded. */
  public Optional<Class<?>> get() {
    return Optional.ofNullable(type.get());
  }

  @Override
  public String toString() {
    return name;
  }
}
