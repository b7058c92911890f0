package dev.fuselage.internal.ops.product;

import dev.fuselage.internal.ops.product.Overlap.Slide;
import dev.fuselage.type.DType;

/**
 * Compares the two methods, in nanoseconds as measured on two cores with AVX2. They are constants,
 * and a batch counts as one item, so that bits depend neither on the machine nor on the batch.
 */
final class ConvolutionCosts {
  /** A product of doubles, along one axis. */
  private static final double TERM = 0.045;

  /** A product of integers, or one in a window of several axes, neither of which is one FMA. */
  private static final double SLOW_TERM = 0.12;

  private static final double COMPLEX_TERM = 0.27;

  /** One point of a real transform, for each doubling of its length. */
  private static final double POINT = 0.45;

  /** What the transforms take however short they are. */
  private static final double FIXED = 30_000;

  private ConvolutionCosts() {}

  /** Whether the transforms should be quicker than direct sums. */
  static boolean favour(FourierConvolution transforms, Overlap overlap) {
    DType dtype = overlap.signal().dtype();
    boolean hasOneAxis = overlap.slides().size() == 1;
    double direct =
        dtype.isComplex() ? COMPLEX_TERM : dtype.isFloat() && hasOneAxis ? TERM : SLOW_TERM;
    if (dtype == DType.FLOAT32 || dtype == DType.COMPLEX64) {
      direct /= 2; // twice as many fit a vector
    }
    for (Slide slide : overlap.slides()) {
      direct *= (double) slide.count() * (double) slide.width();
    }
    double point = POINT * (dtype.isComplex() ? 2 : 1) * (hasOneAxis ? 1 : 2);
    return FIXED + point * transforms.work() < direct;
  }
}
