package dev.fuselage.internal.ops.order;

import dev.fuselage.BinRule;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.ufunc.Arguments;
import org.jspecify.annotations.Nullable;

/** The rules that choose a histogram's bins. Each gives a width, or 0 if the data has no spread. */
public final class BinCounts {
  /** Cross-validation tries this many counts of bins, or the root of the number of samples. */
  private static final int FEWEST_TRIED = 100;

  private final NdArray x;
  private final double count;
  private final double spread;
  private final double[] range;

  private BinCounts(NdArray x, double[] range) {
    this.x = x;
    this.count = (double) x.size();
    this.spread = Nd.ptp(x).toDouble();
    this.range = range;
  }

  public static long of(BinRule rule, NdArray samples, double @Nullable [] range) {
    double[] ends = Histograms.even(samples, 1, range, null).edges().toDoubleArray();
    NdArray all = Arguments.float64(samples, "the samples").ravel();
    NdArray x = all.get(all.greaterEqual(ends[0]).logicalAnd(all.lessEqual(ends[1])));
    double width = x.size() == 0 ? 0 : new BinCounts(x, ends).width(rule);
    double least = samples.dtype().isFloat() ? 0 : 1;
    return width > 0 ? (long) Math.ceil((ends[1] - ends[0]) / Math.max(width, least)) : 1;
  }

  private double width(BinRule rule) {
    return switch (rule) {
      case SQRT -> spread / Math.sqrt(count);
      case STURGES -> spread / (log2(count) + 1);
      case RICE -> spread / (2 * StrictMath.pow(count, 1.0 / 3));
      case SCOTT -> StrictMath.cbrt(24 * Math.sqrt(Math.PI) / count) * x.std().toDouble();
      case FD ->
          2
              * Nd.diff(Nd.quantile(x, new double[] {0.25, 0.75})).toDouble()
              * StrictMath.pow(count, -1.0 / 3);
      case AUTO ->
          Math.min(Math.max(width(BinRule.FD), width(BinRule.SQRT) / 2), width(BinRule.STURGES));
      case DOANE -> count > 2 && spread > 0 ? spread / (1 + log2(count) + log2(1 + skew())) : 0;
      case STONE -> spread > 0 ? spread / (double) leastError() : 0;
    };
  }

  /** The size of the skewness, in units of its standard error for normal data. */
  private double skew() {
    double skewness = x.sub(x.mean()).div(x.std()).pow(3).mean().toDouble();
    return Math.abs(skewness) / Math.sqrt(6 * (count - 2) / ((count + 1) * (count + 3)));
  }

  private long leastError() {
    long best = 1;
    double least = Double.POSITIVE_INFINITY;
    for (long bins = 1; bins <= Math.max(FEWEST_TRIED, (long) Math.sqrt(count)); bins++) {
      NdArray shares = Histograms.even(x, bins, range, null).counts().div(count);
      double error = (2 - (count + 1) * shares.dot(shares).toDouble()) * (double) bins;
      if (error < least) {
        least = error;
        best = bins;
      }
    }
    return best;
  }

  private static double log2(double value) {
    return Nd.log2(value).toDouble();
  }
}
