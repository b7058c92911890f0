package dev.fuselage.internal.ops.product;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.ops.linalg.Decompositions;
import dev.fuselage.internal.ufunc.Elementwise;
import dev.fuselage.type.DType;

/** The norms of vectors and matrices. */
public final class Norms {
  private Norms() {}

  public static NdArray euclidean(NdArray array, Axes axes) {
    return Elementwise.apply("squared_magnitude", inexact(array)).sum(axes).sqrt();
  }

  public static NdArray of(NdArray array, double order, Axes axes) {
    int[] along = axes.resolve(array.ndim());
    if (along.length != 1 && along.length != 2) {
      throw new IllegalArgumentException(
          "a norm with an order takes one axis or two, not " + along.length);
    }
    return along.length == 2
        ? ofMatrices(inexact(array), order, along, axes)
        : ofVectors(array, order, axes);
  }

  /** Takes the elements along all the axes as one vector. */
  public static NdArray ofVectors(NdArray array, double order, Axes axes) {
    NdArray magnitudes = inexact(array).abs();
    if (Double.isInfinite(order)) {
      return order > 0 ? largest(magnitudes, axes) : magnitudes.min(axes);
    }
    if (order == 0) {
      return magnitudes.notEqual(0).sum(axes, magnitudes.dtype());
    }
    return order == 2 ? euclidean(array, axes) : magnitudes.pow(order).sum(axes).pow(1 / order);
  }

  private static NdArray ofMatrices(NdArray array, double order, int[] along, Axes axes) {
    if (Math.abs(order) == 2) {
      NdArray values = Decompositions.singularValues(Nd.moveaxis(array, along, new int[] {-2, -1}));
      NdArray extreme = order > 0 ? largest(values, Axes.of(-1)) : values.min(-1);
      return axes.keepsDims() ? Nd.expandDims(extreme, along) : extreme;
    }
    if (Math.abs(order) != 1 && !Double.isInfinite(order)) {
      throw new IllegalArgumentException("matrices have no norm of order " + order);
    }
    NdArray sums = array.abs().sum(Axes.of(along[Double.isInfinite(order) ? 1 : 0]).keepDims());
    return order > 0 ? largest(sums, axes) : sums.min(axes);
  }

  /** The largest of no magnitudes is 0. */
  private static NdArray largest(NdArray magnitudes, Axes axes) {
    return magnitudes.size() == 0 ? magnitudes.sum(axes) : magnitudes.max(axes);
  }

  private static NdArray inexact(NdArray array) {
    return array.dtype().isFloat() || array.dtype().isComplex()
        ? array
        : array.astype(DType.FLOAT64);
  }
}
