package dev.fuselage.script.internal.numpy;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructBuilder;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** NumPy's notations for structured dtypes. */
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
      return build(
          dict.contains("itemsize")
              ? builder.byteSize(Numbers.toLong(dict.item("itemsize")))
              : builder);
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
    return build(builder);
  }

  /** Where a builder refuses a struct that NumPy allows, the cause names what is lacking. */
  private static StructType build(StructBuilder builder) {
    try {
      return builder.build();
    } catch (IllegalArgumentException refusal) {
      throw refusal.getCause() instanceof UnsupportedOperationException lacking
          ? PythonError.unsupported(String.valueOf(lacking.getMessage()))
          : refusal;
    }
  }

  /** From text such as {@code "i4,f8"}. */
  static StructType ofFormats(String formats, boolean align) {
    List<Object> fields = new ArrayList<>();
    for (String format : split(formats)) {
      fields.add(Tuple.of("f" + fields.size(), format));
    }
    return type(new PyList(fields), align);
  }

  /** The format of each field. A comma inside a shape ends none. */
  static List<String> split(String formats) {
    return Stream.of(formats.split(",(?![\\d, ]*\\))", 0)).map(String::strip).toList();
  }

  static Dict fields(StructType struct) {
    Dict fields = new Dict();
    struct
        .fields()
        .forEach(field -> fields.setItem(field.name(), Tuple.of(typeOf(field), field.offset())));
    return fields;
  }

  /** The field that a name or a position stands for. */
  static StructType.Field field(StructType struct, Object key) {
    if (key instanceof String name) {
      return struct.field(name);
    }
    long position = Numbers.toLong(key);
    int count = struct.fields().size();
    if (position < -count || position >= count) {
      throw ErrorClass.INDEX.error("there is no field " + position + " among " + count);
    }
    return struct.fields().get(Math.floorMod(position, count));
  }

  static PyObject typeOf(StructType.Field field) {
    DTypeValue base = new DTypeValue(field.dtype());
    return field.shape().isEmpty() ? base : new Subarray(base, field);
  }

  private static DType member(Object description, boolean align) {
    return description instanceof PyList || description instanceof Dict
        ? type(description, align)
        : DTypeValue.read(description);
  }

  /** The dtype of a field that is an array. */
  record Subarray(DTypeValue base, StructType.Field field) implements PyObject {
    @Override
    public boolean mayLack(String name) {
      return base.mayLack(name);
    }

    @Override
    public String typeName() {
      return base.typeName();
    }

    @Override
    public String repr() {
      return "dtype(" + str() + ")";
    }

    @Override
    public String str() {
      DType dtype = base.dtype();
      String code = dtype.typeString().replace("|b1", "?").replace("|", "");
      return "(%s, %s)"
          .formatted(dtype instanceof StructType ? dtype : Values.repr(code), shape().repr());
    }

    @Override
    public @Nullable Object attribute(String name) {
      return switch (name) {
        case "base" -> base;
        case "shape" -> shape();
        case "itemsize" -> field.byteSize();
        default -> null;
      };
    }

    private Tuple shape() {
      return new Tuple(List.copyOf(field.shape()));
    }
  }
}
