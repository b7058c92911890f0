package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.builtin.Builtins;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.numpy.NumPy;
import dev.fuselage.script.internal.value.Host;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The global variables of one file in one run, and the modules whose names stand behind them. */
public final class Globals {
  final @Nullable Object[] values;

  private final Map<String, Integer> slots;

  /** The inputs and imported names that the file never mentions. */
  private final Map<String, Object> unmentioned;

  /** What the modules have been found to have, by slot. */
  private final @Nullable Object[] fromModules;

  /** The built-in modules that were imported with a star, the latest first. */
  private final Deque<PyObject> starred = new ArrayDeque<>();

  private final Modules modules;

  /** Takes over the map of inputs. */
  Globals(Map<String, Integer> slots, Map<String, Object> inputs, Modules modules) {
    this.modules = modules;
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
    Object value = find(name);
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

  /** What the name means in the file, which may be a built-in, or null. */
  @Nullable Object find(String name) {
    return own(name) instanceof Object own ? own : search(name);
  }

  /** The attribute of the file's module, or null. */
  @Nullable Object member(String name) {
    return own(name) instanceof Object own ? own : searchStarred(name);
  }

  void set(String name, Object value) {
    if (slots.get(name) instanceof Integer slot) {
      values[slot] = value;
    } else {
      unmentioned.put(name, value);
    }
  }

  Modules modules() {
    return modules;
  }

  void importAll(PyObject module, Host host) {
    if (module instanceof SourceModule file) {
      copyPublicNames(file, host);
    } else {
      starred.push(module);
    }
    Arrays.fill(fromModules, null);
  }

  private void copyPublicNames(SourceModule module, Host host) {
    Globals from = module.globals();
    if (from.own("__all__") instanceof Object listed) {
      for (Object name : Values.items(listed)) {
        set(Values.str(name), modules.member(module, Values.str(name), host));
      }
      return;
    }
    List<String> names = new ArrayList<>(from.slots.keySet());
    names.addAll(from.unmentioned.keySet());
    for (String name : names) {
      if (!name.startsWith("_") && from.own(name) instanceof Object value) {
        set(name, value);
      }
    }
    List.copyOf(from.starred).reversed().forEach(starred::push);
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
    if (searchStarred(name) instanceof Object member) {
      return member;
    }
    return name.equals("np") ? NumPy.NAMESPACE : Builtins.NAMESPACE.attribute(name);
  }

  private @Nullable Object searchStarred(String name) {
    for (PyObject module : starred) {
      if (!name.startsWith("_") && module.attribute(name) instanceof Object member) {
        return member;
      }
    }
    return null;
  }
}
