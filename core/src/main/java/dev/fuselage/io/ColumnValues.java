package dev.fuselage.io;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.DType;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** The values of a column in memory: an NdArray, a TextColumn or a TimeColumn. */
record ColumnValues(Table.Kind kind, long rowCount, Object values) {

  /** From anything that {@link Table#with} takes. */
  static ColumnValues of(String name, Object given) {
    return switch (given) {
      case TextColumn text -> new ColumnValues(Table.Kind.TEXT, text.texts().size(), text);
      case TimeColumn times -> new ColumnValues(Table.Kind.TIMES, times.times().size(), times);
      case NdArray array when array.ndim() > 0 ->
          new ColumnValues(Table.Kind.NUMBERS, array.shape()[0], array);
      case NdArray _, String _, Temporal _ ->
          throw new IllegalArgumentException(
              "column " + Excerpts.quote(name) + " needs a value for each row, not a single one");
      case Object[] items -> of(name, ofItems(name, Arrays.asList(items)));
      case Collection<?> items -> of(name, ofItems(name, Arrays.asList(items.toArray())));
      default -> of(name, Nd.asarray(given));
    };
  }

  /** A copy of a 1-d array of integers. */
  static long[] integers(String role, NdArray array) {
    if (!array.dtype().isInteger()) {
      throw new DTypeException(role + " must be integers, not " + array.dtype());
    }
    if (array.ndim() != 1) {
      throw new IllegalArgumentException(
          role + " must have one axis, not shape " + Shapes.format(array.shape()));
    }
    long[] values = array.astype(DType.INT64).toLongArray();
    if (array.dtype().equals(DType.UINT64) && Arrays.stream(values).anyMatch(value -> value < 0)) {
      throw new IllegalArgumentException(role + " must be within the range of int64");
    }
    return values;
  }

  private static Object ofItems(String name, List<?> items) {
    if (areAll(items, String.class)) {
      return TextColumn.of(items.stream().map(String.class::cast).toList());
    }
    if (areAll(items, Temporal.class)) {
      return TimeColumn.of(items.stream().map(Temporal.class::cast).toList());
    }
    if (items.stream()
        .anyMatch(it -> it == null || it instanceof String || it instanceof Temporal)) {
      throw new IllegalArgumentException(
          "column %s must hold only strings, only times, or only numbers, whose gaps are NaN"
              .formatted(Excerpts.quote(name)));
    }
    return Nd.array(items);
  }

  private static boolean areAll(List<?> items, Class<?> type) {
    return items.stream().filter(Objects::nonNull).allMatch(type::isInstance);
  }
}
