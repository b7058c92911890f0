package dev.fuselage.io;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Vec;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.record.Labels;
import dev.fuselage.internal.vec.Searches;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads one column as a record's component, and refuses a cell that would change its value. */
final class ComponentColumn {
  private static final Labels EMPTY_STRING = Labels.of(List.of(""));

  private final Table table;
  private final String name;
  private final Class<?> type;
  private final StructType.Field field;

  ComponentColumn(Table table, String name, Class<?> type, StructType.Field field) {
    this.table = table;
    this.name = name;
    this.type = type;
    this.field = field;
  }

  /** The strings that its values need. A gap is the empty one. */
  Labels labels() {
    if (type != String.class) {
      return Labels.EMPTY;
    }
    TextColumn text = table.text(name);
    Labels own = Labels.of(text.labels());
    return text.codes().less(0).any().toBoolean() ? Labels.union(List.of(own, EMPTY_STRING)) : own;
  }

  long itemCount() {
    return field.count();
  }

  /** The field of each row, in an array of its own. Strings are coded by {@code all}. */
  NdArray values(Labels all) {
    if (type == String.class) {
      return byLabel(all::codeOf, all.codeOf(""));
    }
    if (type == char.class || type == Character.class) {
      return coded(label -> label.length() == 1 ? label.charAt(0) : -1, "is one character");
    }
    if (type.isEnum()) {
      return named(
          Arrays.stream(type.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList());
    }
    if (field.dtype() == DType.BOOL && table.kind(name) == Table.Kind.TEXT) {
      return named(List.of("false", "true"));
    }
    if (type == LocalDate.class || type == LocalDateTime.class || type == Instant.class) {
      return times();
    }
    return numbers();
  }

  /** The position of each cell's text among some names, whose case counts only where it must. */
  private NdArray named(List<String> names) {
    return coded(label -> positionOf(label, names), "is one of " + Excerpts.list(names));
  }

  /** A number for each cell's text, which is negative for one that is refused. */
  private NdArray coded(ToIntFunction<String> number, String need) {
    NdArray numbers = byLabel(number, -1);
    long row = Searches.firstTrue(numbers.less(0));
    if (row >= 0) {
      String cell = table.text(name).strings().get((int) row);
      throw refusal(row, cell == null ? "a gap" : Excerpts.quote(cell), need);
    }
    return numbers.astype(field.dtype());
  }

  private NdArray byLabel(ToIntFunction<String> number, int ofGap) {
    TextColumn text = table.text(name);
    int[] numbers =
        IntStream.concat(text.labels().stream().mapToInt(number), IntStream.of(ofGap)).toArray();
    return Nd.wrap(numbers).take(text.codes()).eval(); // a gap's -1 counts from the end
  }

  private NdArray times() {
    TimeColumn column = table.times(name);
    long gap = Searches.firstTrue(column.gaps());
    if (gap >= 0) {
      throw refusal(gap, "a gap", "is never null");
    }
    try {
      List<? extends @Nullable Object> values =
          type == LocalDate.class
              ? column.dates()
              : type == Instant.class ? column.instants() : column.dateTimes();
      return vectorOf(type, values);
    } catch (IllegalArgumentException unsuited) {
      throw refusal(unsuited.getMessage());
    }
  }

  private NdArray numbers() {
    NdArray given = table.get(name);
    long[] shape =
        LongStream.concat(
                LongStream.of(table.rowCount()), field.shape().stream().mapToLong(Long::longValue))
            .toArray();
    if (!Arrays.equals(given.shape(), shape)) {
      throw refusal(
          "its shape is " + Shapes.format(given.shape()) + ", not " + Shapes.format(shape));
    }
    DType dtype = field.dtype();
    if (given.dtype().isComplex() && !dtype.isComplex()) {
      throw refusal("it holds complex numbers");
    }
    NdArray stored = given.astype(dtype);
    long at = given.dtype().equals(dtype) ? -1 : Searches.firstTrue(changed(given, stored).ravel());
    if (at >= 0) {
      Object cell = given.atFlat(at).get();
      boolean isGap = cell instanceof Number number && Double.isNaN(number.doubleValue());
      throw refusal(at / itemCount(), isGap ? "a gap" : cell.toString(), "is " + dtype);
    }
    return stored;
  }

  /** A narrower float may round a fraction, but no number may overflow, or stop being whole. */
  private static NdArray changed(NdArray given, NdArray stored) {
    if (!given.dtype().isInteger() && (stored.dtype().isFloat() || stored.dtype().isComplex())) {
      return Nd.isfinite(given).notEqual(Nd.isfinite(stored));
    }
    NdArray differs =
        stored.astype(given.dtype()).notEqual(given).logicalOr(stored.notEqual(given));
    // The greatest long and 2^63 are equal as doubles, and each is cast to the other.
    return given.dtype().isFloat() == stored.dtype().isFloat()
        ? differs
        : differs.logicalOr(
            isPastRange(
                given.dtype().isFloat() ? given : stored,
                given.dtype().isFloat() ? stored : given));
  }

  private static NdArray isPastRange(NdArray floats, NdArray whole) {
    int bits = (int) whole.dtype().byteSize() * Byte.SIZE;
    double limit = Math.scalb(1.0, whole.dtype().kind() == DType.Kind.SIGNED ? bits - 1 : bits);
    return floats.astype(DType.FLOAT64).greaterEqual(limit);
  }

  private FileFormatException refusal(long row, String cell, String need) {
    return refusal("row " + row + " has " + cell + ", but the component " + need);
  }

  private FileFormatException refusal(@Nullable String reason) {
    return new FileFormatException(
        table.columns().source(),
        "column %s cannot be the component %s %s: %s"
            .formatted(Excerpts.quote(name), type.getSimpleName(), field.name(), reason));
  }

  private static int positionOf(String label, List<String> names) {
    int[] alike =
        IntStream.range(0, names.size())
            .filter(i -> names.get(i).equalsIgnoreCase(label.strip()))
            .toArray();
    return alike.length == 1 ? alike[0] : names.indexOf(label.strip());
  }

  @SuppressWarnings("unchecked") // the column gave values of this class, and has no gaps
  private static <T> NdArray vectorOf(Class<T> type, List<? extends @Nullable Object> values) {
    return Vec.copyOf(type, (List<T>) values).toNdArray();
  }
}
