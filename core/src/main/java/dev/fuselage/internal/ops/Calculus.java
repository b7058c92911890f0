package dev.fuselage.internal.ops;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;

/** Derivatives and integrals of sampled functions. */
public final class Calculus {
  private Calculus() {}

  /** The spacing is a number or a vector of coordinates. The ends are exact up to their order. */
  public static NdArray gradient(NdArray samples, Object spacing, int axis, int edgeOrder) {
    DType dtype = Nd.resultType(samples, 0.0);
    NdArray y = Nd.moveaxis(Casts.to(samples, dtype), axis, 0);
    if (edgeOrder < 1 || edgeOrder > 2) {
      throw new IllegalArgumentException("the order at the edges is 1 or 2, not " + edgeOrder);
    }
    if (y.shape(0) <= edgeOrder) {
      throw new IllegalArgumentException(
          "a gradient needs at least %d samples along its axis, not %d"
              .formatted(edgeOrder + 1, y.shape(0)));
    }
    NdArray slopes =
        spacing instanceof Number even && edgeOrder == 1
            ? evenSlopes(y, even.doubleValue())
            : slopes(y, steps(spacing, y), edgeOrder);
    return Nd.moveaxis(slopes, 0, axis).astype(dtype);
  }

  private static NdArray evenSlopes(NdArray y, double spacing) {
    return Nd.concatenate(
        y.slice("1:2").sub(y.slice(":1")).div(spacing),
        y.slice("2:").sub(y.slice(":-2")).div(2 * spacing),
        y.slice("-1:").sub(y.slice("-2:-1")).div(spacing));
  }

  /** The slopes of the parabolas through each three samples, by divided differences. */
  private static NdArray slopes(NdArray y, NdArray steps, int edgeOrder) {
    NdArray chords = y.slice("1:").sub(y.slice(":-1")).div(steps);
    NdArray bends =
        chords.slice("1:").sub(chords.slice(":-1")).div(steps.slice("1:").add(steps.slice(":-1")));
    NdArray first = chords.slice(":1");
    NdArray last = chords.slice("-1:");
    return Nd.concatenate(
        edgeOrder == 1 ? first : first.sub(bends.slice(":1").mul(steps.slice(":1"))),
        chords.slice(":-1").add(bends.mul(steps.slice(":-1"))),
        edgeOrder == 1 ? last : last.add(bends.slice("-1:").mul(steps.slice("-1:"))));
  }

  private static NdArray steps(Object spacing, NdArray y) {
    NdArray x = Arguments.float64(spacing, "the spacing");
    if (x.ndim() > 1 || (x.ndim() == 1 && x.size() != y.shape(0))) {
      throw new IllegalArgumentException(
          "coordinates of shape %s do not suit an axis of %d samples"
              .formatted(Shapes.format(x.shape()), y.shape(0)));
    }
    NdArray steps = x.ndim() == 0 ? x.broadcastTo(y.shape(0) - 1) : Nd.diff(x);
    return AxisMoves.withTrailingAxes(steps, y.ndim() - 1);
  }

  /** The widths are a number, or an array that broadcasts with the axis moved last. */
  public static NdArray trapezoid(NdArray samples, Object widths, int axis) {
    NdArray y = Nd.moveaxis(samples, axis, -1);
    return y.slice("..., 1:").add(y.slice("..., :-1")).mul(widths).div(2.0).sum(-1);
  }
}
