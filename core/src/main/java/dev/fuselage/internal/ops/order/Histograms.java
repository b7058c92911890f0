package dev.fuselage.internal.ops.order;

import dev.fuselage.Histogram;
import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Side;
import dev.fuselage.internal.ops.index.Gathers;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.type.DType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Counts values between edges. */
public final class Histograms {
  private Histograms() {}

  public static Histogram even(
      NdArray array, long bins, double @Nullable [] given, @Nullable NdArray weights) {
    double[] range = given != null ? given : rangeOf(array);
    if (bins < 1
        || range.length != 2
        || !Double.isFinite(range[0])
        || !Double.isFinite(range[1])
        || range[0] > range[1]) {
      throw new IllegalArgumentException(
          "a histogram needs at least 1 bin in a finite, increasing range, not "
              + bins
              + " in "
              + Arrays.toString(range));
    }
    double margin = range[0] == range[1] ? 0.5 : 0;
    double low = range[0] - margin;
    double high = range[1] + margin;
    DType dtype = array.dtype().isFloat() ? array.dtype() : DType.FLOAT64;
    NdArray edges = Nd.linspace(low, high, bins + 1).astype(dtype);
    NdArray x = Casts.to(array, dtype);
    NdArray guess =
        x.astype(DType.FLOAT64)
            .sub(low)
            .mul(bins / (high - low))
            .astype(DType.INT64)
            .clip(0, bins - 1);
    // The edges are rounded, so a value beside one may belong to the next bin.
    NdArray below = guess.sub(x.less(Gathers.clamped(edges, guess)));
    return count(
        x, edges, below.add(x.greaterEqual(Gathers.clamped(edges, below.add(1)))), weights);
  }

  public static Histogram between(NdArray array, NdArray edges, @Nullable NdArray weights) {
    Searching.requireVector(edges, "the edges");
    if (edges.size() < 2
        || !edges.slice(Index.to(-1)).lessEqual(edges.slice(Index.from(1))).all().toBoolean()) {
      throw new IllegalArgumentException("a histogram needs at least 2 edges, in increasing order");
    }
    return count(array, edges.copy(), Searching.places(edges, array, Side.RIGHT).sub(1), weights);
  }

  private static Histogram count(
      NdArray x, NdArray edges, NdArray bins, @Nullable NdArray weights) {
    long count = edges.size() - 1;
    NdArray inside = x.greaterEqual(edges.get(0)).logicalAnd(x.lessEqual(edges.get(-1)));
    NdArray values = weights == null ? Constants.of(1) : Tallies.weightsOf(x, weights);
    NdArray sums =
        Tallies.add(
            count,
            Nd.where(inside, bins.clip(0, count - 1), -1),
            Casts.to(values, values.dtype().isFloat() ? DType.FLOAT64 : values.dtype()));
    return new Histogram(Casts.to(sums, values.dtype()), edges);
  }

  private static double[] rangeOf(NdArray array) {
    return array.size() == 0
        ? new double[] {0, 1}
        : Nd.stack(array.min(), array.max()).toDoubleArray();
  }
}
