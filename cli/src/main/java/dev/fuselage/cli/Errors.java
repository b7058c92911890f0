package dev.fuselage.cli;

import dev.fuselage.script.Script;
import dev.fuselage.script.ScriptException;
import dev.fuselage.script.ScriptRun;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.Callable;

/** Reports each failure as one line on standard error. */
final class Errors {
  private Errors() {}

  /** Prints the line, and returns the exit status. */
  static int report(Exception failure) {
    System.err.println(
        failure instanceof ScriptException
            ? failure.getMessage()
            : "fuselage: " + oneLine(failure));
    return 1;
  }

  static String oneLine(Exception failure) {
    return Objects.requireNonNullElse(failure.getMessage(), failure.toString())
        .replaceAll("\\s*\\R\\s*", " ");
  }

  /** Does what must come before a script starts. A failure is the script's, at its first line. */
  static <T> T before(String scriptName, Callable<T> work) {
    return guard(Script.parse("", scriptName).run(), work);
  }

  /** Does what comes after a script. A failure is the script's, at its last statement. */
  static <T> T guard(ScriptRun run, Callable<T> work) {
    return run.guard(
        () -> {
          try {
            return work.call();
          } catch (RuntimeException unchecked) {
            throw unchecked;
          } catch (Exception checked) {
            throw new UncheckedIOException(
                checked instanceof IOException io ? io : new IOException(checked));
          }
        });
  }
}
