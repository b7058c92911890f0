package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.PadMode;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that rearrange, join, split and repeat. */
final class ShapeFunctions {
  private ShapeFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "reshape" ->
          Args.arrayFunction(
              name, "a, shape, order=", a -> a.array().reshape(a.order(), a.longs("shape")));
      case "ravel" ->
          Args.arrayFunction(
              name, "a, order=", a -> a.array().reshape(a.order(), a.array().size()));
      case "transpose", "permute_dims" ->
          Args.arrayFunction(name, "a, axes=", a -> a.array().transpose(a.ints("axes")));
      case "swapaxes" ->
          Args.arrayFunction(
              name,
              "a, axis1, axis2",
              a -> a.array().swapaxes(a.integer("axis1"), a.integer("axis2")));
      case "moveaxis" ->
          Args.arrayFunction(
              name,
              "a, source, destination",
              a -> Nd.moveaxis(a.array(), a.ints("source"), a.ints("destination")));
      case "squeeze" ->
          Args.arrayFunction(name, "a, axis=", a -> a.array().squeeze(a.ints("axis")));
      case "expand_dims" ->
          Args.arrayFunction(name, "a, axis", a -> Nd.expandDims(a.array(), a.ints("axis")));
      case "atleast_1d", "atleast_2d" ->
          Args.arrayFunction(
              name, "a", a -> CreationFunctions.atLeast(name.endsWith("1d") ? 1 : 2, a.array()));
      case "broadcast_to" ->
          Args.arrayFunction(
              name, "array, shape", a -> a.array("array").broadcastTo(a.longs("shape")));
      case "broadcast_shapes" ->
          Args.function(
              name,
              "*shapes",
              a ->
                  Tuple.ofInts(
                      Nd.broadcastShapes(
                          a.items("shapes").stream()
                              .map(Conversions::longs)
                              .toArray(long[][]::new))));
      case "broadcast_arrays" ->
          Args.function(name, "*arrays", a -> broadcast(Conversions.arrays(a.get("arrays"))));
      case "flip" -> Args.arrayFunction(name, "a, axis=", a -> Nd.flip(a.array(), a.axes()));
      case "flipud", "fliplr" ->
          Args.arrayFunction(name, "a", a -> Nd.flip(a.array(), name.equals("flipud") ? 0 : 1));
      case "roll" -> Args.arrayFunction(name, "a, shift, axis=", ShapeFunctions::roll);
      case "repeat" ->
          Args.arrayFunction(
              name,
              "a, repeats, axis=",
              a -> a.alongOrFlat((array, axis) -> Nd.repeat(array, a.operand("repeats"), axis)));
      case "tile" ->
          Args.arrayFunction(name, "A, reps", a -> Nd.tile(a.array("A"), a.longs("reps")));
      case "pad" ->
          Args.arrayFunction(
              name, "array, pad_width, mode=, *, constant_values=", ShapeFunctions::pad);
      case "diff" ->
          Args.arrayFunction(name, "a, n=, axis=, prepend=, append=", ShapeFunctions::diff);
      case "diagonal" ->
          Args.arrayFunction(name, "a, offset=, axis1=, axis2=", ShapeFunctions::diagonal);
      case "diag" -> Args.arrayFunction(name, "v, k=", a -> Nd.diag(a.array("v"), a.whole("k", 0)));
      case "tril" -> Args.arrayFunction(name, "m, k=", a -> Nd.tril(a.array("m"), a.whole("k", 0)));
      case "triu" -> Args.arrayFunction(name, "m, k=", a -> Nd.triu(a.array("m"), a.whole("k", 0)));
      case "lib" ->
          NumPy.only(
              "numpy.lib",
              "stride_tricks",
              NumPy.only(
                  "numpy.lib.stride_tricks",
                  "sliding_window_view",
                  Args.arrayFunction(
                      "sliding_window_view",
                      "x, window_shape, axis=",
                      a -> Nd.slidingWindowView(a.array("x"), a.longs("window_shape"), a.axes()))));
      default -> joining(name);
    };
  }

  static NdArray diagonal(Args a) {
    return a.array().diagonal(a.whole("offset", 0), a.integer("axis1", 0), a.integer("axis2", 1));
  }

  private static @Nullable Object joining(String name) {
    return switch (name) {
      case "concatenate", "concat" ->
          Args.function(
              name,
              "arrays, axis=, out=, *, dtype!",
              a ->
                  a.into(
                      join(
                          Conversions.arrays(a.get("arrays")),
                          a.isWritten("axis") ? a.get("axis") : 0L)));
      case "append" ->
          Args.arrayFunction(
              name,
              "arr, values, axis=",
              a -> join(List.of(a.array("arr"), a.array("values")), a.get("axis")));
      case "stack" ->
          Args.function(
              name,
              "arrays, axis=, out=, *, dtype!",
              a -> a.into(Nd.stack(Conversions.arrays(a.get("arrays")), a.integer("axis", 0))));
      case "vstack" ->
          Args.arrayFunction(
              name,
              "tup",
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
              "tup",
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

  private static List<NdArray> each(Args a, UnaryOperator<NdArray> change) {
    return Conversions.arrays(a.get("tup")).stream().map(change).toList();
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
    int sections = Limits.checkLength(a.whole(parts));
    return a.function().equals("split")
        ? Nd.split(a.array("ary"), sections, axis)
        : Nd.arraySplit(a.array("ary"), sections, axis);
  }

  private static List<ArrayValue> broadcast(List<NdArray> arrays) {
    long[] shape = Nd.broadcastShapes(arrays.stream().map(NdArray::shape).toArray(long[][]::new));
    return arrays.stream().map(array -> ArrayValue.of(array.broadcastTo(shape))).toList();
  }

  private static NdArray roll(Args a) {
    long[] shifts = a.longs("shift");
    if (!a.has("axis")) {
      return Nd.roll(a.array(), Arrays.stream(shifts).sum());
    }
    int[] axes = a.ints("axis");
    NdArray rolled = a.array();
    for (int i = 0;
        i < Nd.broadcastShapes(new long[] {shifts.length}, new long[] {axes.length})[0];
        i++) {
      rolled = Nd.roll(rolled, shifts[i % shifts.length], axes[i % axes.length]);
    }
    return rolled;
  }

  private static NdArray pad(Args a) {
    NdArray array = a.array("array");
    DTypeFunctions.requireCast(a.array("pad_width").dtype(), DType.INT64, "same_kind");
    long[][] widths = a.array("pad_width").broadcastTo(array.ndim(), 2).to(long[][].class);
    String mode = a.text("mode", "constant");
    return switch (mode) {
      case "constant" ->
          Nd.pad(array, widths, a.has("constant_values") ? a.operand("constant_values") : 0);
      case "edge", "reflect", "symmetric", "wrap" ->
          Nd.pad(array, widths, PadMode.valueOf(mode.toUpperCase(Locale.ROOT)));
      default -> throw PythonError.unsupported("the pad mode " + Values.repr(mode));
    };
  }

  private static NdArray diff(Args a) {
    int axis = Axes.resolve(a.integer("axis", -1), a.array().ndim());
    long[] border = a.array().shape();
    border[axis] = 1;
    List<NdArray> parts =
        Stream.of("prepend", "a", "append")
            .filter(a::has)
            .map(a::array)
            .map(part -> part.ndim() == 0 ? part.broadcastTo(border) : part)
            .toList();
    return Nd.diff(
        parts.size() == 1 ? parts.getFirst() : Nd.concatenate(parts, axis),
        a.integer("n", 1),
        axis);
  }
}
