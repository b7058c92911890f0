package dev.fuselage.script.internal.value;

import java.util.AbstractList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The items of a tuple that has a class of its own and a name for each, as {@code eigh} returns.
 * The value itself is a {@link Tuple}, so that whatever takes a tuple takes it.
 */
public final class NamedTuple extends AbstractList<Object> {
  private final String className;
  private final List<String> fields;
  private final List<Object> values;

  private NamedTuple(String className, List<String> fields, List<Object> values) {
    this.className = className;
    this.fields = fields;
    this.values = values;
  }

  /** As in {@code of("QRResult", "Q, R", q, r)}, where the items are script values. */
  public static Tuple of(String className, String fields, Object... values) {
    List<String> names = fields.isEmpty() ? List.of() : List.of(fields.split(", ", -1));
    if (names.size() != values.length) {
      throw new IllegalStateException(values.length + " values for the fields " + fields);
    }
    return new Tuple(new NamedTuple(className, names, List.of(values)));
  }

  @Override
  public Object get(int position) {
    return values.get(position);
  }

  @Override
  public int size() {
    return values.size();
  }

  String className() {
    return className;
  }

  @Nullable Object attribute(String name) {
    if (name.equals("_fields")) {
      return new Tuple(List.copyOf(fields));
    }
    int position = fields.indexOf(name);
    return position < 0 ? null : values.get(position);
  }

  String repr() {
    StringJoiner text = new StringJoiner(", ", className + "(", ")");
    for (int i = 0; i < values.size(); i++) {
      text.add(fields.get(i) + "=" + Values.repr(values.get(i)));
    }
    return text.toString();
  }
}
