package dev.fuselage.internal.fourier;

import dev.fuselage.internal.graph.Fourier;
import java.util.List;

/**
 * Transforms some lines together. A back end supplies loops, memory and the complex transform of
 * the lengths that suit it, and the rest is made of those here. Every result is multiplied by a
 * scale, and no input is changed unless it is the output.
 *
 * @param <L> the back end's lines
 */
public abstract class Transformer<L extends Lines<L>> {
  public final void run(Fourier fourier, long length, L source, L target) {
    double scale = fourier.scale(length);
    switch (fourier.kind()) {
      case FORWARD -> forward(length, source, target, scale);
      case INVERSE -> inverse(length, source, target, scale);
      case FROM_REAL -> fromReal(length, source, target, scale);
      case TO_REAL -> toReal(length, source, target, scale);
    }
  }

  /** The complex transform with exponents of negative sign. It may be in place. */
  protected abstract void forward(long length, L source, L target, double scale);

  /** Applies a step to its inputs and then its outputs, at each of some points, or at none. */
  protected abstract void map(Step step, long points, List<L> operands);

  /** New lines, as many as are being transformed. */
  protected abstract L scratch(long points);

  /** This real number at every point. */
  protected abstract L constant(double value);

  /** For every line, exp(-2 pi i k / order) at each point k. */
  protected abstract L roots(long order, long points);

  /** For every line, exp(-pi i k^2 / length) at each point k. */
  protected abstract L chirp(long length);

  /** For every line, what {@link #writeChirpSpectrum} writes. */
  protected abstract L chirpSpectrum(long length);

  /**
   * Bluestein's transform of any length. As 2 j k = j^2 + k^2 - (k - j)^2, it is a convolution with
   * a chirp, which may be padded to a length that suits.
   */
  protected final void byChirp(long length, L source, L target, double scale) {
    long padded = Lengths.ofChirp(length);
    L chirp = chirp(length);
    L spectrum = chirpSpectrum(length);
    L work = scratch(padded);
    map(Step.PRODUCT, length, List.of(source, chirp, work));
    map(Step.COPY, padded - length, List.of(constant(0), work.from(length)));
    forward(padded, work, work, 1);
    map(Step.PRODUCT, padded, List.of(work, spectrum, work));
    inverse(padded, work, work, 1);
    map(Step.SCALED_PRODUCT, length, List.of(work, chirp, constant(scale), target));
  }

  /** The transform of the chirp's conjugate, wrapped round the padded length and divided by it. */
  protected final void writeChirpSpectrum(long length, L target) {
    long padded = Lengths.ofChirp(length);
    L chirp = chirp(length);
    map(Step.CONJUGATE, length, List.of(chirp, target));
    map(Step.COPY, padded - 2 * length + 1, List.of(constant(0), target.from(length)));
    map(Step.CONJUGATE, length - 1, List.of(chirp.from(1), backwards(target, padded)));
    forward(padded, target, target, 1.0 / (double) padded);
  }

  private void inverse(long length, L source, L target, double scale) {
    forward(length, source.swapped(), target.swapped(), scale);
  }

  /** An even length is a complex transform of half as many points, and one more loop. */
  private void fromReal(long length, L source, L target, double scale) {
    long half = length / 2;
    if (length % 2 == 1) {
      L whole = scratch(length);
      map(Step.REAL_PART, length, List.of(source, whole));
      forward(length, whole, whole, scale);
      map(Step.REAL_PART, 1, List.of(whole, target));
      map(Step.COPY, half, List.of(whole.from(1), target.from(1)));
      return;
    }
    L pairs = scratch(half);
    forward(half, source.paired(), pairs, 1);
    map(Step.UNPAIR_ENDS, 1, List.of(pairs, constant(scale), target, target.from(half)));
    mirror(Step.UNPAIR, half, pairs, target, scale / 2);
  }

  /** It ignores the imaginary parts that real lines cannot have. */
  private void toReal(long length, L source, L target, double scale) {
    long half = length / 2;
    if (length % 2 == 1) {
      L whole = scratch(length);
      map(Step.REAL_PART, 1, List.of(source, whole));
      map(Step.COPY, half, List.of(source.from(1), whole.from(1)));
      map(Step.CONJUGATE, half, List.of(source.from(1), backwards(whole, length)));
      inverse(length, whole, whole, scale);
      map(Step.STORE_REAL, length, List.of(whole, target));
      return;
    }
    L pairs = scratch(half);
    map(Step.PAIR_ENDS, 1, List.of(source, source.from(half), constant(scale), pairs));
    mirror(Step.PAIR, half, source, pairs, scale);
    inverse(half, pairs, target.paired(), 1);
  }

  /** Takes the frequencies between 0 and {@code half} from both ends, as far as the middle. */
  private void mirror(Step step, long half, L source, L target, double scale) {
    map(
        step,
        half / 2,
        List.of(
            source.from(1),
            backwards(source, half),
            roots(2 * half, half / 2 + 1).from(1),
            constant(scale),
            target.from(1),
            backwards(target, half)));
  }

  private L backwards(L lines, long end) {
    return lines.from(end - 1).every(-1);
  }
}
