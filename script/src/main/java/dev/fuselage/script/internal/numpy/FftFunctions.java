package dev.fuselage.script.internal.numpy;

import org.jspecify.annotations.Nullable;

/** {@code numpy.fft}. */
final class FftFunctions {
  private FftFunctions() {}

  static @Nullable Object define(String name) {
    return null;
  }
}
