package dev.fuselage.internal.complex;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;

/** Tests and limits for the float32 or float64 parts of a complex number. */
final class Parts {
  static final double INFINITY = Double.POSITIVE_INFINITY;

  private Parts() {}

  static Value isInfinite(Value x) {
    return x.abs().eq(INFINITY);
  }

  static Value isFinite(Value x) {
    return x.abs().lt(INFINITY);
  }

  /** Under this, a sum of two magnitudes is finite. */
  static double huge(Value x) {
    return isSingle(x) ? 0x1p125 : 0x1p1021;
  }

  /** Over this, a number keeps all its digits when it is halved or meets a smaller one. */
  static double tiny(Value x) {
    return isSingle(x) ? 0x1p-100 : 0x1p-960;
  }

  /** Over this, adding 1 changes nothing. */
  static double dwarfsOne(Value x) {
    return isSingle(x) ? 0x1p25 : 0x1p54;
  }

  /** Under this, the exponential is finite. */
  static double largestExponent(Value x) {
    return isSingle(x) ? 88 : 709;
  }

  private static boolean isSingle(Value x) {
    return x.type() == ScalarType.F32;
  }
}
