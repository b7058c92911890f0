package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.PythonError;
import org.jspecify.annotations.Nullable;

/** A built-in class, such as {@code int}: calling it converts, and it names its instances' type. */
public record PyType(String name, @Nullable Builtin constructor) implements PyObject {
  @Override
  public String typeName() {
    return "type";
  }

  @Override
  public String repr() {
    return "<class '" + name + "'>";
  }

  @Override
  public @Nullable Object attribute(String attribute) {
    return attribute.equals("__name__") ? name.substring(name.lastIndexOf('.') + 1) : null;
  }

  @Override
  public boolean mayLack(String attribute) {
    return true;
  }

  @Override
  public Object call(Call call) {
    if (constructor == null) {
      throw PythonError.unsupported("calling " + name + "()");
    }
    return constructor.call(call);
  }

  @Override
  public @Nullable Object binary(Operator operator, Object left, Object right) {
    boolean equality = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
    return (equality && left instanceof PyType a && right instanceof PyType b)
        ? operator.holdsFor(a.name.compareTo(b.name))
        : null;
  }

  @Override
  public Object key() {
    return new PyType(name, null);
  }
}
