package dev.fuselage.script.internal.error;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The exception classes of Python that a script can meet. */
public enum ErrorClass {
  BASE_EXCEPTION("BaseException"),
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
  AXIS("AxisError", VALUE, INDEX),
  KEY("KeyError", LOOKUP),
  LINALG("LinAlgError", VALUE),
  MODULE_NOT_FOUND("ModuleNotFoundError", IMPORT),
  OVERFLOW("OverflowError", ARITHMETIC),
  PERMISSION("PermissionError", OS),
  RECURSION("RecursionError", RUNTIME),
  UNBOUND_LOCAL("UnboundLocalError", NAME),
  ZERO_DIVISION("ZeroDivisionError", ARITHMETIC),

  /** A column of text or times taken for numbers. Scripts catch it as either class. */
  NOT_NUMBERS("ValueError", VALUE, TYPE),

  /** The host's way to stop a script, which no handler catches. */
  KEYBOARD_INTERRUPT("KeyboardInterrupt"),

  /** What a script raises itself. It comes first, so that {@link #named} finds it. */
  RAISED_NOT_IMPLEMENTED("NotImplementedError", RUNTIME),

  /** It has no superclass, or a broad handler would hide that Python would have gone on. */
  NOT_IMPLEMENTED("NotImplementedError"),

  /** A module that scripts lack, which a handler sees as one that is not installed. */
  UNSUPPORTED_MODULE("NotImplementedError", MODULE_NOT_FOUND);

  private final String pythonName;

  @SuppressWarnings("ImmutableEnumChecker") // an unmodifiable list
  private final List<ErrorClass> superclasses;

  ErrorClass(String pythonName, ErrorClass... superclasses) {
    this.pythonName = pythonName;
    this.superclasses = List.of(superclasses);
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

  /** The name under which an error that ends the script is reported. */
  public String reportedName() {
    return this == AXIS ? VALUE.pythonName : pythonName;
  }

  /** Whether this is the class of that name, or derives from it. */
  public boolean isSubclassOf(String name) {
    return pythonName.equals(name)
        || superclasses.stream().anyMatch(base -> base.isSubclassOf(name));
  }

  /** An error of this class, ready to throw. */
  public PythonError error(String message) {
    return new PythonError(this, message, null);
  }
}
