package dev.fuselage;

import dev.fuselage.internal.ops.filter.Filters;
import dev.fuselage.internal.ops.filter.LinearFilter;
import dev.fuselage.internal.ops.product.Convolution;
import java.util.List;

/**
 * Convolutions of any rank and recursive filters, as in {@code scipy.signal}.
 *
 * {@snippet :
 * NdArray blurred = Signal.convolve(Nd.eye(3), Nd.ones(3, 3), ConvolveMode.SAME);
 * assert blurred.get(1).format().equals("[2. 3. 2.]");
 *
 * NdArray smooth = Signal.ewma(Nd.array(new double[] {4, 8, 0}), 0.5);
 * assert smooth.format().equals("[4. 6. 3.]");
 * }
 */
public final class Signal {
  private Signal() {}

  /**
   * A filter's output, and the state from which to filter the samples that follow.
   *
   * {@snippet :
   * NdArray b = Nd.array(new double[] {1});
   * NdArray a = Nd.array(new double[] {1, -0.5});
   * Signal.Filtered first = Signal.lfilter(b, a, Nd.ones(2), 0, Nd.zeros(1));
   * Signal.Filtered second = Signal.lfilter(b, a, Nd.ones(1), 0, first.state());
   * assert second.output().format().equals("[1.75]");
   * }
   */
  public static final class Filtered {
    private final NdArray output;
    private final NdArray state;

    private Filtered(List<NdArray> results) {
      this.output = results.getFirst();
      this.state = results.getLast();
    }

    /** A result for each sample. */
    public NdArray output() {
      return output;
    }

    /** The state after the last sample. */
    public NdArray state() {
      return state;
    }
  }

  // Convolutions

  /** The full convolution of two arrays of one rank. */
  public static NdArray convolve(NdArray a, NdArray b) {
    return convolve(a, b, ConvolveMode.FULL);
  }

  /** A part of the convolution, by the quicker method. */
  public static NdArray convolve(NdArray a, NdArray b, ConvolveMode mode) {
    return convolve(a, b, mode, ConvolveMethod.AUTO);
  }

  /** A part of the convolution, by a given method. */
  public static NdArray convolve(NdArray a, NdArray b, ConvolveMode mode, ConvolveMethod method) {
    return convolve(a, b, mode, method, Axes.all());
  }

  /** The convolutions along some axes. The others are batches, and broadcast. */
  public static NdArray convolve(
      NdArray a, NdArray b, ConvolveMode mode, ConvolveMethod method, Axes axes) {
    return Convolution.of(a, b, mode, method, axes);
  }

  /** The full cross-correlation: the convolution with {@code b} reversed and conjugated. */
  public static NdArray correlate(NdArray a, NdArray b) {
    return correlate(a, b, ConvolveMode.FULL);
  }

  /** A part of the cross-correlation, by the quicker method. */
  public static NdArray correlate(NdArray a, NdArray b, ConvolveMode mode) {
    return correlate(a, b, mode, ConvolveMethod.AUTO);
  }

  /** A part of the cross-correlation, by a given method. */
  public static NdArray correlate(NdArray a, NdArray b, ConvolveMode mode, ConvolveMethod method) {
    return correlate(a, b, mode, method, Axes.all());
  }

  /** The cross-correlations along some axes. The others are batches, and broadcast. */
  public static NdArray correlate(
      NdArray a, NdArray b, ConvolveMode mode, ConvolveMethod method, Axes axes) {
    return Convolution.correlation(a, b, mode, method, axes);
  }

  // Recursive filters

  /**
   * Filters along the last axis, from rest: {@code a[0] y[n] = b[0] x[n] + b[1] x[n-1] + ... - a[1]
   * y[n-1] - ...}. The result has the common dtype, but integers give float64 and float16 float32.
   */
  public static NdArray lfilter(NdArray b, NdArray a, NdArray x) {
    return lfilter(b, a, x, -1);
  }

  /** The same along an axis. */
  public static NdArray lfilter(NdArray b, NdArray a, NdArray x, int axis) {
    return LinearFilter.fromRest(b, a, x, axis);
  }

  /**
   * The same from a state, which holds the delays of the transposed direct form II. It has the
   * shape of {@code x}, or broadcasts to that, but along the axis it is one shorter than the longer
   * of {@code b} and {@code a}.
   */
  public static Filtered lfilter(NdArray b, NdArray a, NdArray x, int axis, NdArray state) {
    return new Filtered(LinearFilter.fromState(b, a, x, axis, state));
  }

  /** The state that {@link #lfilter} settles in while every sample is 1. */
  public static NdArray lfilterZi(NdArray b, NdArray a) {
    return LinearFilter.steadyState(b, a);
  }

  /**
   * Filters along the last axis by each row of {@code sections} in turn, which holds b and then a
   * for a filter of order 2. This is the accurate way to a high order.
   */
  public static NdArray sosfilt(NdArray sections, NdArray x) {
    return sosfilt(sections, x, -1);
  }

  /** The same along an axis. */
  public static NdArray sosfilt(NdArray sections, NdArray x, int axis) {
    return Filters.cascade(sections, x, axis);
  }

  /** The same from a state, which has that of each section along its first axis. */
  public static Filtered sosfilt(NdArray sections, NdArray x, int axis, NdArray state) {
    return new Filtered(Filters.cascade(sections, x, axis, state));
  }

  /** Filters forwards and then backwards along the last axis, so that nothing is delayed. */
  public static NdArray filtfilt(NdArray b, NdArray a, NdArray x) {
    return filtfilt(b, a, x, -1);
  }

  /** The same along an axis, with padding of three times the longer of {@code b} and {@code a}. */
  public static NdArray filtfilt(NdArray b, NdArray a, NdArray x, int axis) {
    return filtfilt(b, a, x, axis, 3 * Math.max(b.size(), a.size()));
  }

  /** The same, with {@code padding} samples reflected through the point at each end. */
  public static NdArray filtfilt(NdArray b, NdArray a, NdArray x, int axis, long padding) {
    return Filters.bothWays(b, a, x, axis, padding);
  }

  /**
   * The exponentially weighted moving average along the last axis. It starts at the first sample,
   * and then {@code y[n] = alpha x[n] + (1 - alpha) y[n-1]}, for an {@code alpha} in (0, 1].
   */
  public static NdArray ewma(NdArray x, double alpha) {
    return ewma(x, alpha, -1);
  }

  /** The same along an axis. */
  public static NdArray ewma(NdArray x, double alpha, int axis) {
    return Filters.movingAverage(x, alpha, axis);
  }
}
