package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyType;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.Casting;
import dev.fuselage.type.DType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The functions that ask about dtypes and shapes. */
final class DTypeFunctions {
  private DTypeFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "dtype" ->
          new PyType(
              "numpy.dtype",
              Args.function(name, "dtype, align=, copy=, *, metadata!", DTypeFunctions::dtype));
      case "iinfo" ->
          Args.function(
              name, "int_type", a -> TypeLimits.ofInteger(dtypeOrNumber(a.get("int_type"))));
      case "finfo" ->
          Args.function(name, "dtype", a -> TypeLimits.ofFloat(dtypeOrNumber(a.get("dtype"))));
      case "result_type" ->
          Args.function(
              name,
              "*operands",
              a ->
                  new DTypeValue(
                      Nd.resultType(
                          a.items("operands").stream()
                              .map(
                                  item ->
                                      item instanceof ArrayValue || Numbers.isNumber(item)
                                          ? Conversions.operand(item)
                                          : DTypeValue.read(item))
                              .toArray())));
      case "promote_types" ->
          Args.function(
              name,
              "type1, type2",
              a ->
                  new DTypeValue(
                      DTypeValue.read(a.get("type1")).promote(DTypeValue.read(a.get("type2")))));
      case "can_cast" ->
          Args.function(
              name,
              "from_, to, casting=",
              a ->
                  dtypeOf(a.get("from_"))
                      .canCast(DTypeValue.read(a.get("to")), casting(a.text("casting", "safe"))));
      case "issubdtype" -> Args.function(name, "arg1, arg2", DTypeFunctions::isSubtype);
      case "isscalar" ->
          Args.function(
              name,
              "element",
              a ->
                  a.get("element") instanceof ArrayValue array
                      ? array.isScalar()
                      : Numbers.isNumber(a.get("element")) || a.get("element") instanceof String);
      case "iterable" -> Args.function(name, "y", a -> isIterable(a.get("y")));
      case "shape" -> Args.function(name, "a", a -> Tuple.ofInts(a.array().shape()));
      case "ndim" -> Args.function(name, "a", a -> (long) a.array().ndim());
      case "size" ->
          Args.function(
              name,
              "a, axis=",
              a ->
                  Arrays.stream(a.axes().resolve(a.array().ndim()))
                      .mapToLong(a.array()::shape)
                      .reduce(1, Math::multiplyExact));
      default -> ScalarTypes.define(name);
    };
  }

  /** The gap between 1 and the next number: in single precision, or else in double. */
  static double epsilon(NdArray array) {
    return array.dtype().realType() == DType.FLOAT32 ? Math.ulp(1f) : Math.ulp(1.0);
  }

  static void requireCast(DType from, DType to, String rule) {
    if (!from.canCast(to, casting(rule))) {
      throw ErrorClass.TYPE.error(
          "cannot cast " + from + " to " + to + " under the rule '" + rule + "'");
    }
  }

  private static boolean isSubtype(Args a) {
    if (a.get("arg1") instanceof PyType type && type.constructor() == null) {
      throw a.unsupported("the abstract type " + type.name(), "arg1");
    }
    return ScalarTypes.isSubtype(
        DTypeValue.read(a.get("arg1")),
        a.get("arg2") instanceof PyType type && type.name().startsWith("numpy.")
            ? type.name()
            : ScalarTypes.nameOf(DTypeValue.read(a.get("arg2"))));
  }

  private static boolean isIterable(Object value) {
    try {
      Values.object(value).iterator();
      return true;
    } catch (PythonError refused) {
      return false;
    }
  }

  private static DType dtypeOf(Object value) {
    return value instanceof ArrayValue array ? array.dtype() : DTypeValue.read(value);
  }

  private static DType dtypeOrNumber(Object value) {
    return Numbers.isNumber(value) ? Conversions.array(value).dtype() : dtypeOf(value);
  }

  private static Casting casting(String rule) {
    return switch (rule) {
      case "no", "equiv" -> Casting.NO;
      case "safe" -> Casting.SAFE;
      case "same_kind" -> Casting.SAME_KIND;
      case "unsafe" -> Casting.UNSAFE;
      case "same_value" -> throw PythonError.unsupported("the casting rule 'same_value'");
      default ->
          throw ErrorClass.VALUE.error(
              "casting must be 'no', 'equiv', 'safe', 'same_kind' or 'unsafe', not "
                  + Values.repr(rule));
    };
  }

  private static DTypeValue dtype(Args a) {
    return new DTypeValue(
        switch (a.get("dtype")) {
          case PyList _, Dict _ -> Structs.type(a.get("dtype"), a.flag("align"));
          case String formats when formats.contains(",") ->
              Structs.ofFormats(formats, a.flag("align"));
          case Object other -> DTypeValue.read(other);
        },
        Endianness.of(a.get("dtype")));
  }
}
