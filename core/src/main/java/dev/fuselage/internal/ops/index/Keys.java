package dev.fuselage.internal.ops.index;

import dev.fuselage.Index;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Literal;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what stands between NumPy's square brackets as a list of {@link Index}es and arrays. */
public final class Keys {
  private Keys() {}

  /**
   * A key is one entry, or a tuple of them: an array of objects, or a list that is not just data.
   */
  public static List<Object> entries(Object key) {
    if (isPlainEntry(key)) {
      return List.of(key);
    }
    if (key instanceof Object[] items && arePlainEntries(items)) {
      return Arrays.asList(items);
    }
    List<Object> entries = new ArrayList<>();
    for (Object entry : isTuple(key) ? asList(key) : Collections.singletonList(key)) {
      add(entry, entries);
    }
    return entries;
  }

  /** An array of integers, or of bools if {@code masks} allows. */
  static NdArray indexArray(Object data, boolean masks) {
    NdArray array = Arguments.array(data);
    boolean emptyList =
        !(data instanceof NdArray) && array.size() == 0 && array.dtype() != DType.BOOL;
    if (emptyList || (!masks && array.dtype() == DType.BOOL)) {
      return Casts.to(array, DType.INT64);
    }
    if (!array.dtype().isInteger() && array.dtype() != DType.BOOL) {
      String problem = "an array of indices must hold integers or bools, not " + array.dtype();
      throw masks ? new IndexOutOfBoundsException(problem) : new DTypeException(problem);
    }
    return array;
  }

  private static boolean isPlainEntry(@Nullable Object entry) {
    return entry instanceof Index
        || (entry instanceof NdArray array
            && (array.dtype().isInteger() || array.dtype() == DType.BOOL));
  }

  private static boolean arePlainEntries(Object[] items) {
    for (Object item : items) {
      if (!isPlainEntry(item)) {
        return false;
      }
    }
    return items.length > 0;
  }

  private static void add(@Nullable Object entry, List<Object> entries) {
    if (entry instanceof Integer || entry instanceof Long) {
      entries.add(Index.at(((Number) entry).longValue()));
      return;
    }
    switch (entry) {
      case null ->
          throw new IllegalArgumentException("an index is null; a new axis is Index.newAxis()");
      case Index index -> entries.add(index);
      case String text -> entries.addAll(Index.parse(text));
      case Number number -> {
        if (!(Literal.of(number) instanceof Literal(Long position))) {
          throw new IndexOutOfBoundsException(
              "an index must be an integer that fits in a long, not " + number);
        }
        entries.add(Index.at(position));
      }
      default -> entries.add(indexArray(entry, true));
    }
  }

  private static boolean isTuple(Object key) {
    if (key instanceof Object[] items) {
      Class<?> type = items.getClass().componentType();
      return !type.isArray() && !Number.class.isAssignableFrom(type) && type != Boolean.class;
    }
    if (key instanceof List<?> items) {
      for (Object item : items) {
        if (!(item instanceof Number || item instanceof Boolean || item instanceof List)) {
          return true;
        }
      }
    }
    return false;
  }

  private static List<?> asList(Object tuple) {
    if (tuple instanceof Object[] items) {
      // Passing the result of nonzero() as the only argument means its arrays, as in NumPy.
      return items.length == 1 && items[0] instanceof List<?> only && isTuple(only)
          ? only
          : Arrays.asList(items);
    }
    return (List<?>) tuple;
  }
}
