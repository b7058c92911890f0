package dev.fuselage.internal.random;

import static dev.fuselage.internal.scalar.ScalarType.F64;
import static dev.fuselage.internal.scalar.ScalarType.U64;

import dev.fuselage.internal.scalar.Value;
import java.util.Arrays;

/** Small arithmetic on float64 values that several samplers share. */
final class Numerals {
  /** Its last place is 1, so a sum with it holds a small whole number in its low bits. */
  private static final double ROUNDER = 0x1.8p52;

  /** For the ratios that {@link #log} meets, the next term is under 2^-55. */
  private static final int ATANH_TERMS = 10;

  static final double LOG_2 = 0.6931471805599453;

  private Numerals() {}

  /** With coefficients from the constant term up. Even and odd terms run side by side. */
  static Value polynomial(double[] coefficients, Value x) {
    return everyOther(coefficients, 1, x.mul(x)).fma(x, everyOther(coefficients, 0, x.mul(x)));
  }

  private static Value everyOther(double[] coefficients, int first, Value square) {
    Value term = square.like(coefficients[first]);
    return first + 2 < coefficients.length
        ? everyOther(coefficients, first + 2, square).fma(square, term)
        : term;
  }

  /**
   * The logarithm of a positive number that is neither subnormal nor infinite, to a few ULP. Unlike
   * the general one, it is short enough to share a stage with what comes before and after it.
   */
  static Value log(Value x) {
    // x is 2^exponent * significand, with the significand between the roots of 1/2 and of 2.
    long start = F64.bitsOf(Math.sqrt(0.5));
    Value shifted = x.bitcast(U64).add(F64.bitsOf(1) - start);
    Value exponent =
        shifted
            .shiftRight(52)
            .or(F64.bitsOf(ROUNDER))
            .bitcast(F64)
            .sub(ROUNDER + Double.MAX_EXPONENT);
    Value significand = shifted.and((1L << 52) - 1).add(start).bitcast(F64);
    Value ratio = significand.sub(1).div(significand.add(1));
    double[] twiceAtanh = new double[ATANH_TERMS];
    Arrays.setAll(twiceAtanh, i -> 2.0 / (2 * i + 1));
    return polynomial(twiceAtanh, ratio.mul(ratio)).fma(ratio, exponent.mul(LOG_2));
  }

  static Value reciprocal(Value x) {
    return x.like(1).div(x);
  }

  /** A whole number near to one under 2^51 in size, in fewer steps than {@link Value#rint}. */
  static Value nearest(Value x) {
    return x.detached().add(ROUNDER).sub(ROUNDER);
  }

  /** A whole number under 2^51 in size as an I64, by a bit cast, as AVX2 cannot convert it. */
  static Value toLong(Value whole) {
    return whole.add(ROUNDER).bits().sub(F64.bitsOf(ROUNDER));
  }
}
