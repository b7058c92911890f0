package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.syntax.Expression;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.PyObject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function that a script defined, with the scope it was defined in and its default values. */
public final class Closure implements PyObject {
  private final Expression.Definition definition;
  private final Map<String, Object> defaults;
  private final Scope outer;

  Closure(Expression.Definition definition, Map<String, Object> defaults, Scope outer) {
    this.definition = definition;
    this.defaults = defaults;
    this.outer = outer;
  }

  public Expression.Definition definition() {
    return definition;
  }

  @Override
  public String typeName() {
    return "function";
  }

  @Override
  public String repr() {
    return "<function " + definition.name() + ">";
  }

  @Override
  public @Nullable Object attribute(String name) {
    return name.equals("__name__") ? definition.name() : null;
  }

  @Override
  public Object call(Call call) {
    Map<String, Object> locals = definition.signature().bind(definition.name(), call);
    for (Map.Entry<String, Object> fallback : defaults.entrySet()) {
      locals.putIfAbsent(fallback.getKey(), fallback.getValue());
    }
    Scope scope = new Scope(outer, definition.variables(), locals);
    call.host().enterCall();
    try {
      return new Interpreter(scope, call.host()).runFunction(definition.body());
    } finally {
      call.host().leaveCall();
    }
  }
}
