package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.PadMode;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Namespace;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that rearrange, repeat and pad. */
final class ShapeFunctions {
  private ShapeFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "reshape" ->
          Args.arrayFunction(
              name, "a, shape, order=, *, copy=", a -> reshape(a.array(), a.longs("shape"), a));
      case "matrix_transpose" -> Args.arrayFunction(name, "x", a -> a.array("x").swapaxes(-1, -2));
      case "rollaxis" -> Args.arrayFunction(name, "a, axis, start=", ShapeFunctions::rollAxis);
      case "rot90" -> Args.arrayFunction(name, "m, k=, axes=", ShapeFunctions::rotate);
      case "isfortran" -> Args.function(name, "a", a -> MemoryOrder.A.isFortran(a.array()));
      case "shares_memory" ->
          Args.function(name, "a, b, max_work!", a -> Nd.sharesMemory(a.array(), a.array("b")));
      case "may_share_memory" ->
          Args.function(name, "a, b, max_work!", a -> Nd.mayShareMemory(a.array(), a.array("b")));
      case "ravel" ->
          Args.arrayFunction(name, "a, order=", a -> a.order(MemoryOrder.C).ravel(a.array()));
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
          Args.arrayFunction(
              name,
              "a, axis=",
              a ->
                  a.has("axis") && a.ints("axis").length == 0
                      ? a.array()
                      : a.array().squeeze(a.ints("axis")));
      case "expand_dims" ->
          Args.arrayFunction(name, "a, axis", a -> Nd.expandDims(a.array(), a.ints("axis")));
      case "atleast_1d" -> atLeast(name, array -> CreationFunctions.atLeast(1, array));
      case "atleast_2d" -> atLeast(name, array -> CreationFunctions.atLeast(2, array));
      case "atleast_3d" -> atLeast(name, ShapeFunctions::solid);
      case "broadcast_to" ->
          Args.arrayFunction(
              name, "array, shape, subok=", a -> a.array("array").broadcastTo(a.longs("shape")));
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
          Args.function(
              name, "*arrays, subok=", a -> broadcast(Conversions.arrays(a.get("arrays"))));
      case "flip" -> Args.function(name, "m, axis=", a -> Nd.flip(a.array("m"), a.axes()));
      case "flipud", "fliplr" ->
          Args.arrayFunction(name, "m", a -> Nd.flip(a.array("m"), name.equals("flipud") ? 0 : 1));
      case "roll" -> Args.arrayFunction(name, "a, shift, axis=", ShapeFunctions::roll);
      case "repeat" ->
          Args.arrayFunction(
              name,
              "a, repeats, axis=",
              a ->
                  a.alongOrFlat(
                      (array, axis) ->
                          Nd.repeat(array, Conversions.operand(a.truncated("repeats")), axis)));
      case "tile" ->
          Args.arrayFunction(name, "A, reps", a -> Nd.tile(a.array("A"), a.longs("reps")));
      case "pad" ->
          Args.arrayFunction(
              name,
              "array, pad_width, mode=, *, constant_values=, reflect_type!'even', stat_length!,"
                  + " end_values!",
              ShapeFunctions::pad);
      case "diff" ->
          Args.arrayFunction(name, "a, n=, axis=, prepend=, append=", ShapeFunctions::diff);
      case "diagonal" ->
          Args.arrayFunction(name, "a, offset=, axis1=, axis2=", ShapeFunctions::diagonal);
      case "diag" -> Args.arrayFunction(name, "v, k=", a -> Nd.diag(a.array("v"), a.whole("k", 0)));
      case "tril" -> Args.arrayFunction(name, "m, k=", a -> Nd.tril(a.array("m"), a.whole("k", 0)));
      case "triu" -> Args.arrayFunction(name, "m, k=", a -> Nd.triu(a.array("m"), a.whole("k", 0)));
      case "diagflat" ->
          Args.arrayFunction(name, "v, k=", a -> Nd.diag(a.array("v").ravel(), a.whole("k", 0)));
      case "ediff1d" ->
          Args.arrayFunction(name, "ary, to_end=, to_begin=", ShapeFunctions::edgedDifferences);
      case "lib" ->
          NumPy.only(
              "numpy.lib",
              "stride_tricks",
              new Namespace("numpy.lib.stride_tricks", ShapeFunctions::strideTrick));
      default -> null;
    };
  }

  static NdArray diagonal(Args a) {
    return a.array().diagonal(a.whole("offset", 0), a.integer("axis1", 0), a.integer("axis2", 1));
  }

  /** With {@code copy}, the result is always a copy or never one. */
  static NdArray reshape(NdArray array, long[] shape, Args a) {
    NdArray reshaped = a.order(MemoryOrder.C).reshape(array, shape);
    if (!a.flag("copy", true) && isCopy(reshaped, array)) {
      throw ErrorClass.VALUE.error("copy=False, but no view of the array has that shape");
    }
    return a.flag("copy") ? reshaped.copy() : reshaped;
  }

  static boolean isCopy(NdArray reshaped, NdArray original) {
    return original.size() > 0 && !Nd.mayShareMemory(reshaped, original);
  }

  /** A view with at least three axes, in which a vector lies along the second. */
  static NdArray solid(NdArray array) {
    return array.ndim() < 3 ? Nd.expandDims(CreationFunctions.atLeast(2, array), 2) : array;
  }

  private static Builtin atLeast(String name, UnaryOperator<NdArray> raise) {
    return Args.function(
        name,
        "*arys",
        a -> {
          List<NdArray> raised = Conversions.arrays(a.get("arys")).stream().map(raise).toList();
          return raised.size() == 1 ? raised.getFirst() : raised;
        });
  }

  private static NdArray rollAxis(Args a) {
    int rank = a.array().ndim();
    int axis = Axes.resolve(a.integer("axis"), rank);
    int start = a.integer("start", 0);
    int before = start == rank ? rank : Axes.resolve(start, rank);
    return Nd.moveaxis(a.array(), axis, axis < before ? before - 1 : before);
  }

  private static NdArray rotate(Args a) {
    int[] axes = a.has("axes") ? a.ints("axes") : new int[] {0, 1};
    if (axes.length != 2) {
      throw ErrorClass.VALUE.error("rot90() turns in the plane of 2 axes, not " + axes.length);
    }
    return Nd.rot90(a.array("m"), Math.floorMod(a.whole("k", 1), 4), axes[0], axes[1]);
  }

  private static @Nullable Object strideTrick(String name) {
    return switch (name) {
      case "sliding_window_view" ->
          Args.arrayFunction(
              name,
              "x, window_shape, axis=, *, subok=, writeable!False",
              a -> Nd.slidingWindowView(a.array("x"), a.longs("window_shape"), a.axes()));
      case "as_strided" ->
          Args.arrayFunction(
              name,
              "x, shape=, strides=, subok=, writeable=, *, check_bounds=",
              ShapeFunctions::asStrided);
      default -> null;
    };
  }

  private static NdArray asStrided(Args a) {
    NdArray x = a.array("x");
    long[] shape = a.has("shape") ? a.longs("shape") : x.shape();
    long[] usual = MemoryOrder.isContiguous(x) ? Nd.zeros(x.dtype(), shape).strides() : x.strides();
    NdArray view = Nd.asStrided(x, shape, a.has("strides") ? a.longs("strides") : usual);
    return a.flag("writeable", true) ? view : view.broadcastTo(shape);
  }

  private static NdArray edgedDifferences(Args a) {
    NdArray flat = a.array("ary").ravel();
    List<NdArray> parts = new ArrayList<>();
    for (String name : List.of("to_begin", "ary", "to_end")) {
      if (name.equals("ary")) {
        parts.add(flat.slice("1:").sub(flat.slice(":-1")));
      } else if (a.has(name)) {
        DTypeFunctions.requireCast(a.array(name).dtype(), flat.dtype(), "same_kind");
        parts.add(a.array(name).ravel().astype(flat.dtype()));
      }
    }
    return Nd.concatenate(parts, 0);
  }

  private static List<ArrayValue> broadcast(List<NdArray> arrays) {
    long[] shape = Nd.broadcastShapes(arrays.stream().map(NdArray::shape).toArray(long[][]::new));
    return arrays.stream().map(array -> ArrayValue.of(array.broadcastTo(shape))).toList();
  }

  private static NdArray roll(Args a) {
    if (a.get("shift") instanceof ArrayValue shift && shift.isTraced() && shift.ndim() == 0) {
      NdArray rolled = a.alongOrFlat((array, axis) -> rollByTraced(array, shift.array(), axis));
      return rolled.reshape(a.array().shape());
    }
    long[] shifts = Conversions.longs(a.truncated("shift"));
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

  private static NdArray rollByTraced(NdArray array, NdArray shift, int axis) {
    long extent = array.shape(axis);
    return array.take(Nd.arange(extent).sub(shift.astype(DType.INT64)).mod(extent), axis);
  }

  private static NdArray pad(Args a) {
    if (a.get("mode") instanceof PyObject && a.has("mode")) {
      throw a.unsupported("a function", "mode");
    }
    NdArray array = a.array("array");
    long[][] widths = padWidths(a.get("pad_width"), array.ndim());
    String mode =
        a.choice(
            "mode",
            "constant",
            "edge",
            "reflect",
            "symmetric",
            "wrap",
            "linear_ramp",
            "maximum",
            "mean",
            "median",
            "minimum",
            "empty");
    if (mode.equals("constant")) {
      return Nd.pad(array, widths, a.has("constant_values") ? a.operand("constant_values") : 0);
    }
    if (a.has("constant_values")) {
      throw ErrorClass.VALUE.error("the mode '" + mode + "' takes no constant_values");
    }
    return mode.equals("empty")
        ? Nd.pad(array, widths, 0)
        : Nd.pad(array, widths, PadMode.valueOf(mode.toUpperCase(Locale.ROOT)));
  }

  /** A pair for each axis. A dict has those of the axes that it names. */
  private static long[][] padWidths(Object given, int ndim) {
    if (given instanceof Dict byAxis) {
      long[][] widths = new long[ndim][2];
      for (Map.Entry<Object, Object> entry : byAxis.entries()) {
        int axis = Axes.resolve(Math.toIntExact(Numbers.toLong(entry.getKey())), ndim);
        widths[axis] = padWidths(entry.getValue(), 1)[0];
      }
      return widths;
    }
    NdArray widths = Conversions.array(given);
    DTypeFunctions.requireCast(widths.dtype(), DType.INT64, "same_kind");
    return widths.broadcastTo(ndim, 2).to(long[][].class);
  }

  private static NdArray diff(Args a) {
    if (a.integer("n", 1) == 0) {
      return a.array();
    }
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
