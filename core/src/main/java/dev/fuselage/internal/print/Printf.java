package dev.fuselage.internal.print;

import dev.fuselage.internal.scalar.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One conversion of Python's {@code %} operator, with the text around it. {@link String#format}
 * will not do: it rounds the shortest digits rather than the value, and spells {@code %g}
 * otherwise.
 *
 * @param precision -1 if none is given
 */
public record Printf(
    String before, String flags, int width, int precision, char conversion, String after) {
  private static final int DEFAULT_PRECISION = 6;
  private static final Pattern CONVERSION =
      Pattern.compile("%(?:%|([-+ 0]*+)(\\d{0,3})(?:\\.(\\d{0,3}))?[hlL]?([diuxXoeEfFgGs]))?");

  /** The conversions of {@code format}, in order; there is at least one. */
  public static List<Printf> parse(String format) {
    List<Printf> parts = new ArrayList<>();
    StringBuilder literal = new StringBuilder();
    Matcher found = CONVERSION.matcher(format);
    while (found.find()) {
      if (found.group().equals("%")) {
        throw new IllegalArgumentException(
            "unsupported conversion at index " + found.start() + " of the format '" + format + "'");
      }
      found.appendReplacement(literal, found.group(4) == null ? "%" : "");
      if (found.group(4) != null) {
        int width = Integer.parseInt("0" + found.group(2));
        int precision = found.group(3) == null ? -1 : Integer.parseInt("0" + found.group(3));
        char conversion = found.group(4).charAt(0);
        parts.add(new Printf(literal.toString(), found.group(1), width, precision, conversion, ""));
        literal.setLength(0);
      }
    }
    if (parts.isEmpty()) {
      throw new IllegalArgumentException("the format '" + format + "' has no % conversion");
    }
    Printf last = parts.removeLast();
    String after = found.appendTail(literal).toString();
    parts.add(
        new Printf(last.before, last.flags, last.width, last.precision, last.conversion, after));
    return parts;
  }

  /** The text for canonical {@code bits}, with {@code decimal} as its decimal mark. */
  public String format(ScalarType type, long bits, char decimal) {
    String number =
        switch (Character.toLowerCase(conversion)) {
          case 's' -> string(type, bits);
          case 'e', 'f', 'g' -> real(type.toDouble(bits));
          case 'x' -> integer(type, bits, 16);
          case 'o' -> integer(type, bits, 8);
          default -> integer(type, bits, 10);
        };
    number = Character.isUpperCase(conversion) ? number.toUpperCase(Locale.ROOT) : number;
    return before + padded(number.replace('.', decimal)) + after;
  }

  private String string(ScalarType type, long bits) {
    String text = ScalarText.str(type, bits);
    return precision < 0 ? text : text.substring(0, Math.min(precision, text.length()));
  }

  private String integer(ScalarType type, long bits, int radix) {
    BigInteger value;
    if (!type.isFloat()) {
      value =
          type == ScalarType.U64 ? new BigInteger(type.describe(bits)) : BigInteger.valueOf(bits);
    } else if (Double.isFinite(type.toDouble(bits))) {
      value = new BigDecimal(type.toDouble(bits)).toBigInteger();
    } else {
      throw new IllegalArgumentException(
          "cannot write " + ScalarText.str(type, bits) + " with the integer format %" + conversion);
    }
    String digits = value.abs().toString(radix);
    return (value.signum() < 0 ? "-" : "")
        + "0".repeat(Math.max(0, precision - digits.length()))
        + digits;
  }

  private String real(double value) {
    if (!Double.isFinite(value)) {
      return ScalarText.nonFinite(value);
    }
    double magnitude = Math.abs(value);
    int count = precision < 0 ? DEFAULT_PRECISION : precision;
    return Digits.sign(value)
        + switch (Character.toLowerCase(conversion)) {
          case 'f' -> Digits.fractional(magnitude, count).toPlainString();
          case 'e' -> scientific(Digits.significant(magnitude, count + 1), count);
          default -> general(magnitude, Math.max(count, 1));
        };
  }

  private static String general(double magnitude, int count) {
    BigDecimal digits = Digits.significant(magnitude, count).stripTrailingZeros();
    int exponent = Digits.exponent(digits);
    return exponent < -4 || exponent >= count ? scientific(digits, 0) : digits.toPlainString();
  }

  private static String scientific(BigDecimal digits, int fractionDigits) {
    return Digits.scientific(digits, fractionDigits, 2).replace(".e", "e");
  }

  private String padded(String number) {
    boolean isNumber = conversion != 's';
    boolean negative = number.startsWith("-");
    String plus = flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
    String signed = isNumber && !negative ? plus + number : number;
    int spare = Math.max(0, width - signed.length());
    if (flags.contains("-")) {
      return signed + " ".repeat(spare);
    }
    if (isNumber && flags.contains("0")) {
      int signLength = negative ? 1 : plus.length();
      return signed.substring(0, signLength) + "0".repeat(spare) + signed.substring(signLength);
    }
    return " ".repeat(spare) + signed;
  }
}
