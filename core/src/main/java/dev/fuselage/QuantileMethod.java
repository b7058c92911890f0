package dev.fuselage;

/**
 * How a quantile is estimated from sorted samples. The first nine are Hyndman and Fan's types 1 to
 * 9, and the others round the place that {@link #LINEAR} finds.
 *
 * {@snippet :
 * NdArray samples = Nd.array(new int[] {10, 20, 30, 40});
 * assert Nd.quantile(samples, 0.5, Axes.all(), QuantileMethod.LOWER).toInt() == 20;
 * }
 */
public enum QuantileMethod {
  /** The least sample with at least that share of all at or below it. */
  INVERTED_CDF,
  /** The same, but halfway to the next sample where the share is met exactly. */
  AVERAGED_INVERTED_CDF,
  /** The sample whose rank from 1 is nearest to {@code n * q}, ties to even. */
  CLOSEST_OBSERVATION,
  /** Interpolates, with the sample of rank {@code k} from 1 at {@code k / n}. */
  INTERPOLATED_INVERTED_CDF,
  /** The same, at {@code (k - 1/2) / n}. */
  HAZEN,
  /** The same, at {@code k / (n + 1)}. */
  WEIBULL,
  /** The same, at {@code (k - 1) / (n - 1)}. This is the default. */
  LINEAR,
  /** The same, at {@code (k - 1/3) / (n + 1/3)}. */
  MEDIAN_UNBIASED,
  /** The same, at {@code (k - 3/8) / (n + 1/4)}. */
  NORMAL_UNBIASED,
  /** The sample below. */
  LOWER,
  /** The sample above. */
  HIGHER,
  /** Halfway between the samples below and above. */
  MIDPOINT,
  /** The nearer sample, or the one at an even position. */
  NEAREST
}
