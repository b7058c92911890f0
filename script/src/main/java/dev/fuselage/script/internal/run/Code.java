package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Singleton;
import java.util.List;

/** The steps of a function, or of one statement at a script's top level. */
public final class Code {
  /** The step after a {@code return}, which is beyond any other. */
  static final int RETURNED = Integer.MAX_VALUE;

  private final Step[] steps;

  Code(List<Step> steps) {
    this.steps = steps.toArray(new Step[0]);
  }

  public int size() {
    return steps.length;
  }

  public Step step(int number) {
    return steps[number];
  }

  /** Runs it all, and gives what it returns. */
  Object run(Frame frame) {
    try {
      return run(frame, 0, steps.length) == RETURNED ? frame.returned : Singleton.NONE;
    } finally {
      while (frame.cursor != null) {
        frame.endLoop();
      }
    }
  }

  /** Runs from step {@code from} until it comes to one outside the range, and gives that. */
  int run(Frame frame, int from, int to) {
    int number = from;
    try {
      while (number >= from && number < to) {
        number = steps[number].execute(frame, this, number);
      }
      return number;
    } catch (RuntimeException failure) {
      throw PythonError.from(failure).at(steps[number].position());
    }
  }
}
