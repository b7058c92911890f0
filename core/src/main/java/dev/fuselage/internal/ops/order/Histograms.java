package dev.fuselage.internal.ops.order;

import dev.fuselage.Device;
import dev.fuselage.Histogram;
import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Side;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.index.Gathers;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Requirement;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts values between edges. */
public final class Histograms {
  private Histograms() {}

  /** Equal bins over {@code range}, or if that is null from the least to the greatest element. */
  public static Histogram even(
      NdArray array, long bins, double @Nullable [] range, @Nullable NdArray weights) {
    if (range != null && range.length != 2) {
      throw new IllegalArgumentException("a range has two ends, unlike " + Arrays.toString(range));
    }
    if (range != null) {
      return even(array, bins, range[0], range[1], weights);
    }
    if (array.size() == 0) {
      return even(array, bins, 0.0, 1.0, weights);
    }
    if (isTraced(array)) {
      return even(array, bins, array.min(), array.max(), weights);
    }
    NdArray ends = Nd.stack(array.min(), array.max()).eval();
    return even(array, bins, ends.get(0), ends.get(1), weights);
  }

  /** Equal bins. As in NumPy, their edges are computed in the precision of the two ends. */
  public static Histogram even(
      NdArray array, long bins, Object first, Object last, @Nullable NdArray weights) {
    DType dtype = Arguments.resultType(array, first, last, 1.0);
    if (dtype.isComplex()) {
      throw new UnsupportedOperationException(
          "a histogram of complex numbers in equal bins is not supported");
    }
    if (isTraced(first) || isTraced(last)) {
      return search(array, tracedEdges(dtype, bins, first, last), weights);
    }
    NdArray edges = edges(dtype, bins, first, last);
    NdArray x = Casts.to(array, dtype);
    double low = edges.get(0).toDouble();
    double span = edges.get(-1).toDouble() - low;
    NdArray offsets = x.astype(DType.FLOAT64).sub(low);
    NdArray scaled =
        Double.isFinite(bins / span) ? offsets.mul(bins / span) : offsets.div(span).mul(bins);
    NdArray guess = scaled.astype(DType.INT64).clip(0, bins - 1);
    // The edges are rounded, so a value beside one may belong to the next bin.
    NdArray below = guess.sub(x.less(Gathers.clamped(edges, guess)));
    return count(
        x, edges, below.add(x.greaterEqual(Gathers.clamped(edges, below.add(1)))), weights);
  }

  public static Histogram between(NdArray array, NdArray edges, @Nullable NdArray weights) {
    Searching.requireVector(edges, "the edges");
    if (edges.size() == 1) {
      return new Histogram(
          Nd.zeros(weights == null ? DType.INT64 : weights.dtype(), 0), edges.copy());
    }
    return search(array, increasing(edges), weights);
  }

  private static Histogram search(NdArray array, NdArray edges, @Nullable NdArray weights) {
    return count(array, edges.copy(), Searching.places(edges, array, Side.RIGHT).sub(1), weights);
  }

  /** The float64 counts of points, or sums of their weights, between edges on each axis. */
  public static NdArray joint(
      List<? extends NdArray> coordinates,
      List<? extends NdArray> edges,
      @Nullable NdArray weights) {
    if (coordinates.isEmpty() || coordinates.size() != edges.size()) {
      throw new IllegalArgumentException(
          "each of one or more coordinates needs its edges, but there are %d for %d"
              .formatted(edges.size(), coordinates.size()));
    }
    long[] shape = new long[edges.size()];
    NdArray bin = Constants.of(0);
    NdArray inside = Nd.asarray(true);
    for (int axis = 0; axis < shape.length; axis++) {
      NdArray x = coordinates.get(axis);
      NdArray own = edges.get(axis);
      Searching.requireVector(x, "a coordinate");
      Searching.requireVector(own, "the edges");
      own = increasing(own);
      if (x.size() != coordinates.getFirst().size()) {
        throw new IllegalArgumentException(
            "coordinate %d has %d values, and the first has %d"
                .formatted(axis, x.size(), coordinates.getFirst().size()));
      }
      shape[axis] = own.size() - 1;
      NdArray below = Searching.places(own, x, Side.RIGHT).sub(1);
      bin = bin.mul(shape[axis]).add(below.clip(0, shape[axis] - 1));
      inside = inside.logicalAnd(isBetween(x, own));
    }
    Shapes.check(shape, Double.BYTES);
    NdArray values =
        weights == null
            ? Constants.of(1.0)
            : Arguments.float64(Tallies.weightsOf(bin, weights), "the weights");
    return Shapes.size(shape) == 0
        ? Nd.zeros(shape)
        : Tallies.add(Shapes.size(shape), Nd.where(inside, bin, -1), values).reshape(shape);
  }

  private static NdArray increasing(NdArray edges) {
    NdArray rises =
        edges.size() == 0
            ? Nd.asarray(false)
            : edges.slice(Index.to(-1)).lessEqual(edges.slice(Index.from(1)));
    return new Requirement("a histogram needs edges, in increasing order").guard(edges, rises);
  }

  private static boolean isTraced(Object operand) {
    return operand instanceof ArrayHandle array && array.isSymbolic();
  }

  private static NdArray tracedEdges(DType dtype, long bins, Object first, Object last) {
    if (bins < 1) {
      throw new IllegalArgumentException("a histogram needs at least 1 bin, not " + bins);
    }
    NdArray low = Arguments.float64(first, "the range");
    NdArray high = Arguments.float64(last, "the range");
    NdArray margin = Nd.where(low.equal(high), 0.5, 0);
    DType precision = Arguments.resultType(first, last, 1.0);
    NdArray start = Casts.to(low.sub(margin).reshape(), precision);
    NdArray stop = Casts.to(high.add(margin).reshape(), precision);
    NdArray edges = Casts.to(Nd.linspace(start, stop, bins + 1, true), dtype);
    return new Requirement("a histogram needs a finite range that its bins can divide")
        .guard(edges, edges.slice(Index.to(-1)).less(edges.slice(Index.from(1))));
  }

  private static NdArray isBetween(NdArray x, NdArray edges) {
    return x.greaterEqual(edges.get(0)).logicalAnd(x.lessEqual(edges.get(-1)));
  }

  private static Histogram count(
      NdArray x, NdArray edges, NdArray bins, @Nullable NdArray weights) {
    long count = edges.size() - 1;
    NdArray values = weights == null ? Constants.of(1) : Tallies.weightsOf(x, weights);
    NdArray sums =
        Tallies.add(
            count,
            Nd.where(isBetween(x, edges), bins.clip(0, count - 1), -1),
            Casts.to(values, values.dtype().isFloat() ? DType.FLOAT64 : values.dtype()));
    return new Histogram(Casts.to(sums, values.dtype()), edges);
  }

  private static NdArray edges(DType dtype, long bins, Object first, Object last) {
    double low = Arguments.float64(first, "the range").toDouble();
    double high = Arguments.float64(last, "the range").toDouble();
    if (bins < 1 || !Double.isFinite(low) || !Double.isFinite(high) || low > high) {
      throw new IllegalArgumentException(
          "a histogram needs at least 1 bin in a finite, increasing range, not %d in [%s, %s]"
              .formatted(bins, low, high));
    }
    double margin = low == high ? 0.5 : 0;
    DType precision = Arguments.resultType(first, last, 1.0);
    NdArray spaced =
        precision == DType.FLOAT64
            ? Nd.linspace(low - margin, high + margin, bins + 1)
            : Nd.linspace(Nd.scalar(precision, low - margin), high + margin, bins + 1, true);
    NdArray edges = Casts.to(spaced, dtype);
    // The host reads them next, and a GPU may have no float64 to compute them in.
    (Forms.isOnCpu(List.of(edges)) ? edges : edges.on(Device.cpu())).eval();
    if (!edges.slice(Index.to(-1)).less(edges.slice(Index.from(1))).all().toBoolean()) {
      throw new IllegalArgumentException(
          "too many bins for the range: %s cannot divide [%s, %s] into %d of finite size"
              .formatted(dtype, low, high, bins));
    }
    return edges;
  }
}
