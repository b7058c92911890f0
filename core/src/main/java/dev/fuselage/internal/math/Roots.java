package dev.fuselage.internal.math;

import static dev.fuselage.internal.math.Floats.*;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;

/** The cube root, and the root of a sum of squares. */
final class Roots {
  private static final double CBRT_2 = StrictMath.cbrt(2);

  private Roots() {}

  /** Refines a polynomial's guess by Newton's method, on a residual precise enough for cubes. */
  static Value cbrt(Value x) {
    Decomposed parts = Decomposed.of(x.abs());
    Value offset = x.like(rounder(x) + bias(x));
    Value rounded = parts.exponent().fma(x.like(1.0 / 3), offset);
    Value leftOver = rounded.sub(offset).fma(x.like(-3), parts.exponent());
    Value cube = parts.significand().mul(powerOfTwo(leftOver.add(offset)));
    Value factor = leftOver.eq(0).select(x.like(1), choose(leftOver.lt(0), x, 1 / CBRT_2, CBRT_2));

    Value root = Coefficients.CBRT.at(parts.fraction()).mul(factor);
    Value step = x.like(-1.0 / 3).div(root.mul(root));
    if (x.type() == ScalarType.F64) {
      root = root.mul(root).fma(root, cube.neg()).fma(step, root);
    }
    Value residual = productError(root, root).fma(root, root.mul(root).fma(root, cube.neg()));
    Value magnitude = residual.fma(step, root).mul(powerOfTwo(rounded));
    return x.ne(0).and(x.abs().lt(INFINITY)).select(flipSign(magnitude, x), x);
  }

  /** Scales by a power of two where the squares would overflow or underflow. */
  static Value hypot(Value x, Value y) {
    Value ordered = x.abs().gt(y.abs());
    Value larger = ordered.select(x.abs(), y.abs());
    Value smaller = ordered.select(y.abs(), x.abs());
    double limit = byType(x, 0x1p50, 0x1p500);
    double rescue = byType(x, 0x1p90, 0x1p600);
    Value huge = larger.gt(limit);
    Value tiny = larger.lt(1 / limit);
    Value scale = huge.select(x.like(1 / rescue), choose(tiny, x, rescue, 1));
    Value unscale = huge.select(x.like(rescue), choose(tiny, x, 1 / rescue, 1));
    Value a = larger.mul(scale);
    Value b = smaller.mul(scale);
    Value infinite = x.abs().eq(INFINITY).or(y.abs().eq(INFINITY));
    return infinite.select(x.like(INFINITY), a.fma(a, b.mul(b)).sqrt().mul(unscale));
  }
}
