package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;

/** Gives the tangent of each load from a table that is differentiated. */
@FunctionalInterface
public interface LoadSource {
  /** Is called while the load's function is being built, which may be a loop's body. */
  Value tangent(int table, Value guard, ScalarType type, Value offset);
}
