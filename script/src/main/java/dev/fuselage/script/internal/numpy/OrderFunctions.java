package dev.fuselage.script.internal.numpy;

import dev.fuselage.Histogram;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Side;
import dev.fuselage.Unique;
import dev.fuselage.script.internal.error.PythonError;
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
  private static final String SORT = "a, axis=, kind=, order=, *, stable=";

  private OrderFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "sort" ->
          Args.function(name, SORT, a -> a.along(-1, (array, axis) -> sort(array, axis, a)));
      case "argsort" ->
          Args.function(
              name, SORT, a -> a.along(-1, (array, axis) -> Nd.argsort(keys(array, a), axis)));
      case "searchsorted" ->
          Args.function(
              name,
              "a, v, side=, sorter!",
              a ->
                  Nd.searchsorted(
                      a.array(),
                      a.operand("v"),
                      a.choice("side", "left", "right").equals("left") ? Side.LEFT : Side.RIGHT));
      case "digitize" -> Args.function(name, "x, bins, right=", OrderFunctions::digitize);
      case "unique" ->
          Args.function(
              name,
              "ar, return_index=, return_inverse=, return_counts=, axis!",
              OrderFunctions::unique);
      case "isin" ->
          Args.arrayFunction(
              name,
              "element, test_elements, assume_unique=, invert=",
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
                      a.realOrNull("left"),
                      a.realOrNull("right")));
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
    a.choice("kind", "stable", "quicksort", "mergesort", "heapsort");
    if (!a.has("order")) {
      return array;
    }
    Set<String> names = new LinkedHashSet<>();
    (a.get("order") instanceof String one ? List.of(one) : a.items("order"))
        .forEach(field -> names.add(Values.str(field)));
    names.addAll(array.dtype() instanceof StructType struct ? struct.names() : List.of());
    return array.fields(names.toArray(String[]::new));
  }

  private static NdArray digitize(Args a) {
    NdArray bins = a.array("bins");
    Side side = a.flag("right") ? Side.LEFT : Side.RIGHT;
    boolean falling = bins.size() > 1 && bins.get(0).greater(bins.get(-1)).toBoolean();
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
    return results.size() == 1 ? results.getFirst() : results;
  }

  private static List<NdArray> histogram(Args a) {
    Object bins = Numbers.unwrap(a.get("bins", 10L));
    if (bins instanceof String rule) {
      throw PythonError.unsupported("the bin rule " + Values.repr(rule));
    }
    Histogram histogram =
        Numbers.isReal(bins)
            ? Nd.histogram(
                a.array(),
                Numbers.toLong(bins),
                a.has("range") ? a.array("range").toDoubleArray() : null,
                a.arrayOrNull("weights"))
            : Nd.histogram(a.array(), a.array("bins"), a.arrayOrNull("weights"));
    return List.of(a.flag("density") ? histogram.density() : histogram.counts(), histogram.edges());
  }
}
