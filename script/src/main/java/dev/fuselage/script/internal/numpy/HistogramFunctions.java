package dev.fuselage.script.internal.numpy;

import dev.fuselage.BinRule;
import dev.fuselage.Histogram;
import dev.fuselage.JointHistogram;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The functions that count in bins. */
final class HistogramFunctions {
  private static final String OPTIONS = ", bins=, range=, density=, weights=";

  private HistogramFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "bincount" ->
          Args.function(
              name,
              "x, weights=, minlength=",
              a -> Nd.bincount(a.array("x"), a.arrayOrNull("weights"), a.whole("minlength", 0)));
      case "histogram" ->
          Args.function(
              name,
              "a" + OPTIONS,
              a -> {
                Histogram histogram = histogram(a);
                return List.of(
                    a.flag("density") ? histogram.density() : histogram.counts(),
                    histogram.edges());
              });
      case "histogram_bin_edges" ->
          Args.function(name, "a, bins=, range=, weights=", a -> histogram(a).edges());
      case "histogram2d" -> Args.function(name, "x, y" + OPTIONS, HistogramFunctions::ofPairs);
      case "histogramdd" -> Args.function(name, "sample" + OPTIONS, HistogramFunctions::ofPoints);
      default -> null;
    };
  }

  private static Histogram histogram(Args a) {
    Object bins = a.get("bins") instanceof String ? binsByRule(a) : a.get("bins", 10L);
    return binned(a.array(), bins, a.get("range"), a.arrayOrNull("weights"));
  }

  private static long binsByRule(Args a) {
    String rule =
        a.choice("bins", "auto", "doane", "fd", "rice", "scott", "sqrt", "stone", "sturges");
    if (a.has("weights")) {
      throw ErrorClass.TYPE.error("no rule chooses the bins for weighted data");
    }
    double[] range = a.has("range") ? a.array("range").toDoubleArray() : null;
    return BinRule.valueOf(rule.toUpperCase(Locale.ROOT)).binCount(a.array(), range);
  }

  /** The bins are a count or edges, and the range is a pair or None. */
  private static Histogram binned(
      NdArray array, Object bins, Object range, @Nullable NdArray weights) {
    if (!isCount(bins)) {
      return Nd.histogram(array, Conversions.array(bins), weights);
    }
    if (range == Singleton.NONE) {
      return Nd.histogram(array, Numbers.toLong(bins), null, weights);
    }
    List<Object> ends = Values.items(range).stream().map(Conversions::operand).toList();
    if (ends.size() != 2) {
      throw ErrorClass.VALUE.error("a range has two ends, not " + ends.size());
    }
    return Nd.histogram(array, Numbers.toLong(bins), ends.getFirst(), ends.getLast(), weights);
  }

  private static List<NdArray> ofPairs(Args a) {
    Object bins = a.get("bins", 10L);
    boolean isShared = isCount(bins) || Values.object(bins).length() != 2;
    JointHistogram grid =
        joint(
            a,
            List.of(a.array("x"), a.array("y")),
            isShared ? List.of(bins, bins) : a.items("bins"));
    return List.of(heights(grid, a), grid.edges().getFirst(), grid.edges().getLast());
  }

  /** An array has a row for each point, but a sequence has an item for each coordinate. */
  private static List<Object> ofPoints(Args a) {
    NdArray sample = a.array("sample");
    List<NdArray> coordinates =
        sample.ndim() < 2
            ? List.of(sample.ravel())
            : Nd.unstack(sample, a.get("sample") instanceof ArrayValue ? 1 : 0);
    Object bins = a.get("bins", 10L);
    JointHistogram grid =
        joint(
            a,
            coordinates,
            isCount(bins) ? Collections.nCopies(coordinates.size(), bins) : a.items("bins"));
    return List.of(
        heights(grid, a), PyList.copyOf(grid.edges().stream().map(ArrayValue::of).toList()));
  }

  private static JointHistogram joint(Args a, List<NdArray> given, List<Object> bins) {
    List<Object> ranges =
        a.has("range") ? a.items("range") : Collections.nCopies(given.size(), Singleton.NONE);
    if (bins.size() != given.size() || ranges.size() != given.size()) {
      throw ErrorClass.VALUE.error(
          "bins and range must each have an item for each of " + given.size() + " coordinates");
    }
    DType dtype = Nd.resultType(given.toArray());
    List<NdArray> coordinates =
        given.stream().map(x -> x.dtype().equals(dtype) ? x : x.astype(dtype)).toList();
    List<NdArray> edges = new ArrayList<>();
    for (int i = 0; i < bins.size(); i++) {
      // Only the edges are wanted, and those of a given range do not depend on the samples.
      NdArray samples = ranges.get(i) == Singleton.NONE ? coordinates.get(i) : Nd.zeros(0);
      edges.add(binned(samples, bins.get(i), ranges.get(i), null).edges());
    }
    return Nd.histogramdd(coordinates, edges, a.arrayOrNull("weights"));
  }

  private static NdArray heights(JointHistogram grid, Args a) {
    return a.flag("density") ? grid.density() : grid.counts();
  }

  private static boolean isCount(Object bins) {
    return Numbers.isReal(Numbers.unwrap(bins));
  }
}
