package dev.fuselage.script.internal.value;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Python's tuple. */
public record Tuple(List<Object> items) implements Sequence {
  public static Tuple of(Object... items) {
    return new Tuple(List.of(items));
  }

  /** A tuple of ints, such as a shape. */
  public static Tuple ofInts(long... values) {
    List<Object> items = new ArrayList<>(values.length);
    for (long value : values) {
      items.add(value);
    }
    return new Tuple(items);
  }

  @Override
  public Sequence withItems(List<Object> others) {
    return new Tuple(others);
  }

  @Override
  public String typeName() {
    return items instanceof NamedTuple named ? named.className() : "tuple";
  }

  @Override
  public boolean isInstanceOf(String className) {
    return className.equals("tuple") || className.equals(typeName());
  }

  @Override
  public @Nullable Object attribute(String name) {
    return items instanceof NamedTuple named ? named.attribute(name) : null;
  }

  @Override
  public boolean mayLack(String name) {
    return items instanceof NamedTuple && name.startsWith("_");
  }

  @Override
  public String repr() {
    if (items instanceof NamedTuple named) {
      return named.repr();
    }
    return "(" + joinedReprs() + (items.size() == 1 ? ",)" : ")");
  }

  @Override
  public Object key() {
    return items.stream().map(Dict::keyOf).toList();
  }
}
