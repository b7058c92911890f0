package dev.fuselage.script;

import dev.fuselage.script.internal.compile.LoopCompiler;
import dev.fuselage.script.internal.run.Executable;
import dev.fuselage.script.internal.run.Globals;
import dev.fuselage.script.internal.syntax.Parser;
import java.util.Objects;

/**
 * A parsed NumPy program. It is immutable: parse it once, then run it any number of times, from any
 * number of threads. Runs share no variables.
 *
 * {@snippet :
 * Script script = Script.parse("(x - x.mean()) / x.std()", "standardize.py");
 * ScriptRun run = script.run(Environment.empty().with("x", Nd.arange(5)));
 * NdArray scores = run.lastValue().orElseThrow().toArray();
 * }
 */
public final class Script {
  private final Executable executable;
  private final LoopCompiler compiler;
  private final String fileName;

  private Script(Executable executable, LoopCompiler compiler, String fileName) {
    this.executable = executable;
    this.compiler = compiler;
    this.fileName = fileName;
  }

  /**
   * Parses a script.
   *
   * @param fileName what error messages call the source; no file is read
   * @throws ScriptException if the source is not Python, or uses syntax that is not supported
   */
  public static Script parse(String source, String fileName) {
    return parse(source, fileName, LoopCompiler.USUAL_PATIENCE);
  }

  /** Parses a script whose loops are compiled after so many passes. */
  static Script parse(String source, String fileName, int patience) {
    LoopCompiler compiler = new LoopCompiler(patience);
    Executable executable =
        new Origin(fileName, Origin.START)
            .guard(() -> new Executable(Parser.parse(source), compiler));
    return new Script(executable, compiler, fileName);
  }

  /**
   * Runs the script with no inputs and no file access, printing to standard output.
   *
   * @throws ScriptException if the script raises an error
   */
  public ScriptRun run() {
    return run(Environment.empty());
  }

  /**
   * Runs the script. The arrays that it makes stay lazy until the script or the caller reads them.
   *
   * @throws ScriptException if the script raises an error
   */
  public ScriptRun run(Environment environment) {
    Origin end = new Origin(fileName, Objects.requireNonNullElse(executable.end(), Origin.START));
    Globals globals = executable.newGlobals(JavaValues.toScript(environment.variables()));
    Object last = end.guard(() -> executable.run(globals, environment.newHost()));
    return new ScriptRun(environment, globals, compiler, last, end);
  }
}
