package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.Value;

/** Takes the cotangent of each load from a table that is differentiated. */
@FunctionalInterface
public interface LoadSink {
  /** For functions with no such table. */
  LoadSink NONE =
      (_, _) -> {
        throw new IllegalStateException("no table was to be differentiated");
      };

  /**
   * What is to be added to an element of a table's cotangent.
   *
   * @param guard where it is false, the offset and the amount are arbitrary
   * @param amount float32 for a table of float16
   */
  record Addition(int table, Value guard, Value offset, Value amount) {}

  /**
   * Is called while the load's function is being built.
   *
   * @param isInLoop whether that is a loop's body, outside which its values cannot be used
   */
  void add(Addition addition, boolean isInLoop);
}
