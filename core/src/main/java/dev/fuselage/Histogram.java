package dev.fuselage;

import dev.fuselage.type.DType;

/**
 * Counts in bins. Each bin holds its left edge, and the last one its right edge too.
 *
 * {@snippet :
 * Histogram histogram = Nd.histogram(Nd.array(new double[] {1, 2, 2, 4}), 3);
 * assert histogram.counts().format().equals("[1 2 1]");
 * }
 *
 * @param counts int64 counts, or the sums of the weights
 * @param edges one more than there are bins
 */
public record Histogram(NdArray counts, NdArray edges) {
  /** The counts, scaled so that their integral over the bins is 1. */
  public NdArray density() {
    return counts.div(Nd.diff(edges).astype(DType.FLOAT64)).div(counts.sum());
  }
}
