package dev.fuselage.script;

import dev.fuselage.script.internal.run.Interpreter;
import dev.fuselage.script.internal.run.Scope;
import dev.fuselage.script.internal.syntax.Parser;
import dev.fuselage.script.internal.syntax.Statement;
import java.util.List;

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
  private final List<Statement> statements;
  private final String fileName;

  private Script(List<Statement> statements, String fileName) {
    this.statements = statements;
    this.fileName = fileName;
  }

  /**
   * Parses a script.
   *
   * @param fileName what error messages call the source; no file is read
   * @throws ScriptException if the source is not Python, or uses syntax that is not supported
   */
  public static Script parse(String source, String fileName) {
    return new Script(
        new Origin(fileName, Origin.START).guard(() -> Parser.parse(source)), fileName);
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
    Origin end =
        new Origin(fileName, statements.isEmpty() ? Origin.START : statements.getLast().position());
    Scope globals = new Scope(JavaValues.toScript(environment.variables()));
    Object last =
        end.guard(() -> new Interpreter(globals, environment.newHost()).runScript(statements));
    return new ScriptRun(environment, globals, last, end);
  }
}
