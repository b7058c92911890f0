package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Operator;

/** What can be assigned to. */
public interface Target {
  void assign(Frame frame, Object value);

  /** {@code this op= operand}. The parts of the target are evaluated once. */
  default void update(Frame frame, Operator operator, Term operand) {
    throw new IllegalStateException("the parser takes no augmented assignment to several targets");
  }

  default void delete(Frame frame) {
    throw PythonError.unsupported("'del' of anything but a variable or an item");
  }
}
