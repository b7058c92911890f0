package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.PythonError;
import org.jspecify.annotations.Nullable;

/** An exception as a script holds it: made by {@code ValueError("...")}. */
public record ErrorValue(PythonError error) implements PyObject {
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
    if (!name.equals("args")) {
      return null;
    }
    return str().isEmpty() ? Tuple.of() : Tuple.of(str());
  }

  @Override
  public String repr() {
    return typeName() + "(" + (str().isEmpty() ? "" : Values.repr(str())) + ")";
  }

  @Override
  public String str() {
    return error.detail();
  }
}
