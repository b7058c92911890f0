package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.QuantileMethod;
import dev.fuselage.Ufunc;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reductions and scans. */
final class ReductionFunctions {
  private static final String PLAIN = "a, axis=, out=, keepdims=";
  private static final String TYPED = "a, axis=, dtype=, out=, keepdims=";
  private static final String SPREAD =
      "a, axis=, dtype=, out=, ddof=, keepdims=, *, where=, mean!, correction=";

  private static final String[] QUANTILE_METHODS =
      Stream.of(QuantileMethod.values())
          .map(method -> method.name().toLowerCase(Locale.ROOT))
          .toArray(String[]::new);

  private ReductionFunctions() {}

  private interface Spread {
    NdArray of(NdArray array, Axes axes, double ddof);
  }

  static @Nullable Object define(String name) {
    return switch (name) {
      case "sum" -> folding(name, TYPED, Ufunc.ADD);
      case "prod" -> folding(name, TYPED, Ufunc.MULTIPLY);
      case "min", "amin" -> folding(name, PLAIN, Ufunc.MINIMUM);
      case "max", "amax" -> folding(name, PLAIN, Ufunc.MAXIMUM);
      case "nanmin" -> folding(name, PLAIN, Ufunc.FMIN);
      case "nanmax" -> folding(name, PLAIN, Ufunc.FMAX);
      case "any" ->
          Args.function(
              name,
              PLAIN + ", *, where=",
              a -> Folds.reduce(Ufunc.LOGICAL_OR, a.array(), axes(a), a));
      case "all" ->
          Args.function(
              name,
              PLAIN + ", *, where=",
              a -> Folds.reduce(Ufunc.LOGICAL_AND, a.array(), axes(a), a));
      case "argmin" -> over(name, PLAIN, NdArray::argmin);
      case "argmax" -> over(name, PLAIN, NdArray::argmax);
      case "nanargmin" -> over(name, PLAIN, Nd::nanargmin);
      case "nanargmax" -> over(name, PLAIN, Nd::nanargmax);
      case "nansum" -> skippingNaN(name, Ufunc.ADD, 0);
      case "nanprod" -> skippingNaN(name, Ufunc.MULTIPLY, 1);
      case "nanmean" ->
          Args.function(
              name,
              TYPED + ", *, where=",
              a -> a.into(masked(typed(a), a, array -> Nd.nanmean(array, axes(a)))));
      case "ptp" -> over(name, PLAIN, Nd::ptp);
      case "count_nonzero" ->
          over(
              name,
              "a, axis=, *, keepdims=",
              (array, axes) -> Nd.countNonzero(Conversions.truths(array), axes));
      case "median" -> over(name, "a, axis=, out=, overwrite_input=, keepdims=", Nd::median);
      case "nanmedian" -> over(name, "a, axis=, out=, overwrite_input=, keepdims=", Nd::nanmedian);
      case "mean" -> Args.function(name, TYPED + ", *, where=", a -> a.into(mean(a)));
      case "var" -> spread(name, NdArray::var);
      case "std" -> spread(name, NdArray::std);
      case "nanvar" -> spread(name, Nd::nanvar);
      case "nanstd" -> spread(name, Nd::nanstd);
      case "average" ->
          Args.function(
              name,
              "a, axis=, weights=, returned=, *, keepdims=",
              a -> a.flag("returned") ? withTotalWeight(average(a), a) : average(a));
      case "quantile", "percentile", "nanquantile", "nanpercentile" ->
          Args.function(
              name,
              "a, q, axis=, out=, overwrite_input=, method=, keepdims=, *, weights=",
              a -> a.into(quantile(a)));
      case "cumsum", "cumprod", "nancumsum", "nancumprod" ->
          Args.function(
              name,
              "a, axis=, dtype=, out=",
              a -> a.into(a.alongOrFlat((array, axis) -> scan(array, axis, a))));
      case "cumulative_sum", "cumulative_prod" ->
          Args.function(
              name, "x, *, axis=, dtype=, out=, include_initial=", a -> a.into(cumulative(a)));
      default -> null;
    };
  }

  /** NumPy lets a reduction name the first or the last axis of an array that has none. */
  private static Axes axes(Args a) {
    boolean outer = a.get("axis") instanceof Long axis && (axis == 0 || axis == -1);
    return outer && a.array().ndim() == 0 ? Axes.all() : a.axes();
  }

  private static NdArray mean(Args a) {
    if (Folds.isMasked(a)) {
      return masked(typed(a), a, kept -> Nd.nanmean(kept, a.axes()));
    }
    return Folds.accumulator(Ufunc.ADD, a) instanceof DType dtype
        ? a.array().mean(a.axes(), a.has("dtype") ? dtype : Nd.resultType(dtype, 1.0))
        : a.array().mean(a.axes());
  }

  /** What {@code where} leaves out becomes NaN, for a reduction that skips those. */
  private static NdArray masked(NdArray array, Args a, UnaryOperator<NdArray> skippingNaN) {
    if (!Folds.isMasked(a)) {
      return skippingNaN.apply(array);
    }
    NdArray mask = Folds.mask(a).broadcastTo(array.shape());
    NdArray result = skippingNaN.apply(Nd.where(mask, array, Double.NaN));
    return a.function().startsWith("nan")
        ? result
        : Nd.where(array.isnan().logicalAnd(mask).any(a.axes()), Double.NaN, result);
  }

  private static Builtin spread(String name, Spread spread) {
    return Args.function(
        name,
        SPREAD,
        a -> {
          // A real dtype is that of the result: it drops no imaginary parts from the array.
          NdArray array = a.array().dtype().isComplex() ? a.array() : typed(a);
          Spread used =
              !Folds.isMasked(a) ? spread : name.endsWith("std") ? Nd::nanstd : Nd::nanvar;
          NdArray result = masked(array, a, kept -> used.of(kept, a.axes(), ddof(a)));
          return a.into(a.has("dtype") ? result.astype(a.dtype(result.dtype())) : result);
        });
  }

  private static double ddof(Args a) {
    if (a.has("correction") && a.scalar("ddof", 0) != 0) {
      throw ErrorClass.VALUE.error("ddof and correction cannot both be given");
    }
    return a.scalar("correction", a.scalar("ddof", 0));
  }

  private static NdArray average(Args a) {
    if (!a.has("weights")) {
      return a.array().mean(a.axes());
    }
    NdArray weights = weights(a);
    Axes axes = a.axes();
    try {
      return Nd.average(a.array(), axes, weights);
    } catch (ArithmeticException zero) {
      throw ErrorClass.ZERO_DIVISION.error(String.valueOf(zero.getMessage()));
    }
  }

  private static NdArray weights(Args a) {
    NdArray weights = a.array("weights");
    if (!a.has("axis") && !Arrays.equals(a.array().shape(), weights.shape())) {
      throw ErrorClass.TYPE.error("weights of another shape than the array's need an axis");
    }
    return weights;
  }

  private static List<NdArray> withTotalWeight(NdArray average, Args a) {
    NdArray weights = a.has("weights") ? a.array("weights") : Nd.onesLike(a.array());
    Axes axes = Arrays.equals(weights.shape(), a.array().shape()) ? a.axes() : Axes.all();
    return List.of(average, Nd.full(average.shape(), weights.sum(axes, average.dtype())));
  }

  private static Builtin skippingNaN(String name, Ufunc ufunc, int identity) {
    return Args.function(
        name,
        TYPED + ", initial=, where=",
        a -> Folds.reduce(ufunc, withoutNaN(a.array(), identity), axes(a), a));
  }

  private static NdArray withoutNaN(NdArray array, int identity) {
    boolean inexact = array.dtype().isFloat() || array.dtype().isComplex();
    return inexact ? Nd.where(array.isnan(), identity, array) : array;
  }

  private static NdArray scan(NdArray array, int axis, Args a) {
    boolean adds = a.function().endsWith("sum");
    NdArray terms = a.function().startsWith("nan") ? withoutNaN(array, adds ? 0 : 1) : array;
    return Folds.accumulate(adds ? Ufunc.ADD : Ufunc.MULTIPLY, terms, axis, a);
  }

  private static NdArray cumulative(Args a) {
    NdArray array = CreationFunctions.atLeast(1, a.array("x"));
    if (array.ndim() > 1 && !a.has("axis")) {
      throw ErrorClass.VALUE.error("an array of several axes needs an axis to accumulate along");
    }
    int axis = Axes.resolve(a.integer("axis", 0), array.ndim());
    NdArray totals = scan(array, axis, a);
    if (!a.flag("include_initial")) {
      return totals;
    }
    long[] border = totals.shape();
    border[axis] = 1;
    NdArray initial = Nd.full(border, a.function().endsWith("sum") ? 0 : 1, totals.dtype());
    return Nd.concatenate(List.of(initial, totals), axis);
  }

  private static Builtin folding(String name, String parameters, Ufunc ufunc) {
    return Args.function(
        name, parameters + ", initial=, where=", a -> Folds.reduce(ufunc, a.array(), axes(a), a));
  }

  private static Builtin over(
      String name, String parameters, BiFunction<NdArray, Axes, NdArray> reduction) {
    return Args.function(name, parameters, a -> a.into(reduction.apply(typed(a), axes(a))));
  }

  private static NdArray typed(Args a) {
    return a.has("dtype") ? a.array().astype(a.dtype(DType.FLOAT64)) : a.array();
  }

  private static NdArray quantile(Args a) {
    QuantileMethod method =
        a.has("method")
            ? QuantileMethod.valueOf(a.choice("method", QUANTILE_METHODS).toUpperCase(Locale.ROOT))
            : QuantileMethod.LINEAR;
    Object q =
        a.function().endsWith("quantile")
            ? a.operand("q")
            : Numbers.isReal(a.get("q")) ? (Object) (a.real("q") / 100) : a.array("q").div(100);
    if (a.has("weights")) {
      if (method != QuantileMethod.INVERTED_CDF) {
        throw ErrorClass.VALUE.error("only the method 'inverted_cdf' takes weights");
      }
      return a.function().startsWith("nan")
          ? Nd.nanquantile(a.array(), q, a.axes(), weights(a))
          : Nd.quantile(a.array(), q, a.axes(), weights(a));
    }
    return a.function().startsWith("nan")
        ? Nd.nanquantile(a.array(), q, a.axes(), method)
        : Nd.quantile(a.array(), q, a.axes(), method);
  }
}
