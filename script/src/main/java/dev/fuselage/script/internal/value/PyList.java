package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.PythonError;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Python's list. It takes over the mutable Java list that it is given. */
public record PyList(List<Object> items) implements Sequence {
  /** A new list of the given items. */
  public static PyList copyOf(Collection<?> items) {
    return new PyList(new ArrayList<>(items));
  }

  @Override
  public Sequence withItems(List<Object> others) {
    return new PyList(others);
  }

  @Override
  public String typeName() {
    return "list";
  }

  @Override
  public String repr() {
    return "[" + joinedReprs() + "]";
  }

  @Override
  public void setItem(Object key, Object value) {
    items.set(position(key), value);
  }

  @Override
  public void deleteItem(Object key) {
    items.remove(position(key));
  }

  @Override
  public boolean updateInPlace(Operator operator, Object right) {
    if (operator == Operator.ADD) {
      extend(right);
      return true;
    }
    if (operator == Operator.MULTIPLY && binary(operator, this, right) instanceof PyList repeated) {
      items.clear();
      items.addAll(repeated.items);
      return true;
    }
    return false;
  }

  @Override
  public Object key() {
    throw Dict.unhashable(this);
  }

  /** Appends the items of an iterable. */
  public void extend(Object iterable) {
    List<Object> more = Values.items(iterable);
    Limits.checkLength((double) items.size() + more.size());
    items.addAll(more);
  }

  private int position(Object key) {
    if (key instanceof Slice) {
      throw PythonError.unsupported("changing a slice of a list");
    }
    return (int) Sequence.position(key, length(), "list");
  }
}
