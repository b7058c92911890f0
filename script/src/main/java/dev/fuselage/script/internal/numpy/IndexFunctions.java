package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that read, write or make indices. */
final class IndexFunctions {
  private IndexFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "take" -> Args.function(name, "a, indices, axis=, out=, mode=", a -> a.into(take(a)));
      case "take_along_axis" ->
          Args.function(
              name,
              "arr, indices, axis=",
              a ->
                  a.isWritten("axis") && !a.has("axis")
                      ? Nd.takeAlongAxis(a.array("arr").ravel(), a.array("indices"), 0)
                      : Nd.takeAlongAxis(
                          a.array("arr"), a.array("indices"), a.integer("axis", -1)));
      case "put" ->
          Args.procedure(
              name,
              "a, ind, v, mode=",
              a -> a.target("a").put(indices(a, "ind", a.array().size()), a.operand("v")));
      case "put_along_axis" ->
          Args.procedure(name, "arr, indices, values, axis", IndexFunctions::putAlongAxis);
      case "copyto" -> Args.procedure(name, "dst, src, casting=, where=", IndexFunctions::copyTo);
      case "fill_diagonal" ->
          Args.procedure(
              name, "a, val, wrap!False", a -> fillDiagonal(a.target("a"), a.operand("val")));
      case "nonzero" -> Args.function(name, "a", a -> Conversions.truths(a.array()).nonzero());
      case "flatnonzero" ->
          Args.function(name, "a", a -> Nd.flatnonzero(Conversions.truths(a.array())));
      case "argwhere" -> Args.function(name, "a", a -> Nd.argwhere(Conversions.truths(a.array())));
      case "unravel_index" ->
          Args.function(
              name,
              "indices, shape, order=",
              a -> inOrder(a, Nd.unravelIndex(a.operand("indices"), shapeInOrder(a, "shape"))));
      case "ravel_multi_index" ->
          Args.function(name, "multi_index, dims, mode=, order=", IndexFunctions::ravelMultiIndex);
      case "choose" ->
          Args.function(
              name,
              "a, choices, out=, mode=",
              a -> {
                List<Object> choices =
                    a.items("choices").stream().map(Conversions::operand).toList();
                return a.into(Nd.choose(indices(a, "a", choices.size()), choices));
              });
      case "indices" -> Args.function(name, "dimensions, dtype=, sparse=", IndexFunctions::grid);
      case "tril_indices", "triu_indices" ->
          Args.function(
              name, "n, k=, m=", a -> triangle(a, a.whole("n"), a.whole("m", a.whole("n"))));
      case "tril_indices_from", "triu_indices_from" ->
          Args.function(
              name,
              "arr, k=",
              a -> {
                if (a.array("arr").ndim() != 2) {
                  throw ErrorClass.VALUE.error(name + "() takes a matrix");
                }
                return triangle(a, a.array("arr").shape(0), a.array("arr").shape(1));
              });
      case "mask_indices" ->
          Args.function(
              name,
              "n, mask_func, k=",
              a -> {
                Object ones = ArrayValue.of(Nd.ones(DType.INT64, a.whole("n"), a.whole("n")));
                return Conversions.array(a.invoke(a.get("mask_func"), ones, a.get("k", 0L)))
                    .nonzero();
              });
      case "diag_indices" ->
          Args.function(name, "n, ndim=", a -> diagonal(a.whole("n"), a.whole("ndim", 2)));
      case "diag_indices_from" ->
          Args.function(
              name,
              "arr",
              a -> {
                long[] shape = a.array("arr").shape();
                if (shape.length < 2 || Arrays.stream(shape).distinct().count() > 1) {
                  throw ErrorClass.VALUE.error(name + "() takes 2 or more axes of one length");
                }
                return diagonal(shape[0], shape.length);
              });
      case "ix_" ->
          Args.function(name, "*vectors", a -> openMesh(Conversions.arrays(a.get("vectors"))));
      default -> null;
    };
  }

  private static NdArray take(Args a) {
    NdArray array = a.array();
    if (!a.has("axis") || array.ndim() == 0) {
      return array.take(indices(a, "indices", array.size()));
    }
    int axis = a.integer("axis");
    return array.take(indices(a, "indices", array.shape(axis)), axis);
  }

  /** The indices, brought into range as {@code mode} says. */
  private static Object indices(Args a, String name, long extent) {
    return inRange(a.get(name), a.get("mode", "raise"), extent);
  }

  private static Object inRange(Object given, Object mode, long extent) {
    if (!List.of("raise", "wrap", "clip").contains(mode)) {
      throw ErrorClass.VALUE.error(
          "mode must be one of [raise, wrap, clip], not " + Values.repr(mode));
    }
    NdArray array = mode.equals("raise") ? null : Conversions.array(given);
    if (array == null
        || array.size() == 0
        || array.dtype().isFloat()
        || array.dtype().isComplex()) {
      return Conversions.operand(given);
    }
    NdArray indices = array.astype(DType.INT64);
    return mode.equals("wrap") ? indices.mod(extent) : indices.clip(0, extent - 1);
  }

  private static NdArray ravelMultiIndex(Args a) {
    long[] shape = a.longs("dims");
    List<Object> given = a.items("multi_index");
    List<Object> modes =
        a.get("mode") instanceof Sequence each
            ? each.items()
            : Collections.nCopies(shape.length, a.get("mode", "raise"));
    if (given.size() != shape.length || modes.size() != shape.length) {
      throw ErrorClass.VALUE.error(
          "each of the " + shape.length + " axes takes one array of indices, and one mode");
    }
    List<Object> indices =
        IntStream.range(0, shape.length)
            .mapToObj(axis -> inRange(given.get(axis), modes.get(axis), shape[axis]))
            .toList();
    return Nd.ravelMultiIndex(inOrder(a, indices), shapeInOrder(a, "dims"));
  }

  /** One item for each axis, reversed for Fortran's order. */
  private static <T> List<T> inOrder(Args a, List<T> items) {
    return a.choice("order", "C", "F").equals("F") ? items.reversed() : items;
  }

  private static long[] shapeInOrder(Args a, String name) {
    List<Long> extents = inOrder(a, Arrays.stream(a.longs(name)).boxed().toList());
    return extents.stream().mapToLong(Long::longValue).toArray();
  }

  private static Object grid(Args a) {
    DType dtype = a.dtype(DType.INT64);
    long[] shape = a.longs("dimensions");
    return a.flag("sparse")
        ? openMesh(Arrays.stream(shape).mapToObj(Nd::arange).toList()).stream()
            .map(range -> range.astype(dtype))
            .toList()
        : Nd.indices(shape).astype(dtype);
  }

  private static List<NdArray> triangle(Args a, long rows, long columns) {
    return a.function().startsWith("tril")
        ? Nd.trilIndices(Math.max(rows, 0), Math.max(columns, 0), a.whole("k", 0))
        : Nd.triuIndices(Math.max(rows, 0), Math.max(columns, 0), a.whole("k", 0));
  }

  private static List<NdArray> diagonal(long length, long rank) {
    return Collections.nCopies(Limits.checkLength(Math.max(rank, 0)), Nd.arange(length));
  }

  private static void putAlongAxis(Args a) {
    if (!a.has("axis")) {
      throw a.unsupported("None", "axis");
    }
    Nd.putAlongAxis(a.target("arr"), a.array("indices"), a.operand("values"), a.integer("axis"));
  }

  private static void copyTo(Args a) {
    NdArray target = a.target("dst");
    Object source = a.operand("src");
    DTypeFunctions.requireCast(
        Nd.resultType(source, source instanceof Number ? target.dtype() : source),
        target.dtype(),
        a.text("casting", "same_kind"));
    target.assign(
        a.has("where")
            ? Nd.where(a.operand("where"), Conversions.array(a.get("src"), target.dtype()), target)
            : source);
  }

  private static void fillDiagonal(NdArray array, Object value) {
    if (array.ndim() < 2) {
      throw ErrorClass.VALUE.error("only an array of at least 2 axes has a diagonal");
    }
    long[] shape = array.shape();
    if (shape.length > 2 && Arrays.stream(shape).distinct().count() > 1) {
      throw ErrorClass.VALUE.error("beyond 2 axes, a diagonal needs them all of one length");
    }
    long step = 1;
    for (int axis = 1; axis < shape.length; axis++) {
      step = step * shape[axis] + 1;
    }
    // Unlike an assignment, put repeats the values or cuts them short, as NumPy does here.
    array.put(Nd.arange(Math.min(shape[0], shape[1])).mul(step), value);
  }

  private static List<NdArray> openMesh(List<NdArray> vectors) {
    List<NdArray> mesh = new ArrayList<>();
    for (NdArray vector : vectors) {
      if (vector.ndim() != 1) {
        throw ErrorClass.VALUE.error(
            "ix_() takes vectors, not an array of " + vector.ndim() + " axes");
      }
      NdArray indices =
          vector.dtype() == DType.BOOL || vector.size() == 0 ? Nd.flatnonzero(vector) : vector;
      long[] shape = new long[vectors.size()];
      Arrays.fill(shape, 1);
      shape[mesh.size()] = indices.size();
      mesh.add(indices.reshape(shape));
    }
    return mesh;
  }
}
