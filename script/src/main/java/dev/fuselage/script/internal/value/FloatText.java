package dev.fuselage.script.internal.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Writes floats as Python does. Every method rounds the exact binary value, half to even. */
public final class FloatText {
  private static final int REPR_POSITIONAL_DIGITS = 16;
  private static final int SMALLEST_POSITIONAL_EXPONENT = -4;

  private FloatText() {}

  /** The shortest text that reads back as {@code value}. */
  public static String repr(double value) {
    if (Double.isNaN(value)) {
      return "nan";
    }
    String sign = Double.compare(value, 0) < 0 ? "-" : "";
    if (Double.isInfinite(value)) {
      return sign + "inf";
    }
    BigDecimal digits = shortest(Math.abs(value));
    return sign + withPoint(layOut(digits, digits.precision(), REPR_POSITIONAL_DIGITS, true));
  }

  /** Format type {@code f}. */
  static String fixed(double magnitude, int decimals) {
    return new BigDecimal(magnitude).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
  }

  /** Format type {@code e}. */
  static String scientific(double magnitude, int decimals) {
    return exponential(rounded(magnitude, decimals + 1), decimals + 1);
  }

  /** Format type {@code g}: positional while the exponent is under {@code exponentLimit}. */
  static String general(double magnitude, int digits, int exponentLimit, boolean trimZeros) {
    return layOut(rounded(magnitude, digits), digits, exponentLimit, trimZeros);
  }

  /** Keeps a whole number looking like a float. */
  static String withPoint(String text) {
    return text.contains(".") || text.contains("e") ? text : text + ".0";
  }

  private static String layOut(BigDecimal value, int digits, int exponentLimit, boolean trimZeros) {
    int shown = trimZeros ? value.stripTrailingZeros().precision() : digits;
    int exponent = exponentOf(value);
    return exponent < SMALLEST_POSITIONAL_EXPONENT || exponent >= exponentLimit
        ? exponential(value, shown)
        : value.setScale(shown - 1 - exponent, RoundingMode.UNNECESSARY).toPlainString();
  }

  private static String exponential(BigDecimal value, int digits) {
    int exponent = exponentOf(value);
    BigDecimal mantissa =
        value.movePointLeft(exponent).setScale(digits - 1, RoundingMode.UNNECESSARY);
    return mantissa.toPlainString() + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  private static int exponentOf(BigDecimal value) {
    return value.signum() == 0 ? 0 : value.precision() - value.scale() - 1;
  }

  private static BigDecimal rounded(double magnitude, int digits) {
    return new BigDecimal(magnitude).round(new MathContext(digits, RoundingMode.HALF_EVEN));
  }

  /** Java's shortest form has at least two digits (4.9E-324), where Python's may have one. */
  private static BigDecimal shortest(double magnitude) {
    BigDecimal oneDigit = rounded(magnitude, 1);
    return oneDigit.doubleValue() == magnitude
        ? oneDigit
        : BigDecimal.valueOf(magnitude).stripTrailingZeros();
  }
}
