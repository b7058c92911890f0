package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.PythonError;

/** An exception as a script holds it: made by {@code ValueError("...")}. */
public record ErrorValue(PythonError error) implements PyObject {
  @Override
  public String typeName() {
    return error.errorClass().pythonName();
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
