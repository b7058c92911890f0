package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.Intersection;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Unique;
import dev.fuselage.script.internal.value.Builtin;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that treat arrays as sets. Distinct values always come sorted. */
final class SetFunctions {
  private SetFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "unique" ->
          Args.function(
              name,
              "ar, return_index=, return_inverse=, return_counts=, axis=, *, equal_nan=, sorted=",
              SetFunctions::unique);
      case "unique_values" -> Args.function(name, "x", a -> distinct(a).values());
      case "unique_counts" -> named(name, "UniqueCountsResult", "values, counts");
      case "unique_inverse" -> named(name, "UniqueInverseResult", "values, inverse_indices");
      case "unique_all" ->
          named(name, "UniqueAllResult", "values, indices, inverse_indices, counts");
      case "isin" ->
          Args.arrayFunction(
              name,
              "element, test_elements, assume_unique=, invert=, *, kind=",
              a ->
                  Nd.isin(a.operand("element"), a.operand("test_elements"))
                      .notEqual(a.flag("invert")));
      case "intersect1d" ->
          Args.function(
              name, "ar1, ar2, assume_unique=, return_indices=", SetFunctions::intersection);
      case "union1d" ->
          Args.function(name, "ar1, ar2", a -> Nd.union1d(a.array("ar1"), a.array("ar2")));
      case "setdiff1d" -> Args.function(name, "ar1, ar2, assume_unique=", SetFunctions::difference);
      case "setxor1d" ->
          Args.function(
              name, "ar1, ar2, assume_unique=", a -> Nd.setxor1d(a.array("ar1"), a.array("ar2")));
      default -> null;
    };
  }

  private static Object unique(Args a) {
    NdArray array = a.array("ar");
    boolean isFlat =
        !a.has("axis") || (array.ndim() == 1 && Axes.resolve(a.integer("axis"), 1) == 0);
    Unique unique =
        isFlat
            ? Nd.uniqueAll(array, a.flag("equal_nan", true))
            : Nd.uniqueAll(array, a.integer("axis"));
    List<ArrayValue> results = new ArrayList<>(List.of(part(unique, "values")));
    for (String part : List.of("index", "inverse", "counts")) {
      if (a.flag("return_" + part)) {
        results.add(part(unique, part));
      }
    }
    return results.size() == 1 ? results.getFirst() : results;
  }

  /** In the array API standard, no NaN is the same as another. */
  private static Unique distinct(Args a) {
    return Nd.uniqueAll(a.array("x"), false);
  }

  private static Builtin named(String name, String className, String fields) {
    return Args.function(
        name,
        "x",
        a -> {
          Unique unique = distinct(a);
          Object[] parts =
              Stream.of(fields.split(", ")).map(field -> part(unique, field)).toArray();
          return Args.namedResult(className, fields, parts);
        });
  }

  private static ArrayValue part(Unique unique, String name) {
    return ArrayValue.of(
        switch (name) {
          case "index", "indices" -> unique.indices();
          case "inverse", "inverse_indices" -> unique.inverse();
          case "counts" -> unique.counts();
          default -> unique.values();
        });
  }

  private static Object intersection(Args a) {
    Intersection both = Nd.intersect1dAll(a.array("ar1"), a.array("ar2"));
    return a.flag("return_indices")
        ? List.of(both.values(), both.indicesInFirst(), both.indicesInSecond())
        : both.values();
  }

  private static NdArray difference(Args a) {
    NdArray values = a.array("ar1");
    return a.flag("assume_unique")
        ? values.ravel().get(Nd.isin(values.ravel(), a.array("ar2")).logicalNot())
        : Nd.setdiff1d(values, a.array("ar2"));
  }
}
