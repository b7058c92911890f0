package dev.fuselage.type;

import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.memory.Shapes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Writes and reads structs in NumPy's notations. */
final class Descrs {
  private static final Pattern PADDING = Pattern.compile("[|<>=]?V(\\d{1,10})");

  private Descrs() {}

  static List<List<Object>> of(StructType struct) {
    List<List<Object>> entries = new ArrayList<>();
    long end = 0;
    for (StructType.Field field : struct.fields()) {
      if (field.offset() < end) {
        throw new IllegalArgumentException(
            "a descr lists fields in the order of their offsets, unlike "
                + struct
                + "; cast to packed() or aligned() first");
      }
      pad(entries, field.offset() - end);
      Object type =
          field.dtype() instanceof StructType nested ? of(nested) : field.dtype().typeString();
      entries.add(
          field.shape().isEmpty()
              ? List.of(field.name(), type)
              : List.of(field.name(), type, field.shape()));
      end = field.end();
    }
    pad(entries, struct.byteSize() - end);
    return List.copyOf(entries);
  }

  private static void pad(List<List<Object>> entries, long bytes) {
    if (bytes > 0) {
      entries.add(List.of("", "|V" + bytes));
    }
  }

  static StructType toStruct(List<?> descr) {
    return toStruct(descr, 0);
  }

  private static StructType toStruct(List<?> descr, int depth) {
    if (depth > StructType.MAX_DEPTH) {
      throw new IllegalArgumentException("structs nest at most " + StructType.MAX_DEPTH + " deep");
    }
    StructBuilder builder = StructType.builder();
    long offset = 0;
    int position = 0;
    boolean padded = false;
    for (Object item : descr) {
      if (!(item instanceof List<?> entry) || entry.size() < 2 || entry.size() > 3) {
        throw new DTypeException(
            "an entry of a descr is (name, type) or (name, type, shape), not " + item);
      }
      String name = name(entry.getFirst());
      Matcher padding = PADDING.matcher(entry.get(1) instanceof String text ? text : "");
      if (name.isEmpty() && entry.size() == 2 && padding.matches()) {
        offset += Long.parseLong(padding.group(1));
        padded = true;
      } else {
        DType dtype =
            entry.get(1) instanceof List<?> nested
                ? toStruct(nested, depth + 1)
                : number(name, entry.get(1));
        long[] shape = entry.size() == 3 ? shape(entry.get(2)) : new long[0];
        builder.fieldAt(offset, name.isEmpty() ? "f" + position : name, dtype, shape);
        offset += LongStream.of(shape).reduce(dtype.byteSize(), Math::multiplyExact);
      }
      position++;
    }
    return (padded ? builder : builder.packed()).byteSize(offset).build();
  }

  /** A name may come as a (title, name) pair. */
  private static String name(@Nullable Object item) {
    if ((item instanceof List<?> pair && pair.size() == 2 ? pair.get(1) : item)
        instanceof String name) {
      return name;
    }
    throw new DTypeException("the name of a field is a string, not " + item);
  }

  private static DType number(String field, @Nullable Object type) {
    try {
      return DType.named(String.valueOf(type));
    } catch (DTypeException unknown) {
      throw new DTypeException("field '" + field + "': " + unknown.getMessage());
    }
  }

  private static long[] shape(@Nullable Object item) {
    List<?> extents = item instanceof List<?> list ? list : Collections.singletonList(item);
    if (!extents.stream().allMatch(extent -> extent instanceof Long || extent instanceof Integer)) {
      throw new DTypeException("the shape of a field is made of integers, unlike " + item);
    }
    return extents.stream().mapToLong(extent -> ((Number) extent).longValue()).toArray();
  }

  /** A list of fields if that says all, and otherwise a dictionary with the offsets. */
  static String format(StructType struct) {
    return struct.alignment() > 1 ? dictionary(struct, ", 'aligned': True") : body(struct);
  }

  private static String body(StructType struct) {
    long end = 0;
    for (StructType.Field field : struct.fields()) {
      end = field.offset() == end ? field.end() : -1;
    }
    if (end != struct.byteSize()) {
      return dictionary(struct, "");
    }
    return list(struct, field -> "(" + quote(field.name()) + ", " + typeAndShape(field) + ")");
  }

  private static String dictionary(StructType struct, String more) {
    return "{'names': "
        + list(struct, field -> quote(field.name()))
        + ", 'formats': "
        + list(
            struct,
            field ->
                field.shape().isEmpty() ? typeAndShape(field) : "(" + typeAndShape(field) + ")")
        + ", 'offsets': "
        + list(struct, field -> Long.toString(field.offset()))
        + ", 'itemsize': "
        + struct.byteSize()
        + more
        + "}";
  }

  private static String typeAndShape(StructType.Field field) {
    DType dtype = field.dtype();
    String type =
        dtype instanceof StructType nested
            ? body(nested)
            : quote(dtype == DType.BOOL ? "?" : dtype.typeString().replace("|", ""));
    return field.shape().isEmpty()
        ? type
        : type + ", " + Shapes.format(field.shape().stream().mapToLong(Long::longValue).toArray());
  }

  private static String list(StructType struct, Function<StructType.Field, String> text) {
    return struct.fields().stream().map(text).collect(Collectors.joining(", ", "[", "]"));
  }

  private static String quote(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'";
  }
}
