package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructBuilder;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.List;

/** NumPy's notations for structured dtypes and their values. */
final class Structs {
  private Structs() {}

  /**
   * From a list of (name, dtype, shape) tuples, or a dict of names, formats, offsets and itemsize.
   */
  static StructType type(Object description, boolean align) {
    StructBuilder builder = align ? StructType.builder() : StructType.builder().packed();
    if (description instanceof Dict dict) {
      if (!dict.contains("names") || dict.contains("titles") || dict.contains("aligned")) {
        throw PythonError.unsupported(
            "a dtype's dict with keys besides names, formats, offsets and itemsize");
      }
      List<Object> names = Values.items(dict.item("names"));
      for (long i = 0; i < names.size(); i++) {
        String name = Values.str(names.get((int) i));
        DType dtype = member(Values.object(dict.item("formats")).item(i), align);
        if (dict.contains("offsets")) {
          builder.fieldAt(Numbers.toLong(Values.object(dict.item("offsets")).item(i)), name, dtype);
        } else {
          builder.field(name, dtype);
        }
      }
      return (dict.contains("itemsize")
              ? builder.byteSize(Numbers.toLong(dict.item("itemsize")))
              : builder)
          .build();
    }
    for (Object field : Values.items(description)) {
      if (field instanceof Tuple(List<Object> given)
          && !given.isEmpty()
          && (given.getFirst() instanceof Tuple || given.getFirst().equals(""))) {
        throw PythonError.unsupported("a field with a title, or with no name,");
      }
      if (!(field instanceof Tuple(List<Object> parts))
          || parts.size() < 2
          || parts.size() > 3
          || !(parts.getFirst() instanceof String name)) {
        throw ErrorClass.TYPE.error(
            "a field is a tuple of a name, a dtype and perhaps a shape, not " + Values.repr(field));
      }
      builder.field(
          name,
          member(parts.get(1), align),
          parts.size() == 3 ? Conversions.longs(parts.get(2)) : new long[0]);
    }
    return builder.build();
  }

  /** From text such as {@code "i4,f8"}. */
  static StructType ofFormats(String formats, boolean align) {
    List<Object> fields = new ArrayList<>();
    for (String format : formats.split(",", 0)) {
      fields.add(Tuple.of("f" + fields.size(), format.strip()));
    }
    return type(new PyList(fields), align);
  }

  static Dict fields(StructType struct) {
    Dict fields = new Dict();
    struct
        .fields()
        .forEach(
            field ->
                fields.setItem(
                    field.name(), Tuple.of(new DTypeValue(field.dtype()), field.offset())));
    return fields;
  }

  /** From nested lists whose elements are tuples. */
  static NdArray array(Object value, StructType struct) {
    List<NdArray> fields = new ArrayList<>();
    for (StructType.Field field : struct.fields()) {
      fields.add(Conversions.array(column(value, fields.size(), struct, 0), field.dtype()));
    }
    List<Long> shape = new ArrayList<>();
    for (Object level = value;
        level instanceof PyList(List<Object> items);
        level = items.isEmpty() ? Singleton.NONE : items.getFirst()) {
      shape.add((long) items.size());
    }
    NdArray array = Nd.zeros(struct, shape.stream().mapToLong(Long::longValue).toArray());
    for (int i = 0; i < fields.size() && array.size() > 0; i++) {
      array.field(struct.names().get(i)).assign(fields.get(i));
    }
    return array;
  }

  private static Object column(Object value, int field, StructType struct, int depth) {
    if (value instanceof PyList(List<Object> items) && depth < Limits.NESTING) {
      return PyList.copyOf(
          items.stream().map(item -> column(item, field, struct, depth + 1)).toList());
    }
    if (value instanceof Tuple(List<Object> parts) && parts.size() != struct.fields().size()) {
      throw ErrorClass.VALUE.error(
          "a tuple of "
              + parts.size()
              + " values does not fit "
              + struct.fields().size()
              + " fields");
    }
    return switch (value) {
      case Tuple(List<Object> parts) -> parts.get(field);
      case ArrayValue array when array.array().dtype() instanceof StructType ->
          array.item(struct.names().get(field));
      default -> value;
    };
  }

  private static DType member(Object description, boolean align) {
    return description instanceof PyList || description instanceof Dict
        ? type(description, align)
        : DTypeValue.read(description);
  }
}
