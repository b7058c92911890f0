package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reductions and scans. */
final class ReductionFunctions {
  private static final String PLAIN = "a, axis=, out=, keepdims=";
  private static final String TYPED = "a, axis=, dtype=, out=, keepdims=";
  private static final String SPREAD = "a, axis=, dtype=, out=, ddof=, keepdims=";

  private ReductionFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "sum" -> folding(name, TYPED, Ufunc.ADD);
      case "prod" -> folding(name, TYPED, Ufunc.MULTIPLY);
      case "min", "amin" -> folding(name, PLAIN, Ufunc.MINIMUM);
      case "max", "amax" -> folding(name, PLAIN, Ufunc.MAXIMUM);
      case "nanmin" -> folding(name, PLAIN, Ufunc.FMIN);
      case "nanmax" -> folding(name, PLAIN, Ufunc.FMAX);
      case "any" -> folding(name, PLAIN, Ufunc.LOGICAL_OR);
      case "all" -> folding(name, PLAIN, Ufunc.LOGICAL_AND);
      case "argmin" -> over(name, PLAIN, NdArray::argmin);
      case "argmax" -> over(name, PLAIN, NdArray::argmax);
      case "nanargmin" -> over(name, PLAIN, Nd::nanargmin);
      case "nanargmax" -> over(name, PLAIN, Nd::nanargmax);
      case "nansum" -> over(name, TYPED, Nd::nansum);
      case "nanprod" -> over(name, TYPED, Nd::nanprod);
      case "nanmean" -> over(name, TYPED, Nd::nanmean);
      case "ptp" -> over(name, PLAIN, Nd::ptp);
      case "count_nonzero" -> over(name, "a, axis=, *, keepdims=", Nd::countNonzero);
      case "median" -> over(name, "a, axis=, out=, overwrite_input=, keepdims=", Nd::median);
      case "nanmedian" -> over(name, "a, axis=, out=, overwrite_input=, keepdims=", Nd::nanmedian);
      case "mean" ->
          Args.function(
              name,
              TYPED + ", *, where!",
              a ->
                  a.into(
                      a.has("dtype")
                          ? a.array().mean(a.axes(), a.dtype(DType.FLOAT64))
                          : a.array().mean(a.axes())));
      case "var" ->
          Args.function(name, SPREAD, a -> a.into(typed(a).var(a.axes(), a.real("ddof", 0))));
      case "std" ->
          Args.function(name, SPREAD, a -> a.into(typed(a).std(a.axes(), a.real("ddof", 0))));
      case "nanvar" ->
          Args.function(
              name, SPREAD, a -> a.into(Nd.nanvar(typed(a), a.axes(), a.real("ddof", 0))));
      case "nanstd" ->
          Args.function(
              name, SPREAD, a -> a.into(Nd.nanstd(typed(a), a.axes(), a.real("ddof", 0))));
      case "average" ->
          Args.function(
              name,
              "a, axis=, weights=, returned!, *, keepdims=",
              a ->
                  a.has("weights")
                      ? Nd.average(a.array(), a.axes(), a.array("weights"))
                      : a.array().mean(a.axes()));
      case "quantile", "percentile", "nanquantile", "nanpercentile" ->
          Args.function(
              name,
              "a, q, axis=, out=, overwrite_input=, method=, keepdims=",
              a -> a.into(quantile(a)));
      case "cumsum", "cumprod" ->
          Args.function(
              name,
              "a, axis=, dtype=, out=",
              a ->
                  a.into(
                      a.alongOrFlat(
                          (array, axis) ->
                              accumulate(
                                  name.equals("cumsum") ? Ufunc.ADD : Ufunc.MULTIPLY,
                                  array,
                                  axis,
                                  a))));
      default -> null;
    };
  }

  /** A reduction with NumPy's {@code dtype}, {@code where}, {@code initial} and {@code out}. */
  static Object reduce(Ufunc ufunc, Args a, Axes axes) {
    NdArray values =
        a.has("where") ? Nd.where(a.operand("where"), a.array(), neutral(ufunc, a)) : a.array();
    if (a.has("initial") && values.size() == 0) {
      return a.into(
          Nd.full(values.any(axes).shape(), a.operand("initial"), a.dtype(values.dtype())));
    }
    NdArray result =
        a.has("dtype")
            ? ufunc.reduce(values, axes, a.dtype(values.dtype()))
            : ufunc.reduce(values, axes);
    return a.into(
        a.has("initial")
            ? ufunc.apply(Nd.scalar(result.dtype(), a.operand("initial")), result)
            : result);
  }

  static NdArray accumulate(Ufunc ufunc, NdArray array, int axis, Args a) {
    return a.has("dtype")
        ? ufunc.accumulate(array, axis, a.dtype(array.dtype()))
        : ufunc.accumulate(array, axis);
  }

  /** What stands in for the elements that {@code where} leaves out. */
  private static NdArray neutral(Ufunc ufunc, Args a) {
    DType dtype = a.array().dtype();
    boolean selects = List.of(Ufunc.MINIMUM, Ufunc.MAXIMUM, Ufunc.FMIN, Ufunc.FMAX).contains(ufunc);
    return Nd.scalar(
        dtype,
        selects && a.has("initial") ? a.operand("initial") : ufunc.reduce(Nd.zeros(dtype, 0)));
  }

  private static Builtin folding(String name, String parameters, Ufunc ufunc) {
    return Args.function(name, parameters + ", initial=, where=", a -> reduce(ufunc, a, a.axes()));
  }

  private static Builtin over(
      String name, String parameters, BiFunction<NdArray, Axes, NdArray> reduction) {
    return Args.function(name, parameters, a -> a.into(reduction.apply(typed(a), a.axes())));
  }

  private static NdArray typed(Args a) {
    return a.has("dtype") ? a.array().astype(a.dtype(DType.FLOAT64)) : a.array();
  }

  private static NdArray quantile(Args a) {
    if (!a.text("method", "linear").equals("linear")) {
      throw PythonError.unsupported("the quantile method " + Values.repr(a.get("method")));
    }
    Object q =
        a.function().endsWith("quantile")
            ? a.operand("q")
            : Numbers.isReal(a.get("q")) ? (Object) (a.real("q") / 100) : a.array("q").div(100);
    return a.function().startsWith("nan")
        ? Nd.nanquantile(a.array(), q, a.axes())
        : Nd.quantile(a.array(), q, a.axes());
  }
}
