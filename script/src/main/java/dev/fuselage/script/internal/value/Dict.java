package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Python's dict: keys that compare equal, such as 1 and 1.0, are one key. */
public final class Dict implements PyObject {
  private final Map<Object, Map.Entry<Object, Object>> entries = new LinkedHashMap<>();

  /** The error for a mutable value used as a key. */
  public static PythonError unhashable(Object value) {
    return ErrorClass.TYPE.error("unhashable type: '" + Values.typeName(value) + "'");
  }

  /** A Java object that is equal for all the values that Python finds equal. */
  public static Object keyOf(Object value) {
    return switch (value) {
      case PyObject object -> object.key();
      case Boolean flag -> flag ? 1L : 0L;
      case Double real when Double.isFinite(real) && real == Math.rint(real) ->
          Numbers.truncate(real);
      default -> value;
    };
  }

  /** The entries as they are now, in the order of insertion. */
  public List<Map.Entry<Object, Object>> entries() {
    return List.copyOf(entries.values());
  }

  @Override
  public String typeName() {
    return "dict";
  }

  @Override
  public String repr() {
    return entries().stream()
        .map(entry -> Values.repr(entry.getKey()) + ": " + Values.repr(entry.getValue()))
        .collect(Collectors.joining(", ", "{", "}"));
  }

  @Override
  public boolean isTrue() {
    return !entries.isEmpty();
  }

  @Override
  public long length() {
    return entries.size();
  }

  @Override
  public Iterator<Object> iterator() {
    return entries().stream().map(Map.Entry::getKey).iterator();
  }

  @Override
  public boolean contains(Object key) {
    return entries.containsKey(keyOf(key));
  }

  @Override
  public Object item(Object key) {
    return present(entries.get(keyOf(key)), key);
  }

  @Override
  public void setItem(Object key, Object value) {
    entries.compute(keyOf(key), (_, old) -> Map.entry(old == null ? key : old.getKey(), value));
  }

  @Override
  public void deleteItem(Object key) {
    present(entries.remove(keyOf(key)), key);
  }

  @Override
  public @Nullable Object binary(Operator operator, Object left, Object right) {
    boolean equality = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
    return (equality && left instanceof Dict a && right instanceof Dict b)
        ? operator.holdsFor(a.hasEntriesOf(b) ? 0 : 1)
        : null;
  }

  @Override
  public Object key() {
    throw unhashable(this);
  }

  private boolean hasEntriesOf(Dict other) {
    return length() == other.length()
        && other.entries().stream()
            .allMatch(e -> contains(e.getKey()) && Operators.equal(item(e.getKey()), e.getValue()));
  }

  private static Object present(Map.@Nullable Entry<Object, Object> entry, Object key) {
    if (entry == null) {
      throw ErrorValue.create(ErrorClass.KEY, List.of(key)).error();
    }
    return entry.getValue();
  }
}
