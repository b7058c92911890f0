package dev.fuselage.script;

import dev.fuselage.NdArray;
import dev.fuselage.script.internal.compile.LoopCompiler;
import dev.fuselage.script.internal.compile.Verdict;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.run.Closure;
import dev.fuselage.script.internal.run.Globals;
import dev.fuselage.script.internal.value.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What one run of a script left behind: its variables, its functions and its last value.
 *
 * {@snippet :
 * ScriptRun run = Script.parse("squares = np.arange(5) ** 2", "squares.py").run();
 * long total = run.array("squares").sum().toLong();
 * }
 */
public final class ScriptRun {
  private final Environment environment;
  private final Globals globals;
  private final LoopCompiler compiler;
  private final Object last;
  private final Origin end;

  ScriptRun(
      Environment environment, Globals globals, LoopCompiler compiler, Object last, Origin end) {
    this.compiler = compiler;
    this.environment = environment;
    this.globals = globals;
    this.last = last;
    this.end = end;
  }

  /** The value of the last statement, if that is an expression and did not give {@code None}. */
  public Optional<ScriptValue> lastValue() {
    return last == Singleton.NONE ? Optional.empty() : Optional.of(new ScriptValue(last, end));
  }

  /** The value of a global variable, if the script has one of this name. */
  public Optional<ScriptValue> variable(String name) {
    return Optional.ofNullable(globals.own(name)).map(value -> new ScriptValue(value, end));
  }

  /**
   * A global variable as an array, as {@code np.asarray} would give it.
   *
   * @throws ScriptException if there is no such variable, or it makes no array
   */
  public NdArray array(String name) {
    return new ScriptValue(guard(() -> globals.get(name)), end).toArray();
  }

  /**
   * A function that the script defined.
   *
   * @throws ScriptException if it defined none of this name
   */
  public ScriptFunction function(String name) {
    return guard(
        () -> {
          if (globals.own(name) instanceof Closure closure) {
            return new ScriptFunction(closure, environment, end.printOptions());
          }
          throw ErrorClass.NAME.error("the script defines no function '" + name + "'");
        });
  }

  /**
   * The loops that have run long enough to be worth compiling, in the order of the source. Runs of
   * one script share compiled code, so this covers them all, and the calls of their functions.
   */
  public List<HotLoop> hotLoops() {
    List<HotLoop> loops = new ArrayList<>();
    for (Verdict verdict : compiler.verdicts()) {
      loops.add(new HotLoop(verdict));
    }
    return List.copyOf(loops);
  }

  /**
   * Does later work on the script's results, such as evaluating or saving them.
   *
   * @throws ScriptException in place of any exception of the work, placed at the last statement
   */
  public <T> T guard(Supplier<T> work) {
    return end.guard(work);
  }
}
