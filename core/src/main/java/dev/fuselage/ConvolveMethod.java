package dev.fuselage;

/**
 * How {@link Signal} computes a convolution.
 *
 * {@snippet :
 * NdArray sums = Signal.convolve(Nd.arange(4), Nd.arange(3), ConvolveMode.FULL, ConvolveMethod.FFT);
 * assert sums.format().equals("[0 0 1 4 7 6]");
 * }
 */
public enum ConvolveMethod {
  /** Whichever of the other two should be quicker, judged by the shapes and the dtype alone. */
  AUTO,
  /** By sums of products. The rounding error of a result is small beside its own terms. */
  DIRECT,
  /**
   * By Fourier transforms. The rounding error of a result is small beside the largest results, and
   * one with a term that is not finite is NaN. Integers stay exact.
   */
  FFT
}
