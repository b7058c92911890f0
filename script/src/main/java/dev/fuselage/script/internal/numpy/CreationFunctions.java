package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The functions that make arrays. Arrays are always C-ordered, so an {@code order} changes nothing.
 */
final class CreationFunctions {
  private CreationFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "array" ->
          Args.function(name, "object, dtype=, *, copy=, order=, ndmin=", CreationFunctions::array);
      case "asarray", "asanyarray" ->
          Args.function(name, "a, dtype=, order=", a -> asArray(a, "a"));
      case "ascontiguousarray" ->
          Args.arrayFunction(name, "a, dtype=", a -> contiguous(asArray(a, "a").array()));
      case "copy" ->
          Args.function(name, "a, order=", a -> ArrayAttributes.like(a.get("a"), a.array().copy()));
      case "zeros", "empty", "ones" ->
          Args.arrayFunction(
              name,
              "shape, dtype=, order=",
              a -> Nd.full(a.longs("shape"), name.equals("ones") ? 1 : 0, a.dtype(DType.FLOAT64)));
      case "full" ->
          Args.arrayFunction(
              name,
              "shape, fill_value, dtype=, order=",
              a ->
                  full(
                      a.longs("shape"),
                      a.get("fill_value"),
                      a.has("dtype") ? a.dtype(DType.FLOAT64) : a.array("fill_value").dtype()));
      case "zeros_like", "empty_like", "ones_like" ->
          Args.arrayFunction(
              name,
              "a, dtype=, order=, subok=, shape=",
              a -> like(a, name.equals("ones_like") ? 1L : 0L));
      case "full_like" ->
          Args.arrayFunction(
              name,
              "a, fill_value, dtype=, order=, subok=, shape=",
              a -> like(a, a.get("fill_value")));
      case "arange" ->
          Args.arrayFunction(name, "start=, stop=, step=, dtype=", CreationFunctions::arange);
      case "linspace" ->
          Args.function(
              name, "start, stop, num=, endpoint=, retstep=, dtype=", CreationFunctions::linspace);
      case "logspace" ->
          Args.arrayFunction(
              name,
              "start, stop, num=, endpoint=, base=, dtype=",
              a -> Nd.power(a.real("base", 10), spaced(a)).astype(a.dtype(DType.FLOAT64)));
      case "eye" ->
          Args.arrayFunction(
              name,
              "N, M=, k=, dtype=",
              a ->
                  Nd.eye(
                      a.dtype(DType.FLOAT64),
                      a.whole("N"),
                      a.whole("M", a.whole("N")),
                      a.whole("k", 0)));
      case "identity" ->
          Args.arrayFunction(
              name,
              "n, dtype=",
              a -> Nd.eye(a.dtype(DType.FLOAT64), a.whole("n"), a.whole("n"), 0));
      case "meshgrid" ->
          Args.function(
              name,
              "*xi, indexing=, copy=, sparse!",
              a -> {
                NdArray[] coordinates = Conversions.arrays(a.get("xi")).toArray(NdArray[]::new);
                return a.choice("indexing", "xy", "ij").equals("xy")
                    ? Nd.meshgrid(coordinates)
                    : Nd.meshgridIj(coordinates);
              });
      default -> null;
    };
  }

  static NdArray atLeast(int rank, NdArray array) {
    return array.ndim() >= rank
        ? array
        : Nd.expandDims(array, IntStream.range(0, rank - array.ndim()).toArray());
  }

  private static ArrayValue array(Args a) {
    NdArray array = asArray(a, "object").array();
    boolean copies =
        a.get("object") instanceof ArrayValue && (!a.isWritten("copy") || a.flag("copy"));
    return ArrayValue.of(atLeast(a.integer("ndmin", 0), copies ? array.copy() : array));
  }

  private static ArrayValue asArray(Args a, String name) {
    Object value = a.get(name);
    NdArray array =
        a.has("dtype")
            ? Conversions.array(value, a.dtype(DType.FLOAT64))
            : Conversions.array(value);
    if (value instanceof ArrayValue given && given.array() == array) {
      return given.isScalar() ? ArrayValue.of(array.copy()) : given;
    }
    return ArrayValue.of(array);
  }

  /** Flattening copies exactly those arrays that strides cannot put in C order. */
  private static NdArray contiguous(NdArray array) {
    return atLeast(1, array.ravel().reshape(array.shape()));
  }

  private static NdArray full(long[] shape, Object value, DType dtype) {
    return Nd.full(shape, Indexing.valueFor(dtype, value), dtype);
  }

  private static NdArray like(Args a, Object value) {
    return full(
        a.has("shape") ? a.longs("shape") : a.array().shape(), value, a.dtype(a.array().dtype()));
  }

  private static NdArray arange(Args a) {
    Object start = a.has("stop") ? a.get("start", 0L) : 0L;
    Number[] numbers =
        Stream.of(start, a.get("stop", a.get("start")), a.get("step", 1L))
            .map(Numbers::unwrap)
            .map(
                value ->
                    value instanceof Double real
                        ? real
                        : (Number) Numbers.normalize(Numbers.toBigInteger(value)))
            .toArray(Number[]::new);
    DType natural =
        Arrays.stream(numbers).anyMatch(Double.class::isInstance) ? DType.FLOAT64 : DType.INT64;
    return Nd.arange(numbers[0], numbers[1], numbers[2], a.dtype(natural));
  }

  private static NdArray spaced(Args a) {
    return Nd.linspace(
        a.real("start"), a.real("stop"), a.whole("num", 50), a.flag("endpoint", true));
  }

  private static Object linspace(Args a) {
    DType dtype = a.dtype(Nd.resultType(a.operand("start"), a.operand("stop"), 1.0));
    NdArray values = (dtype.isInteger() ? spaced(a).floor() : spaced(a)).astype(dtype);
    long intervals = values.size() - (a.flag("endpoint", true) ? 1 : 0);
    return a.flag("retstep")
        ? List.of(
            values,
            Nd.asarray(intervals > 0 ? (a.real("stop") - a.real("start")) / intervals : Double.NaN))
        : values;
  }
}
