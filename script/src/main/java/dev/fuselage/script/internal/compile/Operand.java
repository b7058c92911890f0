package dev.fuselage.script.internal.compile;

import dev.fuselage.internal.element.ElementType;

/** What an instruction reads. */
sealed interface Operand {
  /** A variable of the script, a part of a loop's state, or a temporary. */
  record Register(int number) implements Operand {}

  /** A Python bool, int or float. */
  record Constant(ElementType type, long bits) implements Operand {
    static Constant of(long value) {
      return new Constant(ElementType.PLAIN_INT, value);
    }
  }
}
