package dev.fuselage.script;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.numpy.PrintOptions;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * The place in a script that answers for work done on its behalf, such as evaluating a result.
 *
 * @param printOptions those of the run
 */
record Origin(Position position, PrintOptions printOptions) {
  /** Does work that runs the script's code or prints its values, as {@link #guard} does. */
  <T> T run(Supplier<T> work) {
    return guard(() -> printOptions.apply(work));
  }

  /** Does the work, and reports its failure as the script's. */
  <T> T guard(Supplier<T> work) {
    return guard(position, work);
  }

  static <T> T guard(Position position, Supplier<T> work) {
    try {
      return work.get();
    } catch (ScriptException placed) {
      throw placed;
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError failure) {
      PythonError error = PythonError.from(failure);
      throw new ScriptException(Objects.requireNonNullElse(error.position(), position), error);
    }
  }
}
