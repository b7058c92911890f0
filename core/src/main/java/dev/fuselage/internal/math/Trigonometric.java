package dev.fuselage.internal.math;

import static dev.fuselage.internal.math.Floats.*;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/** Sine, cosine and tangent, from the sine and cosine of a {@link ReducedAngle}. */
final class Trigonometric {
  private Trigonometric() {}

  static Value define(MathFunction function, Value x) {
    ReducedAngle angle = ReducedAngle.ofModerate(x.abs());
    // The remainder of infinity is NaN, which keeps it in the fast lane.
    Value huge = x.abs().sub(angle.remainder()).gt(ReducedAngle.moderateLimit(x));
    return x.builder().rarely(huge, evaluate(function, x, angle), forHuge(function, x.type()), x);
  }

  private static Routine forHuge(MathFunction function, ScalarType type) {
    FunctionBuilder builder = new FunctionBuilder();
    Value x = builder.parameter(type);
    Value result =
        type == ScalarType.F32
            ? function.apply(x.to(ScalarType.F64)).to(type)
            : evaluate(function, x, ReducedAngle.ofHuge(x.abs()));
    return new Routine("huge_".concat(function.routineName(type)), builder.build(List.of(result)));
  }

  private static Value evaluate(MathFunction function, Value x, ReducedAngle angle) {
    Value r = angle.remainder();
    Value square = r.mul(r);
    Value sin = Coefficients.SIN.at(square).fma(r.mul(square), r);
    Value cos = Coefficients.COS.at(square).fma(square, x.like(1));
    Value quadrant = angle.quadrant();
    Value even = quadrant.and(1).eq(0);
    int top = x.type().bitSize() - 1;
    return switch (function) {
      case SIN -> flipSign(even.select(sin, cos), quadrant.shiftLeft(top - 1).xor(x.bits()));
      case COS -> flipSign(even.select(cos, sin), quadrant.add(1).shiftLeft(top - 1));
      default ->
          flipSign(
              even.select(sin, cos).div(even.select(cos, sin)),
              quadrant.shiftLeft(top).xor(x.bits()));
    };
  }
}
