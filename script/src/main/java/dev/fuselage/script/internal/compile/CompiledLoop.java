package dev.fuselage.script.internal.compile;

import dev.fuselage.internal.element.Lease;
import org.jspecify.annotations.Nullable;

/** The superclass of every generated loop. */
abstract class CompiledLoop {
  /**
   * Runs from the loop's head, and gives the step that the interpreter is to do next, or its
   * complement if that step failed a check.
   *
   * @param cells as {@link Routine.Ports} lays them out
   * @param lines takes the outputs that are lines, by their numbers
   */
  abstract int run(long[] cells, Lease[] arrays, @Nullable Line[] lines);
}
