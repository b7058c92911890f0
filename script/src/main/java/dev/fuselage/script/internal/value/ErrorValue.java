package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An exception as a script holds it: caught, or made by {@code ValueError("...")}. */
public final class ErrorValue implements PyObject {
  private static final Set<String> LACKED =
      Set.of("add_note", "axis", "errno", "filename", "name", "ndim", "strerror", "with_traceback");

  private final PythonError error;
  private final Tuple arguments;

  private ErrorValue(PythonError error, List<Object> arguments) {
    this.error = error;
    this.arguments = new Tuple(arguments);
  }

  /** What calling an exception's class gives. */
  public static ErrorValue create(ErrorClass errorClass, List<Object> arguments) {
    String message =
        switch (arguments.size()) {
          case 0 -> "";
          case 1 ->
              errorClass == ErrorClass.KEY
                  ? Values.repr(arguments.getFirst())
                  : Values.str(arguments.getFirst());
          default -> new Tuple(arguments).repr();
        };
    return of(errorClass.error(message), arguments);
  }

  /** What {@code except ... as name} binds. */
  public static ErrorValue caught(PythonError error) {
    return of(error, error.detail().isEmpty() ? List.of() : List.of(error.detail()));
  }

  private static ErrorValue of(PythonError error, List<Object> arguments) {
    return (ErrorValue) error.value(() -> new ErrorValue(error, arguments));
  }

  public PythonError error() {
    return error;
  }

  @Override
  public String typeName() {
    return error.errorClass().pythonName();
  }

  @Override
  public boolean isInstanceOf(String className) {
    return error.errorClass().isSubclassOf(className);
  }

  @Override
  public @Nullable Object attribute(String name) {
    return name.equals("args") ? arguments : null;
  }

  @Override
  public boolean mayLack(String name) {
    return name.startsWith("__") || LACKED.contains(name);
  }

  @Override
  public String repr() {
    List<String> shown = arguments.items().stream().map(Values::repr).toList();
    return typeName() + "(" + String.join(", ", shown) + ")";
  }

  @Override
  public String str() {
    return error.detail();
  }
}
