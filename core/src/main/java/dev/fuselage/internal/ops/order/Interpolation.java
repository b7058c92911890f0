package dev.fuselage.internal.ops.order;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Side;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.ComplexParts;
import dev.fuselage.internal.ops.index.Gathers;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Linear interpolation between points, in float64. */
public final class Interpolation {
  private final NdArray x;
  private final NdArray xp;

  /** The position of the first point beyond each {@code x}. */
  private final NdArray next;

  private Interpolation(NdArray x, NdArray xp) {
    this.x = x;
    this.xp = xp;
    this.next = Searching.places(xp, x, Side.RIGHT);
  }

  /** A null value beyond an end stands for that end's. */
  public static NdArray of(
      Object at, NdArray xs, NdArray ys, @Nullable Double left, @Nullable Double right) {
    Searching.requireVector(xs, "xp");
    if (xs.size() == 0 || !Arrays.equals(xs.shape(), ys.shape())) {
      throw new IllegalArgumentException(
          "xp and fp must have one length, above 0, not the shapes "
              + Shapes.format(xs.shape())
              + " and "
              + Shapes.format(ys.shape()));
    }
    Interpolation points =
        new Interpolation(Arguments.float64(at, "x"), Arguments.float64(xs, "xp"));
    NdArray fp = Casts.to(ys, DType.FLOAT64.promote(ys.dtype()));
    return fp.dtype().isComplex()
        ? ComplexParts.join(
            fp.dtype(),
            points.values(fp.real(), left, right, Double.NaN),
            points.values(fp.imag(), imaginaryPart(left), imaginaryPart(right), 0))
        : points.values(fp, left, right, Double.NaN);
  }

  private NdArray values(NdArray fp, @Nullable Double left, @Nullable Double right, double atNaN) {
    NdArray x0 = Gathers.clamped(xp, next.sub(1));
    NdArray x1 = Gathers.clamped(xp, next);
    NdArray y0 = Gathers.clamped(fp, next.sub(1));
    NdArray y1 = Gathers.clamped(fp, next);
    NdArray slope = y1.sub(y0).div(x1.sub(x0));
    // Beside an infinity, the line is NaN from one end, but may have a value from the other.
    NdArray forward = slope.mul(x.sub(x0)).add(y0);
    NdArray backward = slope.mul(x.sub(x1)).add(y1);
    NdArray isLevel = backward.isnan().logicalAnd(y0.equal(y1));
    NdArray line = Nd.where(forward.isnan(), Nd.where(isLevel, y0, backward), forward);
    NdArray inside = Nd.where(x.equal(x0), y0, line);
    NdArray defined = xp.size() == 1 ? y0 : Nd.where(x.isnan(), atNaN, inside);
    NdArray limited = Nd.where(x.greater(xp.get(-1)), right == null ? y0 : right, defined);
    return Nd.where(x.less(xp.get(0)), left == null ? y0 : left, limited);
  }

  private static @Nullable Double imaginaryPart(@Nullable Double real) {
    return real == null ? null : Double.valueOf(0);
  }
}
