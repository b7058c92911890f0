package dev.fuselage.script.internal.numpy;

import org.jspecify.annotations.Nullable;

/** {@code scipy.linalg}. */
final class SciPyLinalgFunctions {
  private SciPyLinalgFunctions() {}

  static @Nullable Object define(String name) {
    return null;
  }
}
