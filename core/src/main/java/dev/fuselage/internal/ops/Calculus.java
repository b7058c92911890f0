package dev.fuselage.internal.ops;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;

/** Derivatives and integrals of sampled functions. */
public final class Calculus {
  private Calculus() {}

  public static NdArray gradient(NdArray samples, double spacing, int axis) {
    NdArray y = Nd.moveaxis(samples.astype(Nd.resultType(samples, 0.0)), axis, 0);
    if (y.shape(0) < 2) {
      throw new IllegalArgumentException(
          "a gradient needs at least 2 samples along its axis, not " + y.shape(0));
    }
    NdArray slopes =
        Nd.concatenate(
            y.slice("1:2").sub(y.slice(":1")).div(spacing),
            y.slice("2:").sub(y.slice(":-2")).div(2 * spacing),
            y.slice("-1:").sub(y.slice("-2:-1")).div(spacing));
    return Nd.moveaxis(slopes, 0, axis).copy();
  }

  /** The widths are a number, or an array that broadcasts with the axis moved last. */
  public static NdArray trapezoid(NdArray samples, Object widths, int axis) {
    NdArray y = Nd.moveaxis(samples, axis, -1);
    return y.slice("..., 1:").add(y.slice("..., :-1")).mul(widths).div(2.0).sum(-1);
  }
}
