package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.internal.element.ElementType;
import dev.fuselage.script.internal.builtin.Types;
import dev.fuselage.script.internal.value.PyType;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The classes of NumPy's scalars, such as {@code np.float32}, and their abstract superclasses. */
public final class ScalarTypes {
  private static final Map<String, DType> BY_CLASS_NAME = new HashMap<>();

  static {
    for (DType dtype : DType.numbers()) {
      BY_CLASS_NAME.put(nameOf(dtype), dtype);
    }
  }

  private ScalarTypes() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "bool", "bool_" -> of(DType.BOOL);
      case "byte" -> of(DType.INT8);
      case "ubyte" -> of(DType.UINT8);
      case "short" -> of(DType.INT16);
      case "ushort" -> of(DType.UINT16);
      case "intc" -> of(DType.INT32);
      case "uintc" -> of(DType.UINT32);
      case "csingle" -> of(DType.COMPLEX64);
      case "cdouble" -> of(DType.COMPLEX128);
      case "intp", "int_", "long", "longlong" -> of(DType.INT64);
      case "uintp", "uint", "ulong", "ulonglong" -> of(DType.UINT64);
      case "int8",
          "int16",
          "int32",
          "int64",
          "uint8",
          "uint16",
          "uint32",
          "uint64",
          "float16",
          "float32",
          "float64",
          "complex64",
          "complex128",
          "half",
          "single",
          "double" ->
          of(DType.named(name));
      case "generic",
          "number",
          "integer",
          "signedinteger",
          "unsignedinteger",
          "inexact",
          "floating",
          "complexfloating" ->
          new PyType("numpy." + name, null);
      case "True_", "False_" -> ArrayValue.result(Nd.asarray(name.equals("True_")));
      default -> null;
    };
  }

  /** The dtype of a class such as {@code np.float32}, or null for any other value. */
  public static @Nullable DType dtypeOf(Object value) {
    return value instanceof PyType type ? BY_CLASS_NAME.get(type.name()) : null;
  }

  static String nameOf(DType dtype) {
    return "numpy.".concat(dtype instanceof StructType ? "void" : dtype.name());
  }

  static PyType of(DType dtype) {
    return new PyType(
        nameOf(dtype),
        dtype.isComplex()
            ? Args.function(
                dtype.name(),
                "real=, imag=",
                a ->
                    convert(
                        a.has("imag") || a.get("real") instanceof String
                            ? Types.complex(a)
                            : a.get("real", 0L),
                        dtype))
            : Args.function(
                dtype.name(),
                "value=",
                a -> convert(a.isWritten("value") ? a.get("value") : 0L, dtype)));
  }

  static boolean isSubtype(DType dtype, String className) {
    return switch (className) {
      case "numpy.generic" -> true;
      case "numpy.number" -> dtype.isInteger() || dtype.isFloat() || dtype.isComplex();
      case "numpy.integer" -> dtype.isInteger();
      case "numpy.signedinteger" -> dtype.kind() == DType.Kind.SIGNED;
      case "numpy.unsignedinteger" -> dtype.kind() == DType.Kind.UNSIGNED;
      case "numpy.inexact" -> dtype.isFloat() || dtype.isComplex();
      case "numpy.floating" -> dtype.isFloat();
      case "numpy.complexfloating" -> dtype.isComplex();
      case "float" -> dtype == DType.FLOAT64;
      case "complex" -> dtype == DType.COMPLEX128;
      default -> className.equals(nameOf(dtype));
    };
  }

  private static Object convert(Object value, DType dtype) {
    if (ElementType.of(dtype) instanceof ElementType to
        && RealScalars.typeAtHand(value) instanceof ElementType from) {
      return ArrayValue.scalar(to, to.convert(from, RealScalars.bits(value)));
    }
    return switch (value) {
      case String text when dtype == DType.BOOL -> Nd.asarray(!text.isEmpty());
      case String text ->
          Nd.scalar(dtype, dtype.isInteger() ? Types.toInt(text) : (Object) Types.toFloat(text));
      case Singleton _ when value == Singleton.NONE && dtype == DType.BOOL -> Nd.asarray(false);
      case Singleton _ when value == Singleton.NONE && dtype.isFloat() ->
          Nd.scalar(dtype, Double.NaN);
      case ArrayValue array -> array.array().astype(dtype);
      default -> Conversions.array(value, dtype);
    };
  }
}
