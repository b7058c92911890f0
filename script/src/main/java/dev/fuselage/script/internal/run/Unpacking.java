package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import java.util.ArrayList;
import java.util.List;

/**
 * Several targets, which take the items of one value.
 *
 * @param star the position of the target that takes a list of the spare items, or -1
 */
public record Unpacking(List<Target> targets, int star) implements Target {
  @Override
  public void assign(Frame frame, Object value) {
    List<Object> items = star < 0 ? exactly(targets.size(), value) : gathered(value);
    for (int i = 0; i < targets.size(); i++) {
      targets.get(i).assign(frame, items.get(i));
    }
  }

  @Override
  public void delete(Frame frame) {
    for (int i = 0; i < targets.size(); i++) {
      if (i == star) {
        Target.super.delete(frame);
      }
      targets.get(i).delete(frame);
    }
  }

  private static List<Object> exactly(int count, Object iterable) {
    if (iterable instanceof Tuple(List<Object> items) && items.size() == count) {
      return items;
    }
    List<Object> items = new ArrayList<>(count);
    for (Object item : Values.each(iterable)) {
      if (items.size() == count) {
        throw ErrorClass.VALUE.error("too many values to unpack (expected " + count + ")");
      }
      items.add(item);
    }
    return atLeast(count, items);
  }

  /** The items, with those that the starred target takes gathered into one list. */
  private List<Object> gathered(Object iterable) {
    List<Object> items = atLeast(targets.size() - 1, Values.items(iterable));
    List<Object> middle = items.subList(star, items.size() - (targets.size() - 1 - star));
    PyList rest = PyList.copyOf(middle);
    middle.clear();
    items.add(star, rest);
    return items;
  }

  private static List<Object> atLeast(int count, List<Object> items) {
    if (items.size() < count) {
      throw ErrorClass.VALUE.error(
          "not enough values to unpack (expected " + count + ", got " + items.size() + ")");
    }
    return items;
  }
}
