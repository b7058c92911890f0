package dev.fuselage.script.internal.error;

import org.jspecify.annotations.Nullable;

/** The exception classes of Python that a script can meet. */
public enum ErrorClass {
  BASE_EXCEPTION("BaseException", null),
  EXCEPTION("Exception", BASE_EXCEPTION),
  ARITHMETIC("ArithmeticError", EXCEPTION),
  ASSERTION("AssertionError", EXCEPTION),
  ATTRIBUTE("AttributeError", EXCEPTION),
  IMPORT("ImportError", EXCEPTION),
  LOOKUP("LookupError", EXCEPTION),
  MEMORY("MemoryError", EXCEPTION),
  NAME("NameError", EXCEPTION),
  OS("OSError", EXCEPTION),
  RUNTIME("RuntimeError", EXCEPTION),
  STOP_ITERATION("StopIteration", EXCEPTION),
  SYNTAX("SyntaxError", EXCEPTION),
  TYPE("TypeError", EXCEPTION),
  VALUE("ValueError", EXCEPTION),
  FILE_NOT_FOUND("FileNotFoundError", OS),
  FLOATING_POINT("FloatingPointError", ARITHMETIC),
  INDENTATION("IndentationError", SYNTAX),
  INDEX("IndexError", LOOKUP),
  KEY("KeyError", LOOKUP),
  LINALG("LinAlgError", VALUE),
  MODULE_NOT_FOUND("ModuleNotFoundError", IMPORT),
  OVERFLOW("OverflowError", ARITHMETIC),
  PERMISSION("PermissionError", OS),
  RECURSION("RecursionError", RUNTIME),
  UNBOUND_LOCAL("UnboundLocalError", NAME),
  ZERO_DIVISION("ZeroDivisionError", ARITHMETIC),

  /** The host's way to stop a script, which no handler catches. */
  KEYBOARD_INTERRUPT("KeyboardInterrupt", null),

  /** It has no superclass, or a broad handler would hide that Python would have gone on. */
  NOT_IMPLEMENTED("NotImplementedError", null),

  /** A module that scripts lack, which a handler sees as one that is not installed. */
  UNSUPPORTED_MODULE("NotImplementedError", MODULE_NOT_FOUND);

  private final String pythonName;
  private final @Nullable ErrorClass superclass;

  ErrorClass(String pythonName, @Nullable ErrorClass superclass) {
    this.pythonName = pythonName;
    this.superclass = superclass;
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

  /** Whether this is the class of that name, or derives from it. */
  public boolean isSubclassOf(String name) {
    return pythonName.equals(name) || (superclass != null && superclass.isSubclassOf(name));
  }

  /** An error of this class, ready to throw. */
  public PythonError error(String message) {
    return new PythonError(this, message, null);
  }
}
