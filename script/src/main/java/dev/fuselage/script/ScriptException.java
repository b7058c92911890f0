package dev.fuselage.script;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.error.PythonError;

/**
 * An error in a script, or one that it raised. The message is one line, {@code FILE:LINE:COL:
 * ValueError: detail}, with the class that Python or NumPy would raise. If the Java API refused a
 * call, its exception is the cause.
 *
 * {@snippet :
 * try {
 *   Script.parse("np.ones(2) + np.ones(3)", "add.py").run();
 * } catch (ScriptException mismatch) {
 *   assert mismatch.errorClass().equals("ValueError") && mismatch.column() == 12;
 * }
 * }
 */
public final class ScriptException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String fileName;
  private final int line;
  private final int column;
  private final String errorClass;
  private final String detail;

  ScriptException(Position position, PythonError error) {
    super(error.getCause());
    this.fileName = position.file();
    this.line = position.line();
    this.column = position.column();
    this.errorClass = error.errorClass().reportedName();
    this.detail = error.detail();
  }

  @Override
  public String getMessage() {
    String place = fileName + ":" + line + ":" + column + ": " + errorClass;
    return detail.isEmpty() ? place : place + ": " + detail.replaceAll("\\R", " ");
  }

  /** The name that the script was parsed under, or the path of the imported file at fault. */
  public String fileName() {
    return fileName;
  }

  /** The line of the error, from 1. */
  public int line() {
    return line;
  }

  /** The column of the error, from 1. */
  public int column() {
    return column;
  }

  /** The name of Python's exception class, such as {@code ValueError}. */
  public String errorClass() {
    return errorClass;
  }

  /** What went wrong, without the place and the class. */
  public String detail() {
    return detail;
  }
}
