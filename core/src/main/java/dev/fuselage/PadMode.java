package dev.fuselage;

/**
 * How {@code Nd.pad} extends an array with its own elements.
 *
 * {@snippet :
 * NdArray padded = Nd.pad(Nd.arange(3), new long[][] {{2, 0}}, PadMode.REFLECT);
 * assert padded.format().equals("[2 1 0 1 2]");
 * }
 */
public enum PadMode {
  /** Repeats the element at each end. */
  EDGE,
  /** Mirrors about the element at each end. */
  REFLECT,
  /** Mirrors about each end, so that its element comes twice. */
  SYMMETRIC,
  /** Continues from the other end. */
  WRAP,
  /** Repeats the greatest element of each line. */
  MAXIMUM,
  /** Repeats the least element of each line. */
  MINIMUM,
  /** Repeats the mean of each line, rounded for integers. */
  MEAN,
  /** Repeats the median of each line, rounded for integers. */
  MEDIAN,
  /** Falls evenly from the element at each end to zero. */
  LINEAR_RAMP
}
