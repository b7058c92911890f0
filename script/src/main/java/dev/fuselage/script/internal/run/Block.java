package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.error.PythonError;

/** The steps from {@code start} up to {@code end}, inside a {@code try} or a {@code with}. */
record Block(int start, int end) {
  /** Gives {@link #end}, or the target of a {@code break}, {@code continue} or {@code return}. */
  int run(Frame frame, Code code) {
    Cursor around = frame.cursor;
    try {
      return code.run(frame, start, end);
    } catch (StackOverflowError | OutOfMemoryError exhausted) {
      throw PythonError.from(exhausted);
    } finally {
      while (frame.cursor != around) {
        frame.endLoop();
      }
    }
  }
}
