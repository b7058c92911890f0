package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

/** Pearson's test of counts against the probabilities that they should follow. */
final class ChiSquare {
  /** A bin that expects fewer draws is joined to the next. */
  private static final double FEWEST = 10;

  /** As a normal deviate: a right sampler fails for about one seed in 300,000. */
  private static final double GREATEST_DEVIATE = 4.5;

  private ChiSquare() {}

  static void assertFits(long[] counts, double[] probabilities) {
    assertThat(deviate(counts, probabilities)).isLessThan(GREATEST_DEVIATE);
  }

  static void assertDiffers(long[] counts, double[] probabilities) {
    assertThat(deviate(counts, probabilities)).isGreaterThan(GREATEST_DEVIATE);
  }

  private static double deviate(long[] counts, double[] probabilities) {
    assertThat(counts).hasSameSizeAs(probabilities);
    double total = Nd.array(counts).sum().toDouble();
    double statistic = 0;
    int bins = 0;
    double seen = 0;
    double expected = 0;
    double expectedLater = total;
    for (int i = 0; i < counts.length; i++) {
      seen += (double) counts[i];
      expected += total * probabilities[i];
      expectedLater -= total * probabilities[i];
      if ((expected >= FEWEST && expectedLater >= FEWEST) || i == counts.length - 1) {
        statistic += (seen - expected) * (seen - expected) / expected;
        bins++;
        seen = 0;
        expected = 0;
      }
    }
    assertThat(bins).isGreaterThan(1);
    // Wilson and Hilferty: the cube root of the statistic is nearly normal.
    double variance = 2.0 / (9 * (bins - 1));
    return (Math.cbrt(statistic / (bins - 1)) - 1 + variance) / Math.sqrt(variance);
  }
}
