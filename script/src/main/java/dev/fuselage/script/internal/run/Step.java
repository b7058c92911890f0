package dev.fuselage.script.internal.run;

import dev.fuselage.NdArray;
import dev.fuselage.internal.element.Statements;
import dev.fuselage.script.internal.builtin.Types;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.ErrorValue;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Values;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A simple statement, or a part of a compound one. A loop is laid out as a {@link LoopStart}, a
 * {@link LoopHead}, the test of a {@code while}, the body, a jump to the head, and a {@link
 * LoopEnd}.
 */
public interface Step {
  /** Where an error in this step is reported, unless a term has placed it. */
  Position position();

  /** Runs this step, which has {@code number} in {@code code}, and gives the number of the next. */
  int execute(Frame frame, Code code, int number);

  /** An expression on its own. */
  record Evaluate(Term value, Position position) implements Step {
    @Override
    public int execute(Frame frame, Code code, int number) {
      frame.evaluate(value);
      return number + 1;
    }
  }

  /** {@code a = b = value}. */
  record Assign(List<Target> targets, Term value, @Nullable ArrayWrite write, Position position)
      implements Step {
    @Override
    public int execute(Frame frame, Code code, int number) {
      if (write != null && write.target(frame) instanceof NdArray array) {
        Statements.withPassingReads(array, () -> assign(frame));
      } else {
        assign(frame);
      }
      return number + 1;
    }

    private void assign(Frame frame) {
      Object result = frame.evaluate(value);
      for (int i = 0; i < targets.size(); i++) {
        targets.get(i).assign(frame, result);
      }
    }
  }

  /** {@code target += value}. */
  record Update(
      Target target, Operator operator, Term value, @Nullable ArrayWrite write, Position position)
      implements Step {
    @Override
    public int execute(Frame frame, Code code, int number) {
      if (write != null && write.target(frame) instanceof NdArray array) {
        Statements.withPassingReads(array, () -> target.update(frame, operator, value));
      } else {
        target.update(frame, operator, value);
      }
      return number + 1;
    }
  }

  /** {@code del target}. */
  record Delete(Target target, Position position) implements Step {
    @Override
    public int execute(Frame frame, Code code, int number) {
      target.delete(frame);
      return number + 1;
    }
  }

  /**
   * Goes on if the condition holds, and otherwise jumps.
   *
   * @param join the step after the {@code if} statement, or the next one for a loop's test
   */
  record Branch(Term condition, int otherwise, int join, Position position) implements Step {
    @Override
    public int execute(Frame frame, Code code, int number) {
      return frame.test(condition) ? number + 1 : otherwise;
    }
  }

  /** Goes to another step. */
  record Jump(int to, Position position) implements Step {
    @Override
    public int execute(Frame frame, Code code, int number) {
      return to;
    }
  }

  /**
   * Begins a loop.
   *
   * @param iterable null for a {@code while}
   * @param title what a progress report calls it
   */
  record LoopStart(@Nullable Term iterable, String title, Position position) implements Step {
    @Override
    public int execute(Frame frame, Code code, int number) {
      Object items =
          iterable instanceof Invocation call
              ? call.evaluateForLoop(frame)
              : iterable == null ? null : frame.evaluate(iterable);
      frame.cursor = Cursor.start(frame, items, title);
      return number + 1;
    }
  }

  /**
   * Begins a pass, or jumps to the loop's end.
   *
   * @param target null for a {@code while}
   */
  record LoopHead(@Nullable Target target, int end, Shortcut shortcut, Position position)
      implements Step {
    @Override
    public int execute(Frame frame, Code code, int number) {
      Cursor cursor = frame.cursor();
      cursor.report();
      Limits.checkInterrupt();
      int next = shortcut.take(frame, code, number);
      if (next != number) {
        return next;
      }
      if (!cursor.advance(frame, target)) {
        return end;
      }
      frame.passes++;
      return number + 1;
    }
  }

  /** Ends a loop. */
  record LoopEnd(Position position) implements Step {
    @Override
    public int execute(Frame frame, Code code, int number) {
      frame.endLoop();
      return number + 1;
    }
  }

  /** {@code return value}. */
  record Return(Term value, Position position) implements Step {
    @Override
    public int execute(Frame frame, Code code, int number) {
      frame.returned = frame.evaluate(value);
      return Code.RETURNED;
    }
  }

  /** Binds the module at {@code path}, or one member of it. */
  record Import(List<String> path, @Nullable String member, Variable variable, Position position)
      implements Step {
    @Override
    public int execute(Frame frame, Code code, int number) {
      Modules modules = frame.globals.modules();
      PyObject module = modules.load(path, frame.host);
      variable.assign(frame, member == null ? module : modules.member(module, member, frame.host));
      return number + 1;
    }
  }

  /** {@code from path import *}. */
  record ImportAll(List<String> path, Position position) implements Step {
    @Override
    public int execute(Frame frame, Code code, int number) {
      frame.globals.importAll(frame.globals.modules().load(path, frame.host), frame.host);
      return number + 1;
    }
  }

  /** {@code assert condition, message}. */
  record Assert(Term condition, Term message, Position position) implements Step {
    @Override
    public int execute(Frame frame, Code code, int number) {
      if (!frame.test(condition)) {
        throw ErrorClass.ASSERTION.error(Values.str(frame.evaluate(message)));
      }
      return number + 1;
    }
  }

  /** {@code raise error}, or with no error the one that is being handled. */
  record Raise(@Nullable Term error, Position position) implements Step {
    @Override
    public int execute(Frame frame, Code code, int number) {
      if (error == null) {
        throw Objects.requireNonNullElse(
            frame.host.handled(), ErrorClass.RUNTIME.error("there is no exception to raise again"));
      }
      Object value = frame.evaluate(error);
      throw value instanceof ErrorValue made ? made.error() : Types.errorClass(value).error("");
    }
  }

  /** A step that itself runs those after it, up to {@link #end}. */
  interface Enclosing extends Step {
    /** The step after the whole statement. */
    int end();
  }

  /** {@code with resource as target}. */
  record With(Term resource, @Nullable Target target, int end, Position position)
      implements Enclosing {
    @Override
    public int execute(Frame frame, Code code, int number) {
      Object value = frame.evaluate(resource);
      Runnable leave = Values.object(value).enter();
      try {
        if (target != null) {
          target.assign(frame, value);
        }
        return new Block(number + 1, end).run(frame, code);
      } catch (PythonError error) {
        if (Values.object(value).suppresses(error)) {
          return end;
        }
        throw error;
      } finally {
        leave.run();
      }
    }
  }
}
