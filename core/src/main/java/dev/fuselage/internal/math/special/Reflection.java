package dev.fuselage.internal.math.special;

import dev.fuselage.internal.scalar.Value;

/** The trigonometry of the reflection formulas, whose period of 1 is taken out exactly. */
final class Reflection {
  private Reflection() {}

  /** {@code |sin(pi x)| / pi}. */
  static Value sine(Value x) {
    return ofRemainder(x.sub(x.rint()).abs());
  }

  /** {@code pi cot(pi x)}. */
  static Value cotangent(Value x) {
    Value r = x.sub(x.rint());
    return ofRemainder(x.like(0.5).sub(r.abs())).mul(Math.PI).div(ofRemainder(r));
  }

  private static Value ofRemainder(Value r) {
    Value square = r.mul(r);
    return SpecialCoefficients.SIN_PI.at(square).mul(square).fma(r, r);
  }
}
