package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.error.Position;

/** A quicker way through one loop, which the interpreter tries before each pass. */
public interface Shortcut {
  /**
   * Does any number of the loop's steps, and leaves the frame as the interpreter would have.
   *
   * @return the step that is next, which is {@code head} if it did nothing
   */
  int take(Frame frame, Code code, int head);

  /** Makes the shortcuts of a script. */
  interface Source {
    /** A new one, for a loop that is inside {@code depth} others of its function. */
    Shortcut forLoop(Position position, int depth);
  }
}
