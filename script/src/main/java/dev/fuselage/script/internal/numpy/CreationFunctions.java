package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.PyType;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that make arrays. */
final class CreationFunctions {
  private static final String PLACE = ", *, device=, like!";
  private static final String LIKE = "dtype=, order=, subok=, shape=, *, device=";

  /** The class of arrays. Calling it gives zeros, as {@code empty} does. */
  static final PyType NDARRAY =
      new PyType(
          "numpy.ndarray",
          Args.arrayFunction(
              "ndarray",
              "shape, dtype=, buffer!, offset!0, strides!, order=",
              a -> ordered(a, Nd.zeros(a.dtype(DType.FLOAT64), a.longs("shape")))));

  private CreationFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "array" ->
          Args.function(
              name,
              "object, dtype=, *, copy=, order=, subok=, ndmin=, ndmax!0, like!",
              CreationFunctions::array);
      case "asarray", "asanyarray" ->
          Args.function(name, "a, dtype=, order=" + PLACE + ", copy=", a -> asArray(a, "a", false));
      case "ascontiguousarray" ->
          Args.arrayFunction(
              name,
              "a, dtype=, *, like!",
              a -> atLeast(1, MemoryOrder.C.arrange(asArray(a, "a", false).array())));
      case "asfortranarray" ->
          Args.arrayFunction(
              name,
              "a, dtype=, *, like!",
              a -> atLeast(1, MemoryOrder.F.arrange(asArray(a, "a", false).array())));
      case "asarray_chkfinite" ->
          Args.function(name, "a, dtype=, order=", a -> finite(asArray(a, "a", false)));
      case "ndarray" -> NDARRAY;
      case "copy" ->
          Args.arrayFunction(
              name, "a, order=, subok=", a -> a.order(MemoryOrder.K).copy(a.array()));
      case "zeros", "empty", "ones" ->
          Args.arrayFunction(
              name,
              "shape, dtype=, order=" + PLACE,
              a ->
                  ordered(
                      a,
                      Nd.full(
                          a.longs("shape"), name.equals("ones") ? 1 : 0, a.dtype(DType.FLOAT64))));
      case "full" ->
          Args.arrayFunction(
              name,
              "shape, fill_value, dtype=, order=" + PLACE,
              a ->
                  full(
                      a,
                      a.longs("shape"),
                      a.get("fill_value"),
                      a.has("dtype") ? a.dtype(DType.FLOAT64) : a.array("fill_value").dtype()));
      case "zeros_like", "empty_like", "ones_like" ->
          Args.arrayFunction(name, "a, " + LIKE, a -> like(a, name.equals("ones_like") ? 1L : 0L));
      case "full_like" ->
          Args.arrayFunction(name, "a, fill_value, " + LIKE, a -> like(a, a.get("fill_value")));
      case "arange" ->
          Args.arrayFunction(name, "start=, stop=, step=, dtype=" + PLACE, Ranges::arange);
      case "linspace" ->
          Args.function(
              name,
              "start, stop, num=, endpoint=, retstep=, dtype=, axis=, *, device=",
              Ranges::linspace);
      case "logspace" ->
          Args.arrayFunction(
              name, "start, stop, num=, endpoint=, base=, dtype=, axis=", Ranges::logspace);
      case "geomspace" ->
          Args.arrayFunction(
              name, "start, stop, num=, endpoint=, dtype=, axis=", Ranges::geomspace);
      case "tri" ->
          Args.arrayFunction(
              name,
              "N, M=, k=, dtype=, *, like!",
              a ->
                  Nd.tril(
                      Nd.ones(a.dtype(DType.FLOAT64), a.whole("N"), a.whole("M", a.whole("N"))),
                      a.whole("k", 0)));
      case "eye" ->
          Args.arrayFunction(
              name,
              "N, M=, k=, dtype=, order=" + PLACE,
              a ->
                  ordered(
                      a,
                      Nd.eye(
                          a.dtype(DType.FLOAT64),
                          a.whole("N"),
                          a.whole("M", a.whole("N")),
                          a.whole("k", 0))));
      case "identity" ->
          Args.arrayFunction(
              name,
              "n, dtype=, *, like!",
              a -> Nd.eye(a.dtype(DType.FLOAT64), a.whole("n"), a.whole("n"), 0));
      case "meshgrid" ->
          Args.function(name, "*xi, indexing=, copy=, sparse=", CreationFunctions::meshgrid);
      default -> null;
    };
  }

  static NdArray atLeast(int rank, NdArray array) {
    return array.ndim() >= rank
        ? array
        : Nd.expandDims(array, IntStream.range(0, rank - array.ndim()).toArray());
  }

  private static List<NdArray> meshgrid(Args a) {
    NdArray[] coordinates = Conversions.arrays(a.get("xi")).toArray(NdArray[]::new);
    boolean swaps = a.choice("indexing", "xy", "ij").equals("xy") && coordinates.length > 1;
    if (!a.flag("sparse")) {
      return swaps ? Nd.meshgrid(coordinates) : Nd.meshgridIj(coordinates);
    }
    List<NdArray> open = new ArrayList<>();
    for (int i = 0; i < coordinates.length; i++) {
      NdArray line = atLeast(coordinates.length, coordinates[i].flatten());
      open.add(line.swapaxes(-1, swaps && i < 2 ? 1 - i : i));
    }
    return open;
  }

  private static ArrayValue finite(ArrayValue value) {
    if (!value.isTraced() && !value.array().isfinite().all().toBoolean()) {
      throw ErrorClass.VALUE.error("the array must hold no infinity and no NaN");
    }
    return value;
  }

  private static ArrayValue array(Args a) {
    ArrayValue array = asArray(a, "object", !a.isWritten("copy"));
    return a.has("ndmin") ? ArrayValue.of(atLeast(a.integer("ndmin"), array.array())) : array;
  }

  private static ArrayValue asArray(Args a, String name, boolean copiesByDefault) {
    Object value = a.get(name);
    MemoryOrder order = a.order(MemoryOrder.K);
    NdArray array =
        order.arrange(
            a.has("dtype")
                ? Conversions.array(value, a.dtype(DType.FLOAT64))
                : Conversions.array(value));
    boolean shared = value instanceof ArrayValue given && given.array() == array;
    if (shared && !((ArrayValue) value).isScalar() && !a.flag("copy", copiesByDefault)) {
      return (ArrayValue) value;
    }
    if (!a.flag("copy", true)) {
      throw ErrorClass.VALUE.error(
          "copy=False, but a copy is needed; copy=None makes one only then");
    }
    return ArrayValue.of(shared ? order.copy(array) : array);
  }

  private static NdArray ordered(Args a, NdArray fresh) {
    return a.order(MemoryOrder.K).arrange(fresh);
  }

  private static NdArray full(Args a, long[] shape, Object value, DType dtype) {
    // Unlike an assignment, full takes a tuple for an axis, even where the dtype is a struct.
    Object fill =
        value instanceof Tuple ? Conversions.operand(value) : Indexing.valueFor(dtype, value);
    return ordered(a, Nd.full(shape, fill, dtype));
  }

  private static NdArray like(Args a, Object value) {
    return full(
        a,
        a.has("shape") ? a.longs("shape") : a.array().shape(),
        value,
        a.dtype(a.array().dtype()));
  }
}
