package dev.fuselage.script.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.fuselage.script.internal.run.Columns;
import dev.fuselage.script.internal.run.Frame;
import dev.fuselage.script.internal.run.Variable;
import org.jspecify.annotations.Nullable;

/** A register that has a value from the frame when the loop is entered. */
sealed interface Input {
  int register();

  /** The value, or null if it is unbound. */
  @Nullable Object read(Frame frame);

  /** A variable of the script. */
  record OfVariable(int register, Variable variable) implements Input {
    @Override
    public @Nullable Object read(Frame frame) {
      return variable.find(frame);
    }
  }

  /** A part of the loop's own cursor, or of one of its columns. */
  record OfCursor(int register, Part part, int column) implements Input {
    /** What a cursor is made of. */
    enum Part {
      POSITION,
      /** The position at which to end or pause. */
      STOP,
      START,
      STEP,
      ARRAY
    }

    @Override
    public Object read(Frame frame) {
      if (part == Part.POSITION) {
        return frame.cursor().position();
      }
      Columns columns = requireNonNull(frame.cursor().columns());
      if (part == Part.STOP) {
        long position = frame.cursor().position();
        return position + Math.min(columns.length() - position, WatchedLoop.PASSES_PER_REPORT);
      }
      Object source = columns.columns().get(column);
      if (source instanceof Columns.Counter(long start, long step)) {
        return part == Part.START ? start : step;
      }
      return source;
    }
  }
}
