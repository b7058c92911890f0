package dev.fuselage.internal.scalar;

/**
 * A named pure function with one result, such as float64 {@code exp}. A back end compiles it once
 * and shares it among kernels. Routines are constants and compare by identity.
 */
public final class Routine {
  private final String name;
  private final ScalarFunction function;

  /** Names {@code function}; the name is unique among routines, and is a C and Java identifier. */
  public Routine(String name, ScalarFunction function) {
    if (function.results().size() != 1 || function.hasEffect() || function.usesTables()) {
      throw new IllegalArgumentException("routine " + name + " must be pure, with one result");
    }
    this.name = name;
    this.function = function;
  }

  public String name() {
    return name;
  }

  public ScalarFunction function() {
    return function;
  }

  @Override
  public String toString() {
    return name;
  }
}
