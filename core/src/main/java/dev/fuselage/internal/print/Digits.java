package dev.fuselage.internal.print;

import dev.fuselage.internal.scalar.ScalarType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The decimal digits of a finite float's magnitude, and the two ways to lay them out. */
final class Digits {
  private Digits() {}

  /** The fewest digits that read back as the same value of {@code type}; the closest of those. */
  static BigDecimal shortest(ScalarType type, double magnitude) {
    if (type == ScalarType.F16) {
      return search(type, magnitude);
    }
    String text =
        type == ScalarType.F32 ? Float.toString((float) magnitude) : Double.toString(magnitude);
    BigDecimal digits = new BigDecimal(text).stripTrailingZeros();
    // Java prints two digits where one would do, if two come closer: 4.9E-324 for 5e-324.
    return digits.precision() == 2 ? search(type, magnitude) : digits;
  }

  /** The exact value, rounded to {@code count} significant digits. */
  static BigDecimal significant(double magnitude, int count) {
    return new BigDecimal(magnitude).round(new MathContext(count, RoundingMode.HALF_EVEN));
  }

  /** The exact value, rounded to {@code count} digits after the point. */
  static BigDecimal fractional(double magnitude, int count) {
    return new BigDecimal(magnitude).setScale(count, RoundingMode.HALF_EVEN);
  }

  /** The power of ten of the first digit. */
  static int exponent(BigDecimal digits) {
    return digits.signum() == 0 ? 0 : digits.precision() - digits.scale() - 1;
  }

  /** For example {@code 1.50e+03}, with zeros added to reach either count. */
  static String scientific(BigDecimal digits, int fractionDigits, int exponentDigits) {
    String all = digits.unscaledValue().toString();
    int exponent = exponent(digits);
    String power = Integer.toString(Math.abs(exponent));
    return all.charAt(0)
        + "."
        + all.substring(1)
        + "0".repeat(Math.max(0, fractionDigits - all.length() + 1))
        + (exponent < 0 ? "e-" : "e+")
        + "0".repeat(Math.max(0, exponentDigits - power.length()))
        + power;
  }

  /** A minus for every negative value, zero included. */
  static String sign(double value) {
    return Double.doubleToRawLongBits(value) < 0 ? "-" : "";
  }

  private static BigDecimal search(ScalarType type, double magnitude) {
    BigDecimal exact = new BigDecimal(magnitude);
    for (int count = 1; ; count++) {
      // At a power of two the gap above is wider, so a farther candidate there may still do.
      for (RoundingMode mode : new RoundingMode[] {RoundingMode.HALF_EVEN, RoundingMode.UP}) {
        BigDecimal candidate = exact.round(new MathContext(count, mode));
        if (type.bitsOf(candidate.doubleValue()) == type.bitsOf(magnitude)) {
          return candidate.stripTrailingZeros();
        }
      }
    }
  }
}
