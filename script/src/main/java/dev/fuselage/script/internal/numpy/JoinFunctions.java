package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions that join and split. */
final class JoinFunctions {
  private static final String CASTS = ", *, dtype=, casting=";

  private JoinFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "concatenate", "concat" ->
          Args.function(
              name,
              "arrays, axis=, out=" + CASTS,
              a -> a.castInto(join(parts(a, "arrays"), a.isWritten("axis") ? a.get("axis") : 0L)));
      case "append" ->
          Args.arrayFunction(
              name,
              "arr, values, axis=",
              a -> join(List.of(a.array("arr"), a.array("values")), a.get("axis")));
      case "stack" ->
          Args.function(
              name,
              "arrays, axis=, out=" + CASTS,
              a -> a.castInto(Nd.stack(parts(a, "arrays"), a.integer("axis", 0))));
      case "vstack" ->
          Args.arrayFunction(
              name,
              "tup" + CASTS,
              a -> Nd.concatenate(each(a, array -> CreationFunctions.atLeast(2, array)), 0));
      case "column_stack" ->
          Args.arrayFunction(
              name,
              "tup",
              a ->
                  Nd.concatenate(
                      each(a, array -> array.ndim() < 2 ? array.reshape(array.size(), 1) : array),
                      1));
      case "hstack" ->
          Args.arrayFunction(
              name,
              "tup" + CASTS,
              a -> {
                List<NdArray> arrays = each(a, array -> CreationFunctions.atLeast(1, array));
                return Nd.concatenate(
                    arrays, arrays.isEmpty() || arrays.getFirst().ndim() == 1 ? 0 : 1);
              });
      case "split", "array_split" ->
          Args.function(
              name,
              "ary, indices_or_sections, axis=",
              a -> PyList.copyOf(split(a).stream().map(ArrayValue::of).toList()));
      default -> null;
    };
  }

  /** The arrays to join, cast as {@code dtype} and {@code casting} ask. */
  private static List<NdArray> parts(Args a, String name) {
    List<NdArray> parts = Conversions.arrays(a.get(name));
    if (parts.isEmpty() || !(a.has("dtype") || a.has("casting"))) {
      return parts;
    }
    DType dtype = a.dtype(Nd.resultType(parts.toArray()));
    parts.forEach(
        part -> DTypeFunctions.requireCast(part.dtype(), dtype, a.text("casting", "same_kind")));
    return parts.stream().map(part -> part.astype(dtype)).toList();
  }

  private static List<NdArray> each(Args a, UnaryOperator<NdArray> change) {
    return parts(a, "tup").stream().map(change).toList();
  }

  private static NdArray join(List<NdArray> arrays, Object axis) {
    return axis == Singleton.NONE
        ? Nd.concatenate(arrays.stream().map(NdArray::ravel).toList(), 0)
        : Nd.concatenate(arrays, Numbers.toInt(axis));
  }

  private static List<NdArray> split(Args a) {
    String parts = "indices_or_sections";
    int axis = a.integer("axis", 0);
    if (!Numbers.isReal(Numbers.unwrap(a.get(parts)))) {
      return Nd.split(a.array("ary"), a.longs(parts), axis);
    }
    int sections = Limits.checkLength(Numbers.toLong(a.truncated(parts)));
    if (a.function().equals("split") && sections != a.real(parts)) {
      throw ErrorClass.VALUE.error(
          "an array cannot be split into " + a.real(parts) + " equal parts");
    }
    return a.function().equals("split")
        ? Nd.split(a.array("ary"), sections, axis)
        : Nd.arraySplit(a.array("ary"), sections, axis);
  }
}
