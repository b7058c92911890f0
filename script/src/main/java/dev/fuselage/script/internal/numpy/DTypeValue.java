package dev.fuselage.script.internal.numpy;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.PyType;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An instance of {@code np.dtype}. */
record DTypeValue(DType dtype, Endianness endianness) implements PyObject {
  /** Text, objects, times, long doubles, and arrays such as {@code (2,3)f4}. */
  private static final String UNSUPPORTED =
      "[<>=|]?(?:[OSUMVTcgGm]|[OSUV]\\d+|[Mm]8|f16|c32|(?:object|str|bytes)_?|unicode|void|ndarray"
          + "|(?:datetime|timedelta)64|c?longdouble|float128|complex256"
          + "|(?:\\d+|\\([\\d, ]*\\))[^,]+)(?:\\[.*])?";

  DTypeValue(DType dtype) {
    this(dtype, Endianness.LITTLE);
  }

  /** Whatever NumPy takes as a dtype. A byte order is ignored, as arrays are in the machine's. */
  static DType read(Object value) {
    if (ScalarTypes.dtypeOf(value) instanceof DType named) {
      return named;
    }
    return switch (value) {
      case DTypeValue given -> given.dtype;
      case Singleton.NONE -> DType.FLOAT64;
      case String name when name.matches(UNSUPPORTED) ->
          throw PythonError.unsupported("the dtype " + name);
      case String name when name.contains(",") -> Structs.ofFormats(name, false);
      case String name -> DType.named(name.replaceFirst("^>", ""));
      case PyType type ->
          switch (type.name()) {
            case "int" -> DType.INT64;
            case "float" -> DType.FLOAT64;
            case "complex" -> DType.COMPLEX128;
            case "list", "tuple", "dict" -> read("object");
            default -> read(type.name().replace("numpy.", ""));
          };
      case PyList _, Dict _ -> Structs.type(value, false);
      case ArrayValue scalar when scalar.isScalar() -> scalar.dtype();
      case Structs.Subarray subarray ->
          throw PythonError.unsupported("the dtype " + subarray.str() + " outside a struct");
      case Tuple pair when pair.items().size() == 2 ->
          throw PythonError.unsupported("the dtype " + pair.repr() + " outside a struct");
      default ->
          throw ErrorClass.TYPE.error("cannot interpret " + Values.repr(value) + " as a dtype");
    };
  }

  @Override
  public boolean mayLack(String name) {
    return NumPyNames.has("dtype", name);
  }

  @Override
  public String typeName() {
    return "numpy.dtype";
  }

  @Override
  public String repr() {
    return dtype instanceof StructType ? "dtype(" + dtype + ")" : "dtype('" + dtype.name() + "')";
  }

  @Override
  public String str() {
    return dtype.toString();
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "name" ->
          dtype instanceof StructType ? "void" + Byte.SIZE * dtype.byteSize() : dtype.name();
      case "kind" -> String.valueOf(dtype.kind().code());
      case "itemsize" -> dtype.byteSize();
      case "base" -> this;
      case "shape" -> Tuple.of();
      case "alignment" -> dtype.alignment();
      case "str" -> dtype.typeString();
      case "type" -> ScalarTypes.of(dtype);
      case "names" ->
          dtype instanceof StructType struct
              ? new Tuple(List.copyOf(struct.names()))
              : Singleton.NONE;
      case "fields" -> dtype instanceof StructType struct ? Structs.fields(struct) : Singleton.NONE;
      default -> null;
    };
  }

  @Override
  public Object item(Object key) {
    if (!(dtype instanceof StructType struct)) {
      return PyObject.super.item(key);
    }
    return key instanceof PyList(List<Object> names)
        ? new DTypeValue(struct.select(names.stream().map(Values::str).toArray(String[]::new)))
        : Structs.typeOf(Structs.field(struct, key));
  }

  @Override
  public long length() {
    return dtype instanceof StructType struct ? struct.fields().size() : 0;
  }

  @Override
  public @Nullable Object binary(Operator operator, Object left, Object right) {
    Object other = left == this ? right : left;
    boolean comparable =
        other instanceof DTypeValue || other instanceof PyType || other instanceof String;
    if (comparable
        && List.of(Operator.LESS, Operator.LESS_EQUAL, Operator.GREATER, Operator.GREATER_EQUAL)
            .contains(operator)) {
      throw PythonError.unsupported("ordering dtypes, in place of np.can_cast(),");
    }
    return (comparable && (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL))
        ? is(other) == (operator == Operator.EQUAL)
        : null;
  }

  /** No array here has an unsupported dtype, or a byte order that is not the machine's. */
  private boolean is(Object other) {
    String name =
        other instanceof PyType type ? type.name().replace("numpy.", "") : Values.str(other);
    boolean foreign = name.matches(UNSUPPORTED) || (name.startsWith(">") && dtype.byteSize() > 1);
    return !foreign && dtype.equals(read(other));
  }
}
