package dev.fuselage.internal.ops.product;

import dev.fuselage.Fft;
import dev.fuselage.FftOptions;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.ops.product.Overlap.Slide;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A convolution as a product of spectra. A signal that is much longer than the weights is cut into
 * frames that overlap, whose transforms stay in cache. Those of a frame's results that have wrapped
 * around are dropped.
 */
final class FourierConvolution {
  private static final int SHORTEST_FRAME = 64;

  /** A frame is at least this many times the weights, so that most of its results are kept. */
  private static final int WIDTHS_PER_FRAME = 4;

  /** Bits of a double that are left free, for an error that grows with the transform's depth. */
  private static final int GUARD_BITS = 10;

  private static final int DOUBLE_BITS = 53;

  private final Overlap overlap;
  private final DType dtype;
  private final List<Framing> framings = new ArrayList<>();
  private final FftOptions options;

  /**
   * How a slide is cut into frames.
   *
   * @param before the zeros before the signal
   * @param skipped the results of each frame that come before those that it gives
   * @param given by each frame, and the step from one to the next
   */
  private record Framing(Slide slide, long length, long before, long skipped, long given) {
    static Framing of(Slide slide) {
      long spare = slide.width() - 1;
      long whole = Math.max(slide.start() + slide.count(), slide.length() + slide.before());
      long frame = Long.highestOneBit(Math.max(2L * WIDTHS_PER_FRAME * spare, SHORTEST_FRAME));
      if (whole > 2 * frame) {
        return new Framing(slide, frame, slide.before(), spare, frame - spare);
      }
      // A real transform is quickest at an even length.
      long length = 2 * Fft.nextFastLength(Math.ceilDiv(Math.max(whole, slide.width()), 2));
      return new Framing(slide, length, 0, slide.start(), slide.count());
    }

    long count() {
      return Math.ceilDiv(slide.count(), given);
    }

    long after() {
      return (count() - 1) * given + length - before - slide.length();
    }
  }

  FourierConvolution(Overlap overlap) {
    this.overlap = overlap;
    this.dtype = overlap.signal().dtype();
    int[] axes = overlap.axes();
    for (int i = 0; i < axes.length; i++) {
      framings.add(Framing.of(overlap.slides().get(i)));
      axes[i] += i + 1;
    }
    this.options =
        FftOptions.DEFAULT
            .axes(axes)
            .lengths(framings.stream().mapToLong(Framing::length).toArray());
  }

  /** The points of all the transforms for one item of a batch, each times its transform's depth. */
  double work() {
    double frames = 1;
    double points = 1;
    for (Framing framing : framings) {
      frames *= (double) framing.count();
      points *= (double) framing.length;
    }
    return (2 * frames + 1) * points * Math.log(points) / Math.log(2) * digitCount();
  }

  NdArray result() {
    NdArray signal =
        overlap.padded(
            framings.stream().mapToLong(Framing::before).toArray(),
            framings.stream().mapToLong(Framing::after).toArray());
    if (dtype.isInteger()) {
      return ofIntegers(signal);
    }
    if (dtype == DType.BOOL) {
      return sums(signal.astype(DType.FLOAT64), overlap.weights().astype(DType.FLOAT64))
          .greater(0.5);
    }
    if (FiniteTerms.areKnownIn(overlap.weights()) && FiniteTerms.areKnownIn(overlap.signal())) {
      return dense(sums(signal, overlap.weights()));
    }
    NdArray sums = sums(FiniteTerms.orZero(signal), FiniteTerms.orZero(overlap.weights()));
    return FiniteTerms.following(
        Nd.where(FiniteTerms.areMissedBy(overlap), Double.NaN, sums), sums);
  }

  private NdArray sums(NdArray signal, NdArray weights) {
    return inverse(spectrum(frames(signal)).mul(spectrum(oneFrame(weights))));
  }

  /**
   * Cuts integers into digits so short that their convolutions round to the exact sums. Those wrap
   * around as they are put together, just as direct sums would.
   */
  private NdArray ofIntegers(NdArray signal) {
    List<NdArray> signals = new ArrayList<>();
    List<NdArray> weights = new ArrayList<>();
    NdArray total = Nd.zeros(DType.INT64);
    for (int place = 0; place < digitCount(); place++) {
      signals.add(spectrum(frames(digit(signal, place))));
      weights.add(spectrum(oneFrame(digit(overlap.weights(), place))));
      NdArray products = signals.getFirst().mul(weights.getLast());
      for (int i = 1; i <= place; i++) {
        products = products.add(signals.get(i).mul(weights.get(place - i)));
      }
      NdArray sums = Nd.rint(inverse(products)).astype(DType.INT64);
      total = total.add(sums.mul(1L << (place * digitBits())));
    }
    return total;
  }

  private NdArray digit(NdArray integers, int place) {
    NdArray shifted = Nd.rightShift(integers.astype(DType.INT64), place * digitBits());
    return Nd.bitwiseAnd(shifted, (1L << digitBits()) - 1).astype(DType.FLOAT64);
  }

  /** The error of a sum is a small multiple of the product of the two norms, times the roundoff. */
  private int digitBits() {
    double terms = 1;
    for (Framing framing : framings) {
      terms *= (double) framing.length * (double) framing.slide.width();
    }
    int bitsOfNorms = Math.getExponent(Math.sqrt(terms)) + 1;
    return Math.max((DOUBLE_BITS - GUARD_BITS - bitsOfNorms) / 2, 1);
  }

  private int digitCount() {
    return dtype.isInteger() ? Math.ceilDiv(Byte.SIZE * (int) dtype.byteSize(), digitBits()) : 1;
  }

  /** A view in which each slide is two axes: the frames, and the elements of each. */
  private NdArray frames(NdArray padded) {
    ArrayHandle split = ArrayHandle.of(oneFrame(padded));
    long[] shape = split.shape();
    long[] strides = split.layout().strides().clone();
    for (int i = 0; i < framings.size(); i++) {
      Framing framing = framings.get(i);
      int axis = framing.slide.axis() + i;
      shape[axis] = framing.count();
      shape[axis + 1] = framing.length;
      strides[axis] = framing.given * strides[axis + 1];
    }
    return split.view(new Layout(shape, strides, split.layout().offset()));
  }

  private NdArray oneFrame(NdArray array) {
    int[] axes = overlap.axes();
    Arrays.setAll(axes, i -> axes[i] + i);
    return Nd.expandDims(array, axes);
  }

  private NdArray spectrum(NdArray frames) {
    return dtype.isComplex() ? Fft.fftn(frames, options) : Fft.rfftn(frames, options);
  }

  /** The results that the frames of these spectra give, put together. */
  private NdArray inverse(NdArray spectra) {
    NdArray sums = dtype.isComplex() ? Fft.ifftn(spectra, options) : Fft.irfftn(spectra, options);
    long[] shape = overlap.shape().clone();
    for (int i = 0; i < framings.size(); i++) {
      Framing framing = framings.get(i);
      int axis = framing.slide.axis();
      sums = AxisMoves.range(sums, axis + i + 1, framing.skipped, framing.skipped + framing.given);
      shape[axis] = framing.count() * framing.given;
    }
    sums = sums.reshape(shape);
    for (Slide slide : overlap.slides()) {
      sums = AxisMoves.range(sums, slide.axis(), 0, slide.count());
    }
    return sums;
  }

  private static NdArray dense(NdArray array) {
    return ArrayHandle.of(array).layout().isDense(array.dtype().byteSize()) ? array : array.copy();
  }
}
