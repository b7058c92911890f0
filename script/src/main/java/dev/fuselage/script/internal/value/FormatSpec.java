package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Python's format specification, such as {@code >10,.3f}, and the text it makes of a value. */
public final class FormatSpec {
  private static final Pattern GRAMMAR =
      Pattern.compile(
          "(?:(?<fill>.)?(?<align>[<>=^]))?(?<sign>[-+ ])?(?<alternate>#)?(?<zero>0)?"
              + "(?<width>\\d{1,6})?(?<grouping>[,_])?(?:\\.(?<precision>\\d{1,4}))?(?<type>[a-zA-Z%])?",
          Pattern.DOTALL);
  private static final int DEFAULT_PRECISION = 6;

  private final Matcher fields;
  private final String type;

  private FormatSpec(String spec) {
    fields = GRAMMAR.matcher(spec);
    if (!fields.matches()) {
      throw ErrorClass.VALUE.error("Invalid format specifier '" + spec + "'");
    }
    type = field("type", "");
  }

  /** Python's {@code format(value, spec)}. */
  public static String format(Object value, String spec) {
    Object plain = Numbers.unwrap(value);
    if (spec.isEmpty()) {
      return Values.str(plain);
    }
    if (plain instanceof Complex number) {
      return new FormatSpec(spec).ofComplex(number);
    }
    if (plain instanceof PyObject) {
      throw ErrorClass.TYPE.error(
          "unsupported format string passed to " + Values.typeName(value) + ".__format__");
    }
    FormatSpec parsed = new FormatSpec(spec);
    if (plain instanceof String text) {
      return parsed.ofString(text);
    }
    boolean asInt = Numbers.isInt(plain) && "dbxXo".contains(parsed.type);
    return asInt ? parsed.ofInt(Numbers.toBigInteger(plain)) : parsed.ofFloat(plain);
  }

  private String ofString(String text) {
    if (!"s".contains(type)) {
      throw unknownType(text);
    }
    int kept =
        Math.min(count("precision", Integer.MAX_VALUE), text.codePointCount(0, text.length()));
    return pad("", text.substring(0, text.offsetByCodePoints(0, kept)), "<");
  }

  private String ofInt(BigInteger value) {
    if (has("precision")) {
      throw ErrorClass.VALUE.error("Precision not allowed in integer format specifier");
    }
    String digits =
        switch (type) {
          case "b" -> value.abs().toString(2);
          case "o" -> value.abs().toString(8);
          case "x", "X" -> value.abs().toString(16);
          default -> Ints.decimal(value.abs());
        };
    boolean decimal = "d".contains(type);
    String prefix = has("alternate") && !decimal ? "0" + type : "";
    return signed(value.signum() < 0, prefix, grouped(digits, digits.length(), decimal ? 3 : 4));
  }

  private String ofFloat(Object number) {
    if (!"eEfFgG%".contains(type)) {
      throw unknownType(number);
    }
    double value = Numbers.toDouble(number) * (type.equals("%") ? 100 : 1);
    String text =
        Double.isFinite(value) ? digits(Math.abs(value)) : FloatText.repr(Math.abs(value));
    int whole = (int) text.chars().takeWhile(Character::isDigit).count();
    String suffix = type.equals("%") ? "%" : "";
    return signed(Double.compare(value, 0) < 0, "", grouped(text, whole, 3) + suffix);
  }

  private String ofComplex(Complex number) {
    if (type.isEmpty()) {
      throw PythonError.unsupported("a format specifier with no type for a complex number");
    }
    if (!"eEfFgG".contains(type)) {
      throw unknownType(number);
    }
    if (has("zero") || field("align", "").equals("=")) {
      throw ErrorClass.VALUE.error("a complex number cannot be padded after its sign");
    }
    String digits =
        field("alternate", "")
            + field("grouping", "")
            + "."
            + count("precision", DEFAULT_PRECISION)
            + type;
    String real = format(number.real(), field("sign", "") + digits);
    return pad("", real + format(number.imag(), "+" + digits) + "j", ">");
  }

  private String digits(double magnitude) {
    int precision = count("precision", DEFAULT_PRECISION);
    int significant = Math.max(precision, 1);
    return switch (type) {
      case "e", "E" -> FloatText.scientific(magnitude, precision);
      case "g", "G" -> FloatText.general(magnitude, significant, significant, !has("alternate"));
      case "" ->
          has("precision")
              ? FloatText.withPoint(
                  FloatText.general(magnitude, significant, significant - 1, true))
              : FloatText.repr(magnitude);
      default -> FloatText.fixed(magnitude, precision);
    };
  }

  private String grouped(String text, int wholeDigits, int groupSize) {
    StringBuilder result = new StringBuilder(text);
    for (int at = wholeDigits - groupSize; at > 0; at -= groupSize) {
      result.insert(at, field("grouping", ""));
    }
    return result.toString();
  }

  private String signed(boolean negative, String prefix, String digits) {
    String sign = negative ? "-" : field("sign", "").replace("-", "");
    boolean upper = !type.equals(type.toLowerCase(Locale.ROOT));
    return pad(
        sign + prefix, upper ? digits.toUpperCase(Locale.ROOT) : digits, has("zero") ? "=" : ">");
  }

  private String pad(String sign, String body, String defaultAlignment) {
    int room =
        Math.max(0, count("width", 0) - sign.length() - body.codePointCount(0, body.length()));
    String fill = field("fill", has("zero") ? "0" : " ");
    return switch (field("align", defaultAlignment)) {
      case "<" -> sign + body + fill.repeat(room);
      case "^" -> fill.repeat(room / 2) + sign + body + fill.repeat(room - room / 2);
      case "=" -> sign + fill.repeat(room) + body;
      default -> fill.repeat(room) + sign + body;
    };
  }

  private boolean has(String name) {
    return fields.group(name) != null;
  }

  private String field(String name, String absent) {
    return Objects.requireNonNullElse(fields.group(name), absent);
  }

  private int count(String name, int absent) {
    return has(name) ? Integer.parseInt(fields.group(name)) : absent;
  }

  private PythonError unknownType(Object value) {
    return ErrorClass.VALUE.error(
        "Unknown format code '" + type + "' for object of type '" + Values.typeName(value) + "'");
  }
}
