package dev.fuselage.script.internal.error;

import dev.fuselage.error.AxisException;
import dev.fuselage.error.DTypeException;
import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.error.LinalgException;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.internal.element.TracedArrays;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A Python exception in flight. The innermost piece of syntax that it passes gives its place. */
public final class PythonError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private static final String NO_VALUE =
      "this needs the value of a traced array, but what depends on a transformed function's"
          + " argument has only a shape and a dtype; use np.where in place of if, or pass the"
          + " argument untransformed";

  private static final String REPEATED_DRAW =
      "under vmap, jit or a compiled loop, every example, call or step would get the same random"
          + " numbers; draw them outside, and pass them in";

  private final ErrorClass errorClass;
  private final String detail;
  private transient @Nullable Position position;
  private transient @Nullable Object value;

  PythonError(ErrorClass errorClass, String detail, @Nullable Throwable cause) {
    super(errorClass.pythonName() + ": " + detail, cause, false, false);
    this.errorClass = errorClass;
    this.detail = detail;
  }

  /** The error for valid Python or NumPy that scripts lack. */
  public static PythonError unsupported(String feature) {
    return ErrorClass.NOT_IMPLEMENTED.error(feature + " is not supported");
  }

  /** The exception that NumPy would raise where the Java API threw {@code failure}. */
  public static PythonError from(Throwable failure) {
    return switch (failure) {
      case PythonError error -> error;
      case DTypeException _ -> caused(ErrorClass.TYPE, failure);
      case MemoryLimitException _, OutOfMemoryError _ -> caused(ErrorClass.MEMORY, failure);
      case EvaluationInterruptedException _ -> caused(ErrorClass.KEYBOARD_INTERRUPT, failure);
      case AxisException _ -> caused(ErrorClass.AXIS, failure);
      case LinalgException _ -> caused(ErrorClass.LINALG, failure);
      case IllegalArgumentException _ -> caused(ErrorClass.VALUE, failure);
      case IndexOutOfBoundsException _ -> caused(ErrorClass.INDEX, failure);
      case ArithmeticException _ -> caused(ErrorClass.OVERFLOW, failure);
      case UnsupportedOperationException _ -> caused(ErrorClass.NOT_IMPLEMENTED, failure);
      case UncheckedIOException unchecked when unchecked.getCause() != null ->
          from(unchecked.getCause());
      case NoSuchFileException missing ->
          new PythonError(ErrorClass.FILE_NOT_FOUND, "no such file: " + missing.getFile(), failure);
      case AccessDeniedException denied ->
          new PythonError(ErrorClass.PERMISSION, "permission denied: " + denied.getFile(), failure);
      case IOException _ -> caused(ErrorClass.OS, failure);
      case IllegalStateException _ when TracedArrays.wasRead(failure) ->
          new PythonError(ErrorClass.TYPE, NO_VALUE, failure);
      case IllegalStateException _ when TracedArrays.wasDraw(failure) ->
          new PythonError(ErrorClass.RUNTIME, REPEATED_DRAW, failure);
      case IllegalStateException _ when TracedArrays.isTracing() ->
          caused(ErrorClass.RUNTIME, failure);
      case StackOverflowError _ ->
          new PythonError(ErrorClass.RECURSION, "maximum recursion depth exceeded", null);
      default -> new PythonError(ErrorClass.RUNTIME, failure.toString(), failure);
    };
  }

  private static PythonError caused(ErrorClass errorClass, Throwable cause) {
    String message = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    return new PythonError(errorClass, message, cause);
  }

  /** Places this error, unless something nearer to the cause already has. */
  public PythonError at(Position place) {
    if (position == null) {
      position = place;
    }
    return this;
  }

  /** The one object that stands for this error in a script, which is made on first use. */
  public Object value(Supplier<Object> initial) {
    if (value == null) {
      value = initial.get();
    }
    return value;
  }

  public ErrorClass errorClass() {
    return errorClass;
  }

  public String detail() {
    return detail;
  }

  public @Nullable Position position() {
    return position;
  }
}
