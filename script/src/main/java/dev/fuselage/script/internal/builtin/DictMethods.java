package dev.fuselage.script.internal.builtin;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The methods of dicts. Those that only read serve any mapping, such as an open .npz file. */
public final class DictMethods {
  private DictMethods() {}

  /** A method that reads a mapping through its iterator and its subscript, or null. */
  public static @Nullable Builtin ofMapping(PyObject mapping, String name) {
    return switch (name) {
      case "keys" -> new Builtin(name, "", _ -> new PyList(Values.items(mapping)));
      case "values" -> new Builtin(name, "", _ -> eachKey(mapping, mapping::item));
      case "items" ->
          new Builtin(name, "", _ -> eachKey(mapping, key -> Tuple.of(key, mapping.item(key))));
      case "get" -> new Builtin(name, "key, default=", a -> lookUp(mapping, a));
      default -> null;
    };
  }

  /** Adds the entries of a mapping, or the pairs of an iterable, and returns the dict. */
  public static Dict update(Dict dict, Object source) {
    PyObject object = Values.object(source);
    boolean mapping = source instanceof Dict || object.attribute("keys") != null;
    for (Object item : Values.items(source)) {
      List<Object> pair = mapping ? List.of(item, object.item(item)) : Values.items(item);
      if (pair.size() != 2) {
        throw ErrorClass.VALUE.error(
            "a dict's entry has length " + pair.size() + "; 2 is required");
      }
      dict.setItem(pair.getFirst(), pair.getLast());
    }
    return dict;
  }

  static Dict update(Dict dict, Arguments a) {
    return update(update(dict, a.get("iterable", Tuple.of())), a.get("entries"));
  }

  static @Nullable Builtin find(Dict dict, String name) {
    return switch (name) {
      case "update" -> Builtin.procedure(name, "iterable=, **entries", a -> update(dict, a));
      case "copy" -> new Builtin(name, "", _ -> update(new Dict(), dict));
      case "pop" -> new Builtin(name, "key, default=", a -> pop(dict, a));
      case "setdefault" -> new Builtin(name, "key, default=", a -> setDefault(dict, a));
      default -> ofMapping(dict, name);
    };
  }

  private static PyList eachKey(PyObject mapping, UnaryOperator<Object> function) {
    List<Object> items = Values.items(mapping);
    items.replaceAll(function);
    return new PyList(items);
  }

  private static Object lookUp(PyObject mapping, Arguments a) {
    return mapping.contains(a.get("key")) ? mapping.item(a.get("key")) : a.get("default");
  }

  private static Object pop(Dict dict, Arguments a) {
    Object value = lookUp(dict, a);
    if (dict.contains(a.get("key")) || !a.isWritten("default")) {
      dict.deleteItem(a.get("key"));
    }
    return value;
  }

  private static Object setDefault(Dict dict, Arguments a) {
    Object value = lookUp(dict, a);
    dict.setItem(a.get("key"), value);
    return value;
  }
}
