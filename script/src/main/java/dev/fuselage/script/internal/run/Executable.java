package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.syntax.Expression;
import dev.fuselage.script.internal.syntax.Statement;
import dev.fuselage.script.internal.value.Host;
import dev.fuselage.script.internal.value.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A whole file, ready to run on any number of threads. */
public final class Executable {
  private final Scope scope = new Scope();
  private final List<Part> parts = new ArrayList<>();

  /** A statement at the top level. One that is an expression returns its value. */
  private record Part(Code code, Position position) {}

  public Executable(List<Statement> statements, Shortcut.Source shortcuts) {
    TermBuilder terms = new TermBuilder(scope, shortcuts);
    for (Statement statement : statements) {
      Statement giving =
          statement instanceof Statement.Evaluate(Expression value, Position position)
              ? new Statement.Return(value, position)
              : statement;
      parts.add(new Part(StepBuilder.build(List.of(giving), terms), statement.position()));
    }
  }

  /** The place of the last statement, if there is one. */
  public @Nullable Position end() {
    return parts.isEmpty() ? null : parts.getLast().position;
  }

  /** The variables for a new run, which take over the map. */
  public Globals newGlobals(Map<String, Object> inputs, Modules modules) {
    return new Globals(scope.slots(), inputs, modules);
  }

  /** Runs it. The result is the last statement's value if it is an expression, or None. */
  public Object run(Globals globals, Host host) {
    Frame frame = new Frame(globals, host);
    Object last = Singleton.NONE;
    for (Part part : parts) {
      try {
        frame.returned = last = Singleton.NONE; // or it would keep a large array alive
        last = part.code.run(frame);
      } catch (StackOverflowError | OutOfMemoryError exhausted) {
        throw PythonError.from(exhausted).at(part.position);
      }
    }
    return last;
  }
}
