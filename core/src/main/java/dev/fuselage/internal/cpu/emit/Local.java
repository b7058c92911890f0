package dev.fuselage.internal.cpu.emit;

import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/** Where generated code keeps the value of an instruction. */
sealed interface Local {
  ScalarType type();

  /** Nowhere: it is a literal. */
  record Literal(ScalarType type, long bits) implements Local {}

  /** In a variable of a primitive type. An int holds narrower types in canonical form. */
  record Scalar(ScalarType type, int slot) implements Local {}

  /** In a variable for each vector, or for a bool in masks of the species of {@code lane}. */
  record Lanes(ScalarType type, List<Integer> slots, ScalarType lane) implements Local {}

  /** The variables that hold a loop's state. */
  record State(List<? extends Local> variables) implements Local {
    @Override
    public ScalarType type() {
      return ScalarType.BOOL;
    }
  }
}
