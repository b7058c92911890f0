package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.builtin.Builtins;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.PyObject;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The global variables of one run, and the modules whose names stand behind them. */
public final class Globals {
  final @Nullable Object[] values;

  private final Map<String, Integer> slots;

  /** The inputs that the script never mentions. */
  private final Map<String, Object> unmentioned;

  /** What the modules have been found to have, by slot. */
  private final @Nullable Object[] fromModules;

  /** Modules that were imported with a star, the latest first, and then the built-in names. */
  private final Deque<PyObject> modules = new ArrayDeque<>(List.of(Builtins.NAMESPACE));

  /** Takes over the map of inputs. */
  Globals(Map<String, Integer> slots, Map<String, Object> inputs) {
    this.slots = slots;
    this.values = new Object[slots.size()];
    this.fromModules = new Object[slots.size()];
    for (Map.Entry<String, Integer> slot : slots.entrySet()) {
      values[slot.getValue()] = inputs.remove(slot.getKey());
    }
    this.unmentioned = inputs;
  }

  /** The value of a global variable, or null. */
  public @Nullable Object own(String name) {
    Integer slot = slots.get(name);
    return slot == null ? unmentioned.get(name) : values[slot];
  }

  /** The value that a name has at the script's top level. */
  public Object get(String name) {
    Object own = own(name);
    Object value = own != null ? own : search(name);
    if (value == null) {
      throw missing(name);
    }
    return value;
  }

  @Nullable Object find(int slot, String name) {
    if (values[slot] instanceof Object own) {
      return own;
    }
    if (fromModules[slot] == null) {
      fromModules[slot] = search(name);
    }
    return fromModules[slot];
  }

  void importAll(PyObject module) {
    modules.push(module);
    Arrays.fill(fromModules, null);
  }

  static PythonError missing(String name) {
    return Builtins.isMissing(name)
        ? PythonError.unsupported("the built-in '" + name + "'")
        : undefined(name);
  }

  static PythonError undefined(String name) {
    return ErrorClass.NAME.error("name '" + name + "' is not defined");
  }

  private @Nullable Object search(String name) {
    for (PyObject module : modules) {
      Object member = module.attribute(name);
      if (member != null) {
        return member;
      }
    }
    return name.equals("np") ? Modules.find(List.of("numpy")) : null;
  }
}
