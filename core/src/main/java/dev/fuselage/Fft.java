package dev.fuselage;

import dev.fuselage.internal.graph.Fourier.Kind;
import dev.fuselage.internal.ops.spectral.Frequencies;
import dev.fuselage.internal.ops.spectral.Spectra;

/**
 * Discrete Fourier transforms, as in {@code numpy.fft}. Any length takes n log n time. The axes
 * that are not transformed are a batch. Float32 and complex64 stay in single precision, and
 * integers become doubles.
 *
 * {@snippet :
 * NdArray tone = Nd.arange(1000).mul(2 * Math.PI * 50 / 1000).sin();
 * NdArray spectrum = Fft.rfft(tone);
 * assert Fft.rfftfreq(1000, 0.001).get(spectrum.abs().argmax()).toDouble() == 50;
 * assert Nd.allclose(Fft.irfft(spectrum, 1000), tone);
 * }
 */
public final class Fft {
  private Fft() {}

  /**
   * The transform along the last axis: result k is the sum of {@code a[j] exp(-2 pi i j k / n)}.
   */
  public static NdArray fft(NdArray a) {
    return fft(a, FftOptions.DEFAULT);
  }

  /** The same, of the input cut or padded with zeros to {@code n} points. */
  public static NdArray fft(NdArray a, long n) {
    return fft(a, FftOptions.DEFAULT.lengths(n));
  }

  /** The same, with a choice of axis, length and scaling. */
  public static NdArray fft(NdArray a, FftOptions options) {
    return transform(a, Kind.FORWARD, 1, options);
  }

  /** The inverse of {@link #fft}. */
  public static NdArray ifft(NdArray a) {
    return ifft(a, FftOptions.DEFAULT);
  }

  /** The same, of the input cut or padded with zeros to {@code n} points. */
  public static NdArray ifft(NdArray a, long n) {
    return ifft(a, FftOptions.DEFAULT.lengths(n));
  }

  /** The same, with a choice of axis, length and scaling. */
  public static NdArray ifft(NdArray a, FftOptions options) {
    return transform(a, Kind.INVERSE, 1, options);
  }

  /**
   * The first {@code n / 2 + 1} results of {@link #fft} for real input. The rest are their
   * conjugates.
   *
   * @throws dev.fuselage.error.DTypeException if the input is complex
   */
  public static NdArray rfft(NdArray a) {
    return rfft(a, FftOptions.DEFAULT);
  }

  /** The same, of the input cut or padded with zeros to {@code n} points. */
  public static NdArray rfft(NdArray a, long n) {
    return rfft(a, FftOptions.DEFAULT.lengths(n));
  }

  /** The same, with a choice of axis, length and scaling. */
  public static NdArray rfft(NdArray a, FftOptions options) {
    return transform(a, Kind.FROM_REAL, 1, options);
  }

  /**
   * The inverse of {@link #rfft}, whose m results it takes for those of {@code 2 (m - 1)} points.
   */
  public static NdArray irfft(NdArray a) {
    return irfft(a, FftOptions.DEFAULT);
  }

  /** The same for a result of {@code n} points, which may be odd. */
  public static NdArray irfft(NdArray a, long n) {
    return irfft(a, FftOptions.DEFAULT.lengths(n));
  }

  /** The same, with a choice of axis, length and scaling. */
  public static NdArray irfft(NdArray a, FftOptions options) {
    return transform(a, Kind.TO_REAL, 1, options);
  }

  /** The real transform of a Hermitian signal of {@code 2 (m - 1)} points, given the first m. */
  public static NdArray hfft(NdArray a) {
    return hfft(a, FftOptions.DEFAULT);
  }

  /** The same for a result of {@code n} points, which may be odd. */
  public static NdArray hfft(NdArray a, long n) {
    return hfft(a, FftOptions.DEFAULT.lengths(n));
  }

  /** The same, with a choice of axis, length and scaling. */
  public static NdArray hfft(NdArray a, FftOptions options) {
    return irfft(Nd.conj(a), opposite(options));
  }

  /** The inverse of {@link #hfft}. */
  public static NdArray ihfft(NdArray a) {
    return ihfft(a, FftOptions.DEFAULT);
  }

  /** The same, of the input cut or padded with zeros to {@code n} points. */
  public static NdArray ihfft(NdArray a, long n) {
    return ihfft(a, FftOptions.DEFAULT.lengths(n));
  }

  /** The same, with a choice of axis, length and scaling. */
  public static NdArray ihfft(NdArray a, FftOptions options) {
    return Nd.conj(rfft(a, opposite(options)));
  }

  /** {@link #fft} along the last two axes. */
  public static NdArray fft2(NdArray a) {
    return fft2(a, FftOptions.DEFAULT);
  }

  /** The same, with a choice of axes, lengths and scaling. */
  public static NdArray fft2(NdArray a, FftOptions options) {
    return transform(a, Kind.FORWARD, 2, options);
  }

  /** The inverse of {@link #fft2}. */
  public static NdArray ifft2(NdArray a) {
    return ifft2(a, FftOptions.DEFAULT);
  }

  /** The same, with a choice of axes, lengths and scaling. */
  public static NdArray ifft2(NdArray a, FftOptions options) {
    return transform(a, Kind.INVERSE, 2, options);
  }

  /**
   * The transform of real input along the last two axes, of which the last is halved as by {@link
   * #rfft}.
   */
  public static NdArray rfft2(NdArray a) {
    return rfft2(a, FftOptions.DEFAULT);
  }

  /** The same, with a choice of axes, lengths and scaling. */
  public static NdArray rfft2(NdArray a, FftOptions options) {
    return transform(a, Kind.FROM_REAL, 2, options);
  }

  /** The inverse of {@link #rfft2}. */
  public static NdArray irfft2(NdArray a) {
    return irfft2(a, FftOptions.DEFAULT);
  }

  /** The same, with a choice of axes, lengths and scaling. */
  public static NdArray irfft2(NdArray a, FftOptions options) {
    return transform(a, Kind.TO_REAL, 2, options);
  }

  /** {@link #fft} along every axis. */
  public static NdArray fftn(NdArray a) {
    return fftn(a, FftOptions.DEFAULT);
  }

  /** The same, with a choice of axes, lengths and scaling. */
  public static NdArray fftn(NdArray a, FftOptions options) {
    return transform(a, Kind.FORWARD, Spectra.ALL_AXES, options);
  }

  /** The inverse of {@link #fftn}. */
  public static NdArray ifftn(NdArray a) {
    return ifftn(a, FftOptions.DEFAULT);
  }

  /** The same, with a choice of axes, lengths and scaling. */
  public static NdArray ifftn(NdArray a, FftOptions options) {
    return transform(a, Kind.INVERSE, Spectra.ALL_AXES, options);
  }

  /**
   * The transform of real input along every axis, of which the last is halved as by {@link #rfft}.
   */
  public static NdArray rfftn(NdArray a) {
    return rfftn(a, FftOptions.DEFAULT);
  }

  /** The same, with a choice of axes, lengths and scaling. */
  public static NdArray rfftn(NdArray a, FftOptions options) {
    return transform(a, Kind.FROM_REAL, Spectra.ALL_AXES, options);
  }

  /** The inverse of {@link #rfftn}. */
  public static NdArray irfftn(NdArray a) {
    return irfftn(a, FftOptions.DEFAULT);
  }

  /** The same, with a choice of axes, lengths and scaling. */
  public static NdArray irfftn(NdArray a, FftOptions options) {
    return transform(a, Kind.TO_REAL, Spectra.ALL_AXES, options);
  }

  /** The frequency of each result of {@link #fft} for {@code n} points, in cycles per point. */
  public static NdArray fftfreq(long n) {
    return fftfreq(n, 1);
  }

  /** The same in cycles per unit, for points that lie {@code spacing} units apart. */
  public static NdArray fftfreq(long n, double spacing) {
    return Frequencies.all(n, spacing);
  }

  /** The frequency of each result of {@link #rfft} for {@code n} points, in cycles per point. */
  public static NdArray rfftfreq(long n) {
    return rfftfreq(n, 1);
  }

  /** The same in cycles per unit, for points that lie {@code spacing} units apart. */
  public static NdArray rfftfreq(long n, double spacing) {
    return Frequencies.nonNegative(n, spacing);
  }

  /** Moves frequency zero to the middle of every axis, so that the frequencies ascend. */
  public static NdArray fftshift(NdArray a) {
    return fftshift(a, Axes.all().resolve(a.ndim()));
  }

  /** The same along these axes only. */
  public static NdArray fftshift(NdArray a, int... axes) {
    return Frequencies.shift(a, axes, 1);
  }

  /** The inverse of {@link #fftshift}, from which it differs for odd extents. */
  public static NdArray ifftshift(NdArray a) {
    return ifftshift(a, Axes.all().resolve(a.ndim()));
  }

  /** The same along these axes only. */
  public static NdArray ifftshift(NdArray a, int... axes) {
    return Frequencies.shift(a, axes, -1);
  }

  /**
   * The least length from {@code target} up that has no prime factor over 5. Such lengths are the
   * quickest, and for real input those of them that are even.
   *
   * @throws IllegalArgumentException if {@code target} is negative or over 2^56
   */
  public static long nextFastLength(long target) {
    return nextFastLength(target, 5);
  }

  /** The same with no prime factor over {@code largestFactor}, which is from 2 to 13. */
  public static long nextFastLength(long target, int largestFactor) {
    return Frequencies.nextFastLength(target, largestFactor);
  }

  private static NdArray transform(NdArray a, Kind kind, int axisCount, FftOptions options) {
    return Spectra.transform(a, kind, axisCount, options.axes, options.lengths, options.norm);
  }

  /** A Hermitian transform counts as forward where the real one that it is made of is inverse. */
  private static FftOptions opposite(FftOptions options) {
    return options.norm(
        switch (options.norm) {
          case BACKWARD -> FftNorm.FORWARD;
          case ORTHO -> FftNorm.ORTHO;
          case FORWARD -> FftNorm.BACKWARD;
        });
  }
}
