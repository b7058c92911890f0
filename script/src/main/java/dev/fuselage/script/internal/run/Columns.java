package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.numpy.ArrayValue;
import dev.fuselage.script.internal.value.Range;
import dev.fuselage.script.internal.value.Tuple;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The items of a loop over a range or an array, or over {@code enumerate} or {@code zip} of them.
 * Unlike an iterator's, they can be had by position, so that compiled code can take turns with the
 * interpreter.
 *
 * @param columns each a {@link Counter} or an array with an axis
 * @param givesTuples whether an item is a tuple of one from each column, and not that of the only
 *     one
 */
public record Columns(List<Object> columns, boolean givesTuples, long length) {
  /** The ints from {@code start}, a step apart. */
  public record Counter(long start, long step) {}

  /** The columns of an iterable, or null if it needs an iterator. */
  static @Nullable Columns of(Object iterable) {
    if (iterable instanceof Range range) {
      return new Columns(List.of(new Counter(range.start(), range.step())), false, range.length());
    }
    if (iterable instanceof ArrayValue array && array.ndim() > 0) {
      return new Columns(List.of(array), false, array.length());
    }
    return iterable instanceof Columns already ? already : null;
  }

  /** Those of what a built-in function would return, or null. */
  static @Nullable Columns ofCall(String function, Object[] arguments) {
    if (function.equals("zip") && arguments.length > 0) {
      return zip(arguments);
    }
    if (function.equals("reversed")
        && arguments.length == 1
        && arguments[0] instanceof Range range) {
      long last = range.start() + (range.length() - 1) * range.step();
      return new Columns(List.of(new Counter(last, -range.step())), false, range.length());
    }
    if (function.equals("enumerate")
        && (arguments.length == 1 || arguments.length == 2)
        && (arguments.length == 1 ? (Object) 0L : arguments[1]) instanceof Long start
        && of(arguments[0]) instanceof Columns items
        && start <= Long.MAX_VALUE - items.length) {
      return new Columns(
          List.of(new Counter(start, 1), items.columns.getFirst()), true, items.length);
    }
    return null;
  }

  Object item(long position) {
    if (!givesTuples) {
      return item(columns.getFirst(), position);
    }
    List<Object> items = new ArrayList<>(columns.size());
    for (Object column : columns) {
      items.add(item(column, position));
    }
    return new Tuple(items);
  }

  private static Object item(Object column, long position) {
    return column instanceof Counter(long start, long step)
        ? (Object) (start + position * step)
        : ((ArrayValue) column).item(position);
  }

  private static @Nullable Columns zip(Object[] iterables) {
    List<Object> columns = new ArrayList<>(iterables.length);
    long length = Long.MAX_VALUE;
    for (Object iterable : iterables) {
      Columns one = of(iterable);
      if (one == null) {
        return null;
      }
      columns.add(one.columns.getFirst());
      length = Math.min(length, one.length);
    }
    return new Columns(columns, true, length);
  }
}
