package dev.fuselage.script.internal.numpy;

import org.jspecify.annotations.Nullable;

/** {@code scipy.signal}. */
final class SignalFunctions {
  private SignalFunctions() {}

  static @Nullable Object define(String name) {
    return null;
  }
}
