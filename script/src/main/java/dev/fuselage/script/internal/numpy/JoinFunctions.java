package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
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
      case "dstack" ->
          Args.arrayFunction(name, "tup", a -> Nd.concatenate(each(a, ShapeFunctions::solid), 2));
      case "block" ->
          Args.arrayFunction(
              name,
              "arrays",
              a ->
                  blocks(a.get("arrays"), 0) instanceof List<?> blocks
                      ? Nd.block(blocks)
                      : a.array("arrays").copy());
      case "unstack" ->
          Args.function(
              name,
              "x, *, axis=",
              a -> {
                NdArray array = a.array("x");
                if (array.ndim() > 0) {
                  Limits.checkLength(array.shape(a.integer("axis", 0)));
                }
                // The slices of a vector are scalars, which no later write may reach.
                return Nd.unstack(array.ndim() == 1 ? array.copy() : array, a.integer("axis", 0));
              });
      case "vsplit", "hsplit", "dsplit" ->
          Args.function(
              name,
              "ary, indices_or_sections",
              a -> {
                int rank = a.array("ary").ndim();
                if (name.equals("vsplit") && rank < 2) {
                  throw ErrorClass.VALUE.error("vsplit() takes an array of 2 or more axes");
                }
                int axis = name.equals("hsplit") && rank == 1 ? 0 : "vhd".indexOf(name.charAt(0));
                return asList(split(a, Axes.resolve(axis, rank)));
              });
      case "split", "array_split" ->
          Args.function(
              name, "ary, indices_or_sections, axis=", a -> asList(split(a, a.integer("axis", 0))));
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

  private static Object blocks(Object value, int depth) {
    if (value instanceof Tuple) {
      throw ErrorClass.TYPE.error("block() takes lists of blocks, not tuples");
    }
    Conversions.checkDepth(depth);
    return value instanceof PyList list
        ? list.items().stream().map(item -> blocks(item, depth + 1)).toList()
        : Conversions.array(value);
  }

  private static PyList asList(List<NdArray> parts) {
    return PyList.copyOf(parts.stream().map(ArrayValue::of).toList());
  }

  private static List<NdArray> split(Args a, int axis) {
    String parts = "indices_or_sections";
    boolean isEven = !a.function().equals("array_split");
    if (!Numbers.isReal(Numbers.unwrap(a.get(parts)))) {
      return Nd.split(a.array("ary"), a.longs(parts), axis);
    }
    int sections = Limits.checkLength(Numbers.toLong(a.truncated(parts)));
    if (isEven && sections != a.real(parts)) {
      throw ErrorClass.VALUE.error(
          "an array cannot be split into " + a.real(parts) + " equal parts");
    }
    return isEven
        ? Nd.split(a.array("ary"), sections, axis)
        : Nd.arraySplit(a.array("ary"), sections, axis);
  }
}
