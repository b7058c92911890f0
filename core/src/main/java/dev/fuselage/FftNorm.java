package dev.fuselage;

/**
 * Which of a Fourier transform and its inverse is divided by the length: NumPy's {@code norm}.
 *
 * {@snippet :
 * NdArray spectrum = Fft.rfft(Nd.ones(4), FftOptions.DEFAULT.norm(FftNorm.ORTHO));
 * assert spectrum.real().format().equals("[2. 0. 0.]");
 * }
 */
public enum FftNorm {
  /** The inverse. This is the default. */
  BACKWARD,
  /** Each by the length's square root, so that both keep the sum of squares. */
  ORTHO,
  /** The forward transform. */
  FORWARD
}
