package dev.fuselage.script.internal.numpy;

import dev.fuselage.ConvolveMode;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.element.TracedArrays;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Tuple;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Covariances, convolutions, and calculus on samples. */
final class AnalysisFunctions {
  private AnalysisFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "cov" ->
          Args.arrayFunction(
              name,
              "m, y=, rowvar=, bias=, ddof=, fweights=, aweights=, *, dtype!",
              a ->
                  Nd.cov(
                      variables(a, "m"),
                      a.real("ddof", a.flag("bias") ? 0 : 1),
                      a.arrayOrNull("fweights"),
                      a.arrayOrNull("aweights")));
      case "corrcoef" ->
          Args.function(name, "x, y=, rowvar=, *, dtype!", a -> Nd.corrcoef(variables(a, "x")));
      case "convolve" ->
          Args.function(
              name, "a, v, mode=", a -> Nd.convolve(a.array(), a.array("v"), convolveMode(a)));
      case "cross" ->
          Args.function(name, "a, b, axisa=, axisb=, axisc=, axis=", AnalysisFunctions::cross);
      case "gradient" ->
          Args.function(name, "f, *varargs, axis=, edge_order=", AnalysisFunctions::gradient);
      case "trapezoid" -> Args.function(name, "y, x=, dx=, axis=", AnalysisFunctions::trapezoid);
      case "unwrap" ->
          Args.function(name, "p, discont=, axis=, *, period=", AnalysisFunctions::unwrap);
      case "hanning" -> window(name, Nd::hanning);
      case "hamming" -> window(name, Nd::hamming);
      case "blackman" -> window(name, Nd::blackman);
      case "bartlett" -> window(name, Nd::bartlett);
      case "kaiser" ->
          Args.function(name, "M, beta", a -> Nd.kaiser(windowLength(a), a.real("beta")));
      case "select" ->
          Args.arrayFunction(
              name,
              "condlist, choicelist, default=",
              a ->
                  Nd.select(
                      Conversions.arrays(a.get("condlist")),
                      a.items("choicelist").stream().map(Conversions::operand).toList(),
                      a.has("default") ? a.operand("default") : 0));
      default -> null;
    };
  }

  private static NdArray cross(Args a) {
    NdArray products =
        Nd.cross(
            Nd.moveaxis(a.array(), a.integer("axis", a.integer("axisa", -1)), -1),
            Nd.moveaxis(a.array("b"), a.integer("axis", a.integer("axisb", -1)), -1));
    return Nd.moveaxis(products, -1, a.integer("axis", a.integer("axisc", -1)));
  }

  private static Builtin window(String name, LongFunction<NdArray> window) {
    return Args.function(name, "M", a -> window.apply(windowLength(a)));
  }

  private static long windowLength(Args a) {
    long length = Numbers.toLong(a.truncated("M"));
    if ((double) length != a.real("M")) {
      throw a.unsupported("a fraction", "M");
    }
    return length;
  }

  private static NdArray unwrap(Args a) {
    Number period =
        Numbers.unwrap(a.get("period")) instanceof Long whole
            ? (Number) whole
            : a.scalar("period", 2 * Math.PI);
    double discont = a.scalar("discont", period.doubleValue() / 2);
    return Nd.unwrap(a.array("p"), period, discont, a.integer("axis", -1));
  }

  private static ConvolveMode convolveMode(Args a) {
    if (a.get("mode") instanceof Long) {
      throw a.unsupported("a number", "mode");
    }
    return ConvolveMode.valueOf(a.choice("mode", "full", "same", "valid").toUpperCase(Locale.ROOT));
  }

  /** The first argument and any {@code y}, as one variable in each row. */
  private static NdArray variables(Args a, String first) {
    List<NdArray> parts = new ArrayList<>();
    for (String name : a.has("y") ? List.of(first, "y") : List.of(first)) {
      NdArray part = a.array(name);
      parts.add(
          part.ndim() < 2
              ? part.reshape(1, part.size())
              : a.flag("rowvar", true) ? part : part.transpose());
    }
    return parts.size() == 1 ? parts.getFirst() : Nd.concatenate(parts, 0);
  }

  private static NdArray trapezoid(Args a) {
    NdArray y = a.array("y");
    if (a.has("x")) {
      return Nd.trapezoid(y, a.array("x"), a.integer("axis", -1));
    }
    if (a.get("dx") instanceof ArrayValue dx && dx.isTraced() && dx.ndim() == 0) {
      return Nd.trapezoid(y, 1, a.integer("axis", -1)).mul(dx.array());
    }
    boolean widens = a.get("dx") instanceof ArrayValue && !y.dtype().isInteger();
    NdArray promoted = widens ? y.astype(Nd.resultType(y, a.array("dx"))) : y;
    return Nd.trapezoid(promoted, a.scalar("dx", 1), a.integer("axis", -1));
  }

  private static Object gradient(Args a) {
    NdArray f = a.array("f");
    int[] axes = a.axes().resolve(f.ndim());
    List<Object> spacings = a.items("varargs");
    if (spacings.size() > 1 && spacings.size() != axes.length) {
      throw ErrorClass.TYPE.error("gradient() takes one spacing, or one for each axis");
    }
    List<NdArray> slopes = new ArrayList<>();
    for (int i = 0; i < axes.length; i++) {
      NdArray spacing =
          spacings.isEmpty() ? Nd.array(1) : Conversions.array(spacings.get(i % spacings.size()));
      if (spacing.dtype().isComplex()) {
        throw PythonError.unsupported("gradient() with a complex spacing");
      }
      if (spacing.ndim() > 0 && spacings.size() != axes.length) {
        throw ErrorClass.TYPE.error("gradient() takes coordinates for each axis, or for none");
      }
      Object steps =
          spacing.ndim() == 0 && !TracedArrays.isTraced(spacing)
              ? (Object) spacing.toDouble()
              : spacing;
      slopes.add(Nd.gradient(f, steps, axes[i], a.integer("edge_order", 1)));
    }
    return slopes.size() == 1
        ? slopes.getFirst()
        : Tuple.of(slopes.stream().map(Args::result).toArray());
  }
}
