package dev.fuselage.script.internal.run;

import dev.fuselage.io.Progress;
import dev.fuselage.script.internal.builtin.Types;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.syntax.Expression;
import dev.fuselage.script.internal.syntax.Statement;
import dev.fuselage.script.internal.value.ErrorValue;
import dev.fuselage.script.internal.value.Host;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Range;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Values;
import java.util.List;

/** Executes the statements of a script, or of one call of a function. */
public final class Interpreter {
  /** Where control goes after a statement. */
  private enum Flow {
    NEXT,
    BREAK,
    CONTINUE,
    RETURN
  }

  private final Evaluator evaluator;
  private final Assigner assigner;
  private Object returned = Singleton.NONE;

  public Interpreter(Scope scope, Host host) {
    evaluator = new Evaluator(scope, host);
    assigner = new Assigner(evaluator);
  }

  /** Runs a script. The result is the last statement's value if it is an expression, or None. */
  public Object runScript(List<Statement> statements) {
    Object last = Singleton.NONE;
    for (Statement statement : statements) {
      try {
        last = Singleton.NONE;
        if (statement instanceof Statement.Evaluate expression) {
          last = evaluator.evaluate(expression.value());
        } else {
          execute(statement);
        }
      } catch (StackOverflowError | OutOfMemoryError exhausted) {
        throw PythonError.from(exhausted).at(statement.position());
      }
    }
    return last;
  }

  Object runFunction(List<Statement> body) {
    return execute(body) == Flow.RETURN ? returned : Singleton.NONE;
  }

  private Flow execute(List<Statement> block) {
    for (Statement statement : block) {
      Flow flow = execute(statement);
      if (flow != Flow.NEXT) {
        return flow;
      }
    }
    return Flow.NEXT;
  }

  private Flow execute(Statement statement) {
    try {
      return switch (statement) {
        case Statement.Assign assignment -> assign(assignment);
        case Statement.Update update -> {
          assigner.update(update);
          yield Flow.NEXT;
        }
        case Statement.Evaluate expression -> {
          evaluator.evaluate(expression.value());
          yield Flow.NEXT;
        }
        case Statement.If conditional -> execute(chosenBlock(conditional));
        case Statement.For loop -> forLoop(loop);
        case Statement.While loop -> whileLoop(loop);
        case Statement.Break _ -> Flow.BREAK;
        case Statement.Continue _ -> Flow.CONTINUE;
        case Statement.Return exit -> {
          returned = evaluator.evaluate(exit.value());
          yield Flow.RETURN;
        }
        case Statement.Delete deletion -> {
          assigner.delete(deletion.target());
          yield Flow.NEXT;
        }
        case Statement.Import imported -> importName(imported);
        case Statement.Assert assertion -> check(assertion);
        case Statement.Raise raise -> throw raised(raise.error());

        case Statement.With with -> with(with);
      };
    } catch (RuntimeException failure) {
      throw PythonError.from(failure).at(statement.position());
    }
  }

  private Flow assign(Statement.Assign assignment) {
    Object value = evaluator.evaluate(assignment.value());
    for (Expression target : assignment.targets()) {
      assigner.assign(target, value);
    }
    return Flow.NEXT;
  }

  private List<Statement> chosenBlock(Statement.If conditional) {
    for (Statement.Branch branch : conditional.branches()) {
      if (evaluator.test(branch.condition())) {
        return branch.body();
      }
    }
    return conditional.otherwise();
  }

  private Flow forLoop(Statement.For loop) {
    Object items = evaluator.evaluate(loop.iterable());
    try (Progress.Task task =
        startLoop(loop, items instanceof Range range ? range.length() : Progress.UNKNOWN)) {
      long passes = 0;
      for (Object item : Values.each(items)) {
        assigner.assign(loop.target(), item);
        Flow flow = execute(loop.body());
        if (flow == Flow.BREAK || flow == Flow.RETURN) {
          return flow == Flow.BREAK ? Flow.NEXT : flow;
        }
        task.advanceTo(++passes);
      }
    }
    return Flow.NEXT;
  }

  private static Progress.Task startLoop(Statement loop, long passes) {
    return Progress.current().start("loop at line " + loop.position().line(), passes);
  }

  private Flow whileLoop(Statement.While loop) {
    try (Progress.Task task = startLoop(loop, Progress.UNKNOWN)) {
      for (long passes = 1; evaluator.test(loop.condition()); passes++) {
        Limits.checkInterrupt();
        Flow flow = execute(loop.body());
        if (flow == Flow.BREAK || flow == Flow.RETURN) {
          return flow == Flow.BREAK ? Flow.NEXT : flow;
        }
        task.advanceTo(passes);
      }
    }
    return Flow.NEXT;
  }

  private Flow importName(Statement.Import imported) {
    Object found = Modules.find(imported.path());
    if (imported.name().equals("*")) {
      evaluator.scope().importAll(Values.object(found));
    } else {
      evaluator.scope().set(imported.name(), found);
    }
    return Flow.NEXT;
  }

  private Flow check(Statement.Assert assertion) {
    if (!evaluator.test(assertion.condition())) {
      throw ErrorClass.ASSERTION.error(Values.str(evaluator.evaluate(assertion.message())));
    }
    return Flow.NEXT;
  }

  private PythonError raised(Expression error) {
    Object value = evaluator.evaluate(error);
    return value instanceof ErrorValue made ? made.error() : Types.errorClass(value).error("");
  }

  private Flow with(Statement.With with) {
    Object resource = evaluator.evaluate(with.resource());
    Runnable leave = Values.object(resource).enter();
    try {
      if (with.target() != null) {
        assigner.assign(with.target(), resource);
      }
      return execute(with.body());
    } finally {
      leave.run();
    }
  }
}
