package dev.fuselage.script.internal.numpy;

import dev.fuselage.Histogram;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Side;
import dev.fuselage.Unique;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions that sort, search and count. Every sort is stable, whatever its {@code kind}. */
final class OrderFunctions {
  static final String SORT_OPTIONS = "axis=, kind=, order=, *, stable=, descending!False";
  private static final String SORT = "a, " + SORT_OPTIONS;

  private OrderFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "sort" ->
          Args.function(name, SORT, a -> a.along(-1, (array, axis) -> sort(array, axis, a)));
      case "argsort" ->
          Args.function(
              name,
              SORT,
              a ->
                  a.along(
                      -1,
                      (array, axis) ->
                          Nd.argsort(keys(CreationFunctions.atLeast(1, array), a), axis)));
      case "searchsorted" ->
          Args.function(
              name,
              "a, v, side=, sorter=",
              a ->
                  Nd.searchsorted(
                      a.has("sorter") ? a.array().take(a.operand("sorter")) : a.array(),
                      a.operand("v"),
                      a.choice("side", "left", "right").equals("left") ? Side.LEFT : Side.RIGHT));
      case "digitize" -> Args.function(name, "x, bins, right=", OrderFunctions::digitize);
      case "unique" ->
          Args.function(
              name,
              "ar, return_index=, return_inverse=, return_counts=, axis!, *, equal_nan!True,"
                  + " sorted=",
              OrderFunctions::unique);
      case "isin" ->
          Args.arrayFunction(
              name,
              "element, test_elements, assume_unique=, invert=, *, kind=",
              a ->
                  Nd.isin(a.operand("element"), a.operand("test_elements"))
                      .notEqual(a.flag("invert")));
      case "bincount" ->
          Args.function(
              name,
              "x, weights=, minlength=",
              a -> Nd.bincount(a.array("x"), a.arrayOrNull("weights"), a.whole("minlength", 0)));
      case "histogram" ->
          Args.function(name, "a, bins=, range=, density=, weights=", OrderFunctions::histogram);
      case "interp" ->
          Args.function(
              name,
              "x, xp, fp, left=, right=, period!",
              a ->
                  Nd.interp(
                      a.operand("x"),
                      a.array("xp"),
                      a.array("fp"),
                      a.scalarOrNull("left"),
                      a.scalarOrNull("right")));
      default -> null;
    };
  }

  static NdArray sort(NdArray array, int axis, Args a) {
    NdArray keys = keys(array, a);
    return keys == array
        ? Nd.sort(array, axis)
        : Nd.takeAlongAxis(array, Nd.argsort(keys, axis), axis);
  }

  /** The fields that {@code order} names come first, and the others break ties. */
  private static NdArray keys(NdArray array, Args a) {
    if (!a.text("kind", "stable").matches("(?i)[sqmh].*")) { // NumPy reads the first letter alone.
      throw ErrorClass.VALUE.error("kind must be 'stable', 'quicksort', 'mergesort' or 'heapsort'");
    }
    if (!a.has("order")) {
      return array;
    }
    if (!(array.dtype() instanceof StructType struct)) {
      throw ErrorClass.VALUE.error("an array of " + array.dtype() + " has no fields to order by");
    }
    Set<String> names = new LinkedHashSet<>();
    for (Object field : a.get("order") instanceof String one ? List.of(one) : a.items("order")) {
      if (!names.add(Values.str(field))) {
        throw ErrorClass.VALUE.error("order names the field " + Values.repr(field) + " twice");
      }
    }
    names.addAll(struct.names());
    return array.fields(names.toArray(String[]::new));
  }

  private static NdArray digitize(Args a) {
    NdArray bins = a.array("bins");
    Side side = a.flag("right") ? Side.LEFT : Side.RIGHT;
    if (bins.dtype().isComplex() || a.array("x").dtype().isComplex()) {
      throw ErrorClass.TYPE.error("digitize() takes no complex numbers");
    }
    boolean falling =
        bins.ndim() == 1 && bins.slice(":-1").greater(bins.slice("1:")).any().toBoolean();
    if (falling && bins.slice(":-1").less(bins.slice("1:")).any().toBoolean()) {
      throw ErrorClass.VALUE.error("the bins must be monotonically increasing or decreasing");
    }
    return falling
        ? Nd.subtract(bins.size(), Nd.searchsorted(Nd.flip(bins), a.operand("x"), side))
        : Nd.searchsorted(bins, a.operand("x"), side);
  }

  private static Object unique(Args a) {
    Unique unique = Nd.uniqueAll(a.array("ar"));
    List<NdArray> results = new ArrayList<>(List.of(unique.values()));
    if (a.flag("return_index")) {
      results.add(unique.indices());
    }
    if (a.flag("return_inverse")) {
      results.add(unique.inverse());
    }
    if (a.flag("return_counts")) {
      results.add(unique.counts());
    }
    return results.size() == 1 ? results.getFirst() : results.stream().map(ArrayValue::of).toList();
  }

  private static List<NdArray> histogram(Args a) {
    Object bins = Numbers.unwrap(a.get("bins", 10L));
    if (bins instanceof String) {
      a.choice("bins", "auto!", "doane!", "fd!", "rice!", "scott!", "sqrt!", "stone!", "sturges!");
    }
    Histogram histogram =
        Numbers.isReal(bins)
            ? inEqualBins(a, Numbers.toLong(bins))
            : Nd.histogram(a.array(), a.array("bins"), a.arrayOrNull("weights"));
    return List.of(a.flag("density") ? histogram.density() : histogram.counts(), histogram.edges());
  }

  private static Histogram inEqualBins(Args a, long bins) {
    NdArray weights = a.arrayOrNull("weights");
    if (!a.has("range")) {
      return Nd.histogram(a.array(), bins, null, weights);
    }
    List<Object> ends = a.items("range").stream().map(Conversions::operand).toList();
    if (ends.size() != 2) {
      throw ErrorClass.VALUE.error("a range has two ends, not " + ends.size());
    }
    return Nd.histogram(a.array(), bins, ends.getFirst(), ends.getLast(), weights);
  }
}
