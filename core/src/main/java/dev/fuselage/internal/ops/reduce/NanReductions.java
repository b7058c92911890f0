package dev.fuselage.internal.ops.reduce;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.type.DType;

/** The reductions that leave NaN out. */
public final class NanReductions {
  private NanReductions() {}

  /** The array with {@code filler} in place of each NaN. */
  public static NdArray replacing(NdArray array, int filler) {
    return mayHoldNaN(array) ? Nd.where(array.isnan(), filler, array) : array;
  }

  /** NaN where there is nothing else. */
  public static NdArray mean(NdArray array, Axes axes) {
    if (!mayHoldNaN(array)) {
      return array.mean(axes);
    }
    return Moments.divide(total(replacing(array, 0), axes), count(array, axes), array.dtype());
  }

  /** NaN where no more than {@code ddof} elements are left. */
  public static NdArray variance(NdArray array, Axes axes, double ddof) {
    if (!mayHoldNaN(array)) {
      return array.var(axes, ddof);
    }
    NdArray squares =
        Nd.where(array.isnan(), 0, Moments.squaredDistance(array, mean(array, axes.keepDims())));
    NdArray freedom = count(array, axes).sub(ddof);
    return Nd.where(
        freedom.greater(0),
        Moments.divide(total(squares, axes), freedom, squares.dtype()),
        Double.NaN);
  }

  static boolean mayHoldNaN(NdArray array) {
    return array.dtype().isFloat() || array.dtype().kind() == DType.Kind.COMPLEX;
  }

  private static NdArray total(NdArray array, Axes axes) {
    return Reductions.widened(array).sum(axes);
  }

  private static NdArray count(NdArray array, Axes axes) {
    return array.isnan().logicalNot().sum(axes);
  }
}
