package dev.fuselage.internal.ops.order;

import dev.fuselage.Axes;
import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.QuantileMethod;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.Exchange;
import dev.fuselage.internal.ops.reduce.Moments;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Requirement;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Medians and quantiles, selected from rows. A NaN spoils its row unless it is skipped. */
public final class Quantiles {
  private final NdArray rows;
  private final DType dtype;
  private final boolean skipsNaN;
  private final long[] resultShape;

  /** The last position in each sorted row that holds a number. */
  private final NdArray last;

  private Quantiles(NdArray array, DType dtype, Axes axes, boolean skipsNaN) {
    int[] along = axes.resolve(array.ndim());
    long bits = 0;
    for (int axis : along) {
      bits |= 1L << axis;
    }
    NdArray moved = AxisMoves.toEnd(array, along);
    long length = Shapes.size(array.shape(), bits);

    long count = Shapes.size(array.shape(), ~bits);
    this.rows =
        length == 0
            ? Nd.full(new long[] {count, 1}, Double.NaN, dtype)
            : moved.reshape(count, length);
    this.dtype = dtype;
    this.skipsNaN = skipsNaN;
    this.resultShape =
        axes.keepsDims()
            ? Shapes.reduced(array.shape(), bits)
            : Arrays.copyOf(moved.shape(), array.ndim() - along.length);
    this.last =
        skipsNaN
            ? rows.isnan().logicalNot().sum(1).sub(1).maximum(0)
            : Constants.of(rows.shape(1) - 1);
  }

  public static NdArray median(NdArray array, Axes axes, boolean skipsNaN) {
    Quantiles sorted = new Quantiles(array, Arguments.resultType(array, 1.0), axes, skipsNaN);
    long last = sorted.rows.shape(1) - 1;
    NdArray ranks =
        skipsNaN
            ? Forms.positions(2, 1).add(sorted.last).rightShift(1)
            : Nd.array(new long[] {last / 2, (last + 1) / 2, last}).reshape(3, 1);
    NdArray picks = sorted.at(ranks);
    NdArray lower = picks.slice(Index.at(0));
    NdArray value = !skipsNaN && last % 2 == 0 ? lower : middle(lower, picks.slice(Index.at(1)));
    return sorted.finish(value, picks, new long[0]);
  }

  /** Halfway between two values, with no overflow where they are the same. */
  private static NdArray middle(NdArray lower, NdArray upper) {
    NdArray sum = Casts.to(lower, DType.FLOAT32.promote(lower.dtype())).add(upper);
    NdArray overflows = sum.isinf().logicalAnd(lower.equal(upper));
    return Nd.where(overflows, lower, Casts.to(sum.div(2), lower.dtype()));
  }

  public static NdArray of(
      NdArray array, Object fractions, Axes axes, QuantileMethod method, boolean skipsNaN) {
    NdArray q = checked(array, fractions);
    boolean picksOne =
        switch (method) {
          case INVERTED_CDF, CLOSEST_OBSERVATION, LOWER, HIGHER, NEAREST -> true;
          case LINEAR -> !q.dtype().isFloat();
          default -> false;
        };
    // An element that is picked stays exact, and infinite if it is.
    boolean isExact = picksOne && array.size() > 0;
    Quantiles sorted =
        new Quantiles(
            array, isExact ? array.dtype() : Arguments.resultType(array, 1.0), axes, skipsNaN);
    NdArray place = sorted.place(q.reshape(q.size(), 1).astype(DType.FLOAT64), method);
    NdArray below = place.floor().astype(DType.INT64);
    if (isExact) {
      NdArray picks = sorted.at(sorted.withLargest(below));
      return sorted.finish(picks.slice(Index.to(q.size())).copy(), picks, q.shape());
    }
    NdArray picks = sorted.at(sorted.withLargest(below, below.add(1).minimum(sorted.last)));
    NdArray lower = picks.slice(Index.to(q.size()));
    NdArray upper = picks.slice(Index.range(q.size(), 2 * q.size()));
    NdArray weight = place.sub(below).astype(Arguments.resultType(lower, fractions));
    NdArray gap = upper.sub(lower);
    // Stepping from the nearer end keeps the result monotonic, and exact at both.
    NdArray value =
        Nd.where(
            weight.greaterEqual(0.5),
            upper.sub(gap.mul(Nd.subtract(1, weight))),
            lower.add(gap.mul(weight)));
    return sorted.finish(
        Casts.to(value, Arguments.resultType(array, fractions, 1.0)), picks, q.shape());
  }

  /** The least samples that have so much of all the weight at or below them. */
  public static NdArray weighted(
      NdArray array, Object fractions, Axes axes, NdArray given, boolean skipsNaN) {
    NdArray q = checked(array, fractions);
    NdArray weights = Moments.laidAlong(array, axes, Arguments.float64(given, "the weights"));
    weights = skipsNaN ? Nd.where(array.isnan(), 0, weights) : weights.broadcastTo(array.shape());
    if (array.size() == 0) {
      return of(array, fractions, axes, QuantileMethod.INVERTED_CDF, skipsNaN);
    }
    Quantiles sorted = new Quantiles(array, array.dtype(), axes, skipsNaN);
    NdArray lines = new Quantiles(weights, DType.FLOAT64, axes, false).rows;
    NdArray sums = Sorting.pick(lines, Nd.argsort(sorted.rows), 1).cumsum(1);
    NdArray totals = sums.slice(":, -1:");
    NdArray isUsable = lines.greaterEqual(0).logicalAnd(totals.isfinite());
    isUsable = skipsNaN ? isUsable : isUsable.logicalAnd(totals.greater(0));
    if (!ArrayHandle.of(isUsable).isSymbolic() && !isUsable.all().toBoolean()) {
      throw new IllegalArgumentException("weights must be finite, from 0 up, and not all 0");
    }
    NdArray shares = Casts.to(sums.div(totals), q.dtype().isFloat() ? q.dtype() : DType.FLOAT64);
    NdArray ranks = shares.less(q.reshape(q.size(), 1, 1)).logicalOr(sums.equal(0)).sum(2);
    NdArray picks = sorted.at(sorted.withLargest(ranks.minimum(sorted.last)));
    return sorted.finish(picks.slice(Index.to(q.size())).copy(), picks, q.shape());
  }

  private static NdArray checked(NdArray array, Object fractions) {
    Exchange.requireReal(array.dtype());
    NdArray q = Arguments.array(fractions);
    Exchange.requireReal(q.dtype());
    NdArray isFraction = q.greaterEqual(0).logicalAnd(q.lessEqual(1));
    if (ArrayHandle.of(q).isSymbolic()) {
      return new Requirement("quantiles must lie from 0 to 1")
          .guard(Nd.where(isFraction, q, Nd.zerosLike(q)), isFraction);
    }
    if (!isFraction.all().toBoolean()) {
      throw new IllegalArgumentException("quantiles must lie from 0 to 1, not at " + q.format());
    }
    return q;
  }

  /** Where each quantile lies in a sorted row, counting from 0. */
  private NdArray place(NdArray q, QuantileMethod method) {
    return switch (method) {
      case LINEAR -> q.mul(last);
      case LOWER -> q.mul(last).floor();
      case HIGHER -> q.mul(last).ceil();
      case NEAREST -> q.mul(last).rint();
      case MIDPOINT -> q.mul(last).floor().add(q.mul(last).ceil()).div(2);
      case INVERTED_CDF -> ofRank(share(q).ceil());
      case AVERAGED_INVERTED_CDF -> ofRank(share(q).ceil().add(share(q).floor()).add(1).div(2));
      case CLOSEST_OBSERVATION -> ofRank(share(q).rint());
      case INTERPOLATED_INVERTED_CDF -> plotted(q, 0, 1);
      case HAZEN -> plotted(q, 0.5, 0.5);
      case WEIBULL -> plotted(q, 0, 0);
      case MEDIAN_UNBIASED -> plotted(q, 1.0 / 3, 1.0 / 3);
      case NORMAL_UNBIASED -> plotted(q, 0.375, 0.375);
    };
  }

  /** For the sample of rank k at (k - alpha) / (n + 1 - alpha - beta). */
  private NdArray plotted(NdArray q, double alpha, double beta) {
    return ofRank(share(q).add(q.mul(1 - alpha - beta).add(alpha)));
  }

  private NdArray share(NdArray q) {
    return q.mul(last.add(1));
  }

  private NdArray ofRank(NdArray fromOne) {
    return fromOne.sub(1).clip(0, last);
  }

  /** The elements of each sorted row at a matrix of positions, whose columns go with the rows. */
  private NdArray at(NdArray positions) {
    return Casts.to(Sorting.select(rows, positions.transpose()).transpose(), dtype);
  }

  /**
   * Joins matrices of positions, and then that of the largest element if a NaN would show there.
   */
  private NdArray withLargest(NdArray... positions) {
    List<NdArray> all = new ArrayList<>(List.of(positions));
    if (!skipsNaN) {
      all.add(last.broadcastTo(1, positions[0].shape(1)));
    }
    return Nd.concatenate(all, 0);
  }

  /** Unless NaNs are skipped, the last of the {@code picks} are the largest of their rows. */
  private NdArray finish(NdArray values, NdArray picks, long[] leading) {
    NdArray largest = skipsNaN ? values : picks.slice(Index.at(-1));
    NdArray spoiled =
        skipsNaN ? values : Nd.where(largest.isnan(), Casts.to(largest, values.dtype()), values);
    long[] shape = Arrays.copyOf(leading, leading.length + resultShape.length);
    System.arraycopy(resultShape, 0, shape, leading.length, resultShape.length);
    return spoiled.reshape(shape);
  }
}
