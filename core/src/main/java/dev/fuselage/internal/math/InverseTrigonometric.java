package dev.fuselage.internal.math;

import static dev.fuselage.internal.math.Coefficients.HALF_PI;
import static dev.fuselage.internal.math.Floats.*;

import dev.fuselage.internal.scalar.Value;

/**
 * Inverse trigonometric functions, each as some right angles plus an odd polynomial. Above 1/2, the
 * arcsine uses {@code asin(x) = pi/2 - 2 asin(sqrt((1 - x) / 2))}.
 */
final class InverseTrigonometric {
  private InverseTrigonometric() {}

  static Value asin(Value x) {
    Value outer = x.abs().gt(0.5);
    Value square = reducedSquare(x);
    Value head = outer.select(square.sqrt().mul(-2), x.abs());
    return flipSign(angle(choose(outer, x, 1, 0), head, square, Coefficients.ASIN), x);
  }

  static Value acos(Value x) {
    Value outer = x.abs().gt(0.5);
    Value square = reducedSquare(x);
    Value head = outer.select(flipSign(square.sqrt().mul(2), x), x.neg());
    return angle(
        outer.select(choose(x.lt(0), x, 2, 0), x.like(1)), head, square, Coefficients.ASIN);
  }

  static Value atan2(Value y, Value x) {
    Value steep = y.abs().gt(x.abs());
    Value ratio = steep.select(x.abs(), y.abs()).div(steep.select(y.abs(), x.abs()));
    // Taking the diagonal apart makes it exact, and settles 0/0 and infinity/infinity.
    Value diagonal = y.abs().eq(x.abs());
    Value tangent = diagonal.select(x.like(0), ratio);
    Value fromAxis = steep.select(x.like(1), choose(diagonal.and(x.ne(0)), x, 0.5, 0));
    Value left = x.bits().lt(0);
    Value rightAngles = left.select(x.like(2).sub(fromAxis), fromAxis);
    Value head = steep.xor(left).select(tangent.neg(), tangent);
    return flipSign(angle(rightAngles, head, tangent.mul(tangent), Coefficients.ATAN), y);
  }

  private static Value reducedSquare(Value x) {
    return x.abs().gt(0.5).select(x.abs().fma(x.like(-0.5), x.like(0.5)), x.mul(x));
  }

  /** {@code rightAngles * pi/2 + head * (1 + square * P(square))}. */
  private static Value angle(Value rightAngles, Value head, Value square, Polynomial polynomial) {
    Value tail = polynomial.at(square).fma(head.mul(square), rightAngles.mul(HALF_PI.low(head)));
    return rightAngles.fma(HALF_PI.high(head), head.add(tail));
  }
}
