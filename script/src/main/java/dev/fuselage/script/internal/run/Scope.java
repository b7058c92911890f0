package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.builtin.Builtins;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.syntax.Expression;
import dev.fuselage.script.internal.value.PyObject;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The variables of a script, of one call of a function, or of a comprehension. */
public final class Scope {
  private static final Expression.Variables UNDECLARED =
      new Expression.Variables(Set.of(), Set.of());

  private final Map<String, Object> values;
  private final Expression.Variables declared;
  private final @Nullable Scope parent;
  private final Scope globals;

  /** Modules that were imported with a star, the latest first, and then the built-in names. */
  private final Deque<PyObject> modules;

  /** The scope of a whole script. It takes over the map. */
  public Scope(Map<String, Object> values) {
    this.values = values;
    this.declared = UNDECLARED;
    this.parent = null;
    this.globals = this;
    this.modules = new ArrayDeque<>(List.of(Builtins.NAMESPACE));
  }

  Scope(Scope parent, Expression.Variables declared, Map<String, Object> values) {
    this.values = values;
    this.declared = declared;
    this.parent = parent;
    this.globals = parent.globals;
    this.modules = parent.modules;
  }

  /** The value of a variable of this very scope, or null. */
  public @Nullable Object own(String name) {
    return values.get(name);
  }

  /** The value that the name has for code in this scope. */
  public Object get(String name) {
    Object value = values.get(name);
    if (value != null) {
      return value;
    }
    if (parent == null) {
      return fromModules(name);
    }
    if (declared.locals().contains(name)) {
      throw ErrorClass.UNBOUND_LOCAL.error(
          "local variable '" + name + "' is used before it is assigned");
    }
    return (declared.globals().contains(name) ? globals : parent).get(name);
  }

  Scope forComprehension() {
    return new Scope(this, UNDECLARED, new HashMap<>());
  }

  void set(String name, Object value) {
    owner(name).values.put(name, value);
  }

  void delete(String name) {
    if (owner(name).values.remove(name) == null) {
      throw undefined(name);
    }
  }

  void importAll(PyObject module) {
    modules.push(module);
  }

  private Scope owner(String name) {
    return declared.globals().contains(name) ? globals : this;
  }

  private Object fromModules(String name) {
    for (PyObject module : modules) {
      Object member = module.attribute(name);
      if (member != null) {
        return member;
      }
    }
    if (name.equals("np")) {
      return Modules.find(List.of("numpy"));
    }
    throw Builtins.isMissing(name)
        ? PythonError.unsupported("the built-in '" + name + "'")
        : undefined(name);
  }

  private static PythonError undefined(String name) {
    return ErrorClass.NAME.error("name '" + name + "' is not defined");
  }
}
