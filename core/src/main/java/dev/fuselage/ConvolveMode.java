package dev.fuselage;

/**
 * Which part of a convolution is kept.
 *
 * {@snippet :
 * assert Nd.convolve(Nd.ones(5), Nd.ones(3), ConvolveMode.SAME).format().equals("[2. 3. 3. 3. 2.]");
 * }
 */
public enum ConvolveMode {
  /** Every place where the two overlap at all. */
  FULL,
  /**
   * The middle: as long as the longer of the two in {@link Nd}, and the first in {@link Signal}.
   */
  SAME,
  /** The places where the shorter lies wholly inside the longer. */
  VALID
}
