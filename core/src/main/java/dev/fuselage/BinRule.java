package dev.fuselage;

import dev.fuselage.internal.ops.order.BinCounts;
import org.jspecify.annotations.Nullable;

/**
 * A way to choose the number of a histogram's equal bins from the {@code n} samples.
 *
 * {@snippet :
 * NdArray samples = Nd.linspace(0, 1, 100);
 * assert Nd.histogram(samples, BinRule.SQRT.binCount(samples, null)).counts().size() == 10;
 * }
 */
public enum BinRule {
  /**
   * The finer of {@link #STURGES} and {@link #FD}, with at most twice the bins of {@link #SQRT}.
   */
  AUTO,
  /** Freedman and Diaconis's width, from the interquartile range, which outliers do not move. */
  FD,
  /** {@link #STURGES}, with more bins for skewed data. */
  DOANE,
  /** A width from the standard deviation, which is best for normal data. */
  SCOTT,
  /** The width with the least error by cross-validation. */
  STONE,
  /** Twice the cube root of {@code n}. */
  RICE,
  /** {@code log2(n) + 1}. */
  STURGES,
  /** The square root of {@code n}. */
  SQRT;

  /** The number of bins over {@code range}, or if that is null over all the samples. */
  public long binCount(NdArray samples, double @Nullable [] range) {
    return BinCounts.of(this, samples, range);
  }
}
