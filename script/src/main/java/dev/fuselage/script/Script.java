package dev.fuselage.script;

import dev.fuselage.script.internal.compile.LoopCompiler;
import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.numpy.PrintOptions;
import dev.fuselage.script.internal.run.Executable;
import dev.fuselage.script.internal.run.Globals;
import dev.fuselage.script.internal.run.Modules;
import dev.fuselage.script.internal.run.SourceFiles;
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
  private final SourceFiles files;
  private final Position end;

  private Script(String source, String fileName, int patience) {
    Position start = Position.startOf(fileName);
    compiler = new LoopCompiler(patience);
    files = new SourceFiles(fileName, compiler);
    executable = Origin.guard(start, () -> files.translate(source, fileName));
    end = Objects.requireNonNullElse(executable.end(), start);
  }

  /**
   * Parses a script.
   *
   * @param fileName what error messages call the source; no file is read. Where a run has
   *     {@linkplain Environment#withFileAccess file access}, {@code import} looks in the directory
   *     of this path
   * @throws ScriptException if the source is not Python, or uses syntax that is not supported
   */
  public static Script parse(String source, String fileName) {
    return parse(source, fileName, LoopCompiler.USUAL_PATIENCE);
  }

  /** Parses a script whose loops are compiled after so many passes. */
  static Script parse(String source, String fileName, int patience) {
    return new Script(source, fileName, patience);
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
    Origin origin = new Origin(end, new PrintOptions());
    Globals globals =
        executable.newGlobals(JavaValues.toScript(environment.variables()), new Modules(files));
    Object last = origin.run(() -> executable.run(globals, environment.newHost()));
    return new ScriptRun(environment, globals, compiler, last, origin);
  }
}
