package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.builtin.Types;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.ErrorValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code try} statement. The steps after this one are its body, its handlers, its {@code else}
 * and its {@code finally}, in that order.
 */
record Try(Block body, List<Handler> handlers, Block otherwise, Block cleanup, Position position)
    implements Step.Enclosing {
  /** {@code except classes as target}. */
  record Handler(Term classes, @Nullable Target target, Block block) {}

  @Override
  public int end() {
    return cleanup.end();
  }

  @Override
  public int execute(Frame frame, Code code, int number) {
    int next;
    try {
      next = attempt(frame, code);
    } catch (PythonError error) {
      int jump = cleanup.run(frame, code);
      if (jump == end() || error.errorClass() == ErrorClass.KEYBOARD_INTERRUPT) {
        throw error;
      }
      return jump;
    }
    int jump = cleanup.run(frame, code);
    return jump == end() ? next : jump;
  }

  private int attempt(Frame frame, Code code) {
    int next;
    try {
      next = body.run(frame, code);
    } catch (PythonError error) {
      return handle(error, frame, code);
    }
    return next == body.end() ? runToEnd(otherwise, frame, code) : next;
  }

  private int handle(PythonError error, Frame frame, Code code) {
    for (Handler handler : handlers) {
      if (Types.catches(frame.evaluate(handler.classes), error)) {
        if (handler.target != null) {
          handler.target.assign(frame, new ErrorValue(error));
        }
        PythonError outer = frame.handled;
        frame.handled = error;
        try {
          return runToEnd(handler.block, frame, code);
        } finally {
          frame.handled = outer;
        }
      }
    }
    throw error;
  }

  private int runToEnd(Block block, Frame frame, Code code) {
    int next = block.run(frame, code);
    return next == block.end() ? end() : next;
  }
}
