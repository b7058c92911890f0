package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.builtin.Types;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.ErrorValue;
import dev.fuselage.script.internal.value.Singleton;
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
      return cleanUpAfter(error, frame, code);
    }
    Object returned = frame.returned;
    int jump = cleanup.run(frame, code);
    if (jump != end()) {
      return jump;
    }
    frame.returned = returned;
    return next;
  }

  /** A jump or another error takes the place of this one only if a bare handler could catch it. */
  private int cleanUpAfter(PythonError error, Frame frame, Code code) {
    boolean persists = !error.errorClass().isSubclassOf(ErrorClass.BASE_EXCEPTION.pythonName());
    int jump;
    try {
      jump = frame.host.whileHandling(error, () -> cleanup.run(frame, code));
    } catch (PythonError later) {
      throw persists ? error : later;
    }
    if (jump == end() || persists) {
      throw error;
    }
    return jump;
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
        return frame.host.whileHandling(error, () -> run(handler, error, frame, code));
      }
    }
    throw error;
  }

  private int run(Handler handler, PythonError error, Frame frame, Code code) {
    if (handler.target == null) {
      return runToEnd(handler.block, frame, code);
    }
    handler.target.assign(frame, ErrorValue.caught(error));
    try {
      return runToEnd(handler.block, frame, code);
    } finally {
      // The block may have deleted the name already.
      handler.target.assign(frame, Singleton.NONE);
      handler.target.delete(frame);
    }
  }

  private int runToEnd(Block block, Frame frame, Code code) {
    int next = block.run(frame, code);
    return next == block.end() ? end() : next;
  }
}
