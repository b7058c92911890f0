package dev.fuselage.script;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.error.PythonError;
import java.util.Objects;
import java.util.function.Supplier;

/** The place in a script that answers for work done on its behalf, such as evaluating a result. */
record Origin(String fileName, Position position) {
  static final Position START = new Position(1, 1);

  /** Does the work, and reports its failure as the script's. */
  <T> T guard(Supplier<T> work) {
    try {
      return work.get();
    } catch (ScriptException placed) {
      throw placed;
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError failure) {
      PythonError error = PythonError.from(failure);
      throw new ScriptException(
          fileName, Objects.requireNonNullElse(error.position(), position), error);
    }
  }
}
