package dev.fuselage;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The axes, lengths and scaling of a transform in {@link Fft}. Each method gives a changed copy.
 *
 * {@snippet :
 * FftOptions paddedColumns = FftOptions.DEFAULT.axes(0).lengths(8);
 * assert Fft.fft(Nd.ones(5, 3), paddedColumns).shape(0) == 8;
 * }
 */
public final class FftOptions {
  /** Nothing chosen. */
  public static final FftOptions DEFAULT = new FftOptions(null, null, FftNorm.BACKWARD);

  final int @Nullable [] axes;
  final long @Nullable [] lengths;
  final FftNorm norm;

  private FftOptions(int @Nullable [] axes, long @Nullable [] lengths, FftNorm norm) {
    this.axes = axes;
    this.lengths = lengths;
    this.norm = norm;
  }

  /**
   * NumPy's {@code axis} or {@code axes}. By default they are the last one, the last two or all, as
   * the function's name says. A function of all axes takes the last ones that have {@link
   * #lengths}.
   */
  public FftOptions axes(int... chosen) {
    return new FftOptions(chosen.clone(), lengths, norm);
  }

  /**
   * NumPy's {@code n} or {@code s}: the length of the signal along each of the axes. The input is
   * cut to fit, or padded with zeros. In a function of several axes, -1 is the input's own extent.
   */
  public FftOptions lengths(long... chosen) {
    return new FftOptions(axes, chosen.clone(), norm);
  }

  /** Which direction is scaled. */
  public FftOptions norm(FftNorm chosen) {
    return new FftOptions(axes, lengths, Objects.requireNonNull(chosen, "norm"));
  }
}
