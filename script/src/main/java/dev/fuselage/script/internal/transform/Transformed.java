package dev.fuselage.script.internal.transform;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Signature;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Values;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a transformation makes of a function. It goes by that one's name. */
final class Transformed implements PyObject {
  private final PyObject wrapped;
  private final Function<Call, Object> body;

  Transformed(PyObject wrapped, Function<Call, Object> body) {
    this.wrapped = wrapped;
    this.body = body;
  }

  /** An argument that must be a function. */
  static PyObject function(Arguments a, String name) {
    Object given = a.get(name);
    if (!(given instanceof PyObject function)
        || Tree.isLeaf(given)
        || given instanceof Sequence
        || given instanceof Dict
        || given instanceof Singleton) {
      throw ErrorClass.TYPE.error(
          a.function() + "() takes a function, not " + Values.typeName(given));
    }
    return function;
  }

  @Override
  public String typeName() {
    return "function";
  }

  @Override
  public String repr() {
    return wrapped.repr();
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "__wrapped__" -> wrapped;
      case "__name__" -> wrapped.attribute(name);
      default -> null;
    };
  }

  @Override
  public List<Signature.Parameter> parameters() {
    return wrapped.parameters();
  }

  @Override
  public Object call(Call call) {
    return body.apply(call);
  }
}
