package dev.fuselage.script.internal.builtin;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Operators;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Slice;
import dev.fuselage.script.internal.value.Values;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of lists and tuples. */
final class ListMethods {
  private ListMethods() {}

  static @Nullable Builtin find(Sequence sequence, String name) {
    List<Object> items = sequence.items();
    return switch (name) {
      case "index" -> new Builtin(name, "value", a -> (long) indexOf(items, a.get("value")));
      case "count" ->
          new Builtin(
              name,
              "value",
              a -> items.stream().filter(x -> Operators.equal(x, a.get("value"))).count());
      default -> sequence instanceof PyList list ? ofList(list, name) : null;
    };
  }

  private static @Nullable Builtin ofList(PyList list, String name) {
    List<Object> items = list.items();
    return switch (name) {
      case "append" ->
          Builtin.procedure(
              name, "item", a -> items.add(Limits.checkLength(items.size()), a.get("item")));
      case "extend" -> Builtin.procedure(name, "iterable", a -> list.extend(a.get("iterable")));
      case "insert" ->
          Builtin.procedure(
              name,
              "index, item",
              a ->
                  items.add(
                      (int)
                          new Slice(a.get("index"), Singleton.NONE, 1L)
                              .within(items.size())
                              .start(),
                      a.get("item")));
      case "pop" ->
          new Builtin(
              name,
              "index=",
              a -> items.remove((int) Sequence.position(a.get("index", -1L), items.size(), "pop")));
      case "remove" ->
          Builtin.procedure(name, "value", a -> items.remove(indexOf(items, a.get("value"))));
      case "clear" -> Builtin.procedure(name, "", _ -> items.clear());
      case "reverse" -> Builtin.procedure(name, "", _ -> Collections.reverse(items));
      case "sort" -> Builtin.procedure(name, "*, key=, reverse=", a -> Iterables.sort(items, a));
      case "copy" -> new Builtin(name, "", _ -> PyList.copyOf(items));
      default -> null;
    };
  }

  private static int indexOf(List<Object> items, Object value) {
    for (int i = 0; i < items.size(); i++) {
      if (Operators.equal(items.get(i), value)) {
        return i;
      }
    }
    throw ErrorClass.VALUE.error(Values.repr(value) + " is not in the sequence");
  }
}
