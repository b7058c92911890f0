package dev.fuselage.internal.ops.spectral;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.fourier.Lengths;

/** Where the frequencies lie in a transform's result, and which lengths are quick. */
public final class Frequencies {
  private Frequencies() {}

  public static NdArray all(long length, double spacing) {
    double step = step(length, spacing);
    NdArray counts = Nd.arange(length);
    return Nd.where(counts.less(length - length / 2), counts, counts.sub(length)).mul(step);
  }

  public static NdArray nonNegative(long length, double spacing) {
    double step = step(length, spacing);
    return Nd.arange(length / 2 + 1).mul(step);
  }

  /** Rolls each axis by half its extent, forwards for a direction of 1 and backwards for -1. */
  public static NdArray shift(NdArray array, int[] axes, int direction) {
    NdArray shifted = axes.length == 0 ? array.copy() : array;
    for (int axis : axes) {
      long extent = array.shape(Axes.resolve(axis, array.ndim()));
      shifted = Nd.roll(shifted, direction * (extent / 2), axis);
    }
    return shifted;
  }

  public static long nextFastLength(long target, int largestFactor) {
    if (target < 0 || target > Lengths.LONGEST) {
      throw new IllegalArgumentException("the target length must be from 0 to 2^56, not " + target);
    }
    if (largestFactor < 2 || largestFactor > Lengths.LARGEST_PRIME) {
      throw new IllegalArgumentException(
          "the largest factor must be from 2 to "
              + Lengths.LARGEST_PRIME
              + ", not "
              + largestFactor);
    }
    return target == 0 ? 0 : Lengths.nextSmooth(target, largestFactor);
  }

  static void requirePoints(long length) {
    if (length < 1) {
      throw new IllegalArgumentException(
          "invalid number of FFT data points (" + length + "): there must be at least one");
    }
  }

  private static double step(long length, double spacing) {
    requirePoints(length);
    if (spacing == 0) {
      throw new IllegalArgumentException("the spacing of the points cannot be 0");
    }
    return 1 / ((double) length * spacing);
  }
}
