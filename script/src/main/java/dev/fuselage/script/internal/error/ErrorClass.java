package dev.fuselage.script.internal.error;

import org.jspecify.annotations.Nullable;

/** The exception classes of Python that a script can meet. */
public enum ErrorClass {
  ASSERTION("AssertionError"),
  ATTRIBUTE("AttributeError"),
  EXCEPTION("Exception"),
  FILE_NOT_FOUND("FileNotFoundError"),
  INDENTATION("IndentationError"),
  INDEX("IndexError"),
  KEY("KeyError"),
  KEYBOARD_INTERRUPT("KeyboardInterrupt"),
  LINALG("LinAlgError"),
  MEMORY("MemoryError"),
  NAME("NameError"),
  NOT_IMPLEMENTED("NotImplementedError"),
  OS("OSError"),
  OVERFLOW("OverflowError"),
  PERMISSION("PermissionError"),
  RECURSION("RecursionError"),
  RUNTIME("RuntimeError"),
  SYNTAX("SyntaxError"),
  TYPE("TypeError"),
  UNBOUND_LOCAL("UnboundLocalError"),
  VALUE("ValueError"),
  ZERO_DIVISION("ZeroDivisionError");

  private final String pythonName;

  ErrorClass(String pythonName) {
    this.pythonName = pythonName;
  }

  /** The class that Python calls {@code name}, or null. */
  public static @Nullable ErrorClass named(String name) {
    for (ErrorClass candidate : values()) {
      if (candidate.pythonName.equals(name)) {
        return candidate;
      }
    }
    return null;
  }

  public String pythonName() {
    return pythonName;
  }

  /** An error of this class, ready to throw. */
  public PythonError error(String message) {
    return new PythonError(this, message, null);
  }
}
