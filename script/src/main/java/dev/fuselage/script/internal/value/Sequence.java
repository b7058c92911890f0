package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What tuples and lists share. */
public sealed interface Sequence extends PyObject permits Tuple, PyList {
  /** The items themselves, not a copy. */
  List<Object> items();

  /** A sequence of this type that takes over {@code items}. */
  Sequence withItems(List<Object> items);

  /** The position that an index, negative or not, names in a sequence of this length. */
  static long position(Object index, long length, String typeName) {
    if (!Numbers.isInt(Numbers.unwrap(index))) {
      throw ErrorClass.TYPE.error(
          typeName + " indices must be integers or slices, not " + Values.typeName(index));
    }
    long given = index instanceof Long small ? small : Numbers.toClampedLong(index);
    if (given < -length || given >= length) {
      throw ErrorClass.INDEX.error(
          typeName + " index " + Values.str(index) + " is out of range for length " + length);
    }
    return given < 0 ? given + length : given;
  }

  /** How often {@code *} repeats a sequence of this length. */
  static int repetitions(Object count, int length) {
    long times = length == 0 ? 0 : Math.max(0, Numbers.toLong(count));
    Limits.checkLength((double) times * length);
    return (int) times;
  }

  @Override
  default boolean isTrue() {
    return !items().isEmpty();
  }

  @Override
  default long length() {
    return items().size();
  }

  /** Goes by position, since a loop may change the list that it walks. */
  @Override
  default Iterator<Object> iterator() {
    return Generator.counting(this::length, i -> items().get((int) i));
  }

  @Override
  default Object item(Object key) {
    if (key instanceof Slice slice) {
      List<Object> picked = new ArrayList<>();
      slice.within(length()).stream().forEach(i -> picked.add(items().get((int) i)));
      return withItems(picked);
    }
    return items().get((int) position(key, length(), typeName()));
  }

  @Override
  default @Nullable Object binary(Operator operator, Object left, Object right) {
    if (left instanceof Sequence a && right instanceof Sequence b && a.getClass() == b.getClass()) {
      if (operator == Operator.ADD) {
        List<Object> joined = new ArrayList<>(Limits.checkLength((double) a.length() + b.length()));
        joined.addAll(a.items());
        joined.addAll(b.items());
        return withItems(joined);
      }
      return operator.isComparison() ? compare(operator, a.items(), b.items()) : null;
    }
    Object count = left instanceof Sequence ? right : left;
    if (operator != Operator.MULTIPLY || !Numbers.isInt(Numbers.unwrap(count))) {
      return null;
    }
    List<Object> repeated = new ArrayList<>();
    Collections.nCopies(repetitions(count, items().size()), items()).forEach(repeated::addAll);
    return withItems(repeated);
  }

  /** The items' reprs, with commas between. */
  default String joinedReprs() {
    StringJoiner text = new StringJoiner(", ");
    for (Object item : items()) {
      text.add(Values.repr(item));
      Limits.checkLength(text.length());
    }
    return text.toString();
  }

  private static Object compare(Operator operator, List<Object> a, List<Object> b) {
    boolean equality = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
    for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
      if (!Operators.equal(a.get(i), b.get(i))) {
        return equality ? operator.holdsFor(1) : Operators.binary(operator, a.get(i), b.get(i));
      }
    }
    return operator.holdsFor(Integer.compare(a.size(), b.size()));
  }
}
