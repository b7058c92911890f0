package dev.fuselage.script.internal.numpy;

import dev.fuselage.Ufunc;
import org.jspecify.annotations.Nullable;

/** {@code scipy.special}. */
final class SpecialFunctions {
  private SpecialFunctions() {}

  static @Nullable Object define(String name) {
    return name.equals("erf") ? new UfuncValue(Ufunc.ERF) : null;
  }
}
