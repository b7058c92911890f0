package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Range;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.StructType;
import java.util.List;

/** Makes arrays of structs from Python's values: a tuple is a struct, and a list is an axis. */
final class StructValues {
  private StructValues() {}

  static NdArray array(Object value, StructType struct) {
    return array(value, struct, 0);
  }

  private static NdArray array(Object value, StructType struct, int depth) {
    if (value instanceof ArrayValue) {
      return Conversions.array(value, struct);
    }
    if (!isAxis(value)) {
      return vector(List.of(value), struct).reshape();
    }
    List<Object> items = Values.items(value);
    if (items.stream().noneMatch(StructValues::isAxis)) {
      return vector(items, struct);
    }
    Conversions.checkDepth(depth);
    return Nd.stack(items.stream().map(item -> array(item, struct, depth + 1)).toList(), 0);
  }

  private static boolean isAxis(Object value) {
    return value instanceof PyList
        || value instanceof Range
        || (value instanceof ArrayValue given && given.array().ndim() > 0);
  }

  private static NdArray vector(List<Object> items, StructType struct) {
    NdArray vector = Nd.zeros(struct, items.size());
    for (int i = 0; i < struct.fields().size() && !items.isEmpty(); i++) {
      int position = i;
      StructType.Field field = struct.fields().get(position);
      List<Object> parts = items.stream().map(item -> part(item, position, struct)).toList();
      vector.field(field.name()).assign(column(parts, field));
    }
    return vector;
  }

  /** Each part is broadcast alone: together they would spread along the field's own axes. */
  private static NdArray column(List<Object> parts, StructType.Field field) {
    if (field.shape().isEmpty()) {
      return Conversions.array(PyList.copyOf(parts), field.dtype());
    }
    long[] shape = field.shape().stream().mapToLong(Long::longValue).toArray();
    return Nd.stack(
        parts.stream()
            .map(part -> Conversions.array(part, field.dtype()).broadcastTo(shape))
            .toList(),
        0);
  }

  /** Fields go by position, and a lone number goes to them all. */
  private static Object part(Object item, int position, StructType struct) {
    if (item instanceof ArrayValue given && given.array().dtype() instanceof StructType) {
      return ArrayValue.of(Conversions.array(given, struct).field(struct.names().get(position)));
    }
    if (!(item instanceof Tuple(List<Object> parts))) {
      return item;
    }
    if (parts.size() != struct.fields().size()) {
      throw ErrorClass.VALUE.error(
          "a tuple of %d values does not fit %d fields"
              .formatted(parts.size(), struct.fields().size()));
    }
    return parts.get(position);
  }
}
