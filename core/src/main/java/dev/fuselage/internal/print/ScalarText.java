package dev.fuselage.internal.print;

import dev.fuselage.internal.scalar.ScalarType;
import java.math.BigDecimal;

/** One value as NumPy's {@code str} gives it: floats with the fewest digits that read back. */
public final class ScalarText {
  /** Smaller magnitudes are written with an exponent. */
  static final double SMALLEST_POSITIONAL = 1e-4;

  private ScalarText() {}

  /** The text of canonical {@code bits}. */
  public static String str(ScalarType type, long bits) {
    if (type == ScalarType.BOOL) {
      return bits == 0 ? "False" : "True";
    }
    if (!type.isFloat()) {
      return type.describe(bits);
    }
    double value = type.toDouble(bits);
    if (!Double.isFinite(value)) {
      return nonFinite(value);
    }
    double magnitude = Math.abs(value);
    BigDecimal digits = Digits.shortest(type, magnitude);
    if (magnitude != 0 && (magnitude < SMALLEST_POSITIONAL || magnitude >= positionalEnd(type))) {
      return Digits.sign(value) + Digits.scientific(digits, 0, 2).replace(".e", "e");
    }
    return Digits.sign(value) + digits.toPlainString() + (digits.scale() > 0 ? "" : ".0");
  }

  static String complex(ScalarType type, long real, long imaginary) {
    String end = part(type, imaginary) + "j";
    return real == 0 ? end : "(" + part(type, real) + (end.startsWith("-") ? "" : "+") + end + ")";
  }

  private static String part(ScalarType type, long bits) {
    String text = str(type, bits);
    return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
  }

  static String nonFinite(double value) {
    return Double.isNaN(value) ? "nan" : Digits.sign(value) + "inf";
  }

  /** The magnitude from which an exponent is used. */
  static double positionalEnd(ScalarType type) {
    return switch (type) {
      case F16 -> 1e3;
      case F32 -> 1e6;
      default -> 1e16;
    };
  }
}
