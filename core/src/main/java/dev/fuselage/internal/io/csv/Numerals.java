package dev.fuselage.internal.io.csv;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers that are written with one decimal mark and one set of marks for thousands. */
final class Numerals {
  /** Spaces and apostrophes can never be taken for a decimal mark. */
  private static final String SURE_GROUPING = " \u00A0\u2009\u202F'\u2019";

  static final Numerals POINT = new Numerals('.', "," + SURE_GROUPING);
  static final Numerals COMMA = new Numerals(',', "." + SURE_GROUPING);

  private static final Set<String> MISSING =
      Set.of("", "na", "n/a", "#n/a", "<na>", "nan", "null", "none");
  private static final int LONGEST_MISSING =
      MISSING.stream().mapToInt(String::length).max().orElseThrow();
  private static final Pattern NON_FINITE = Pattern.compile("(?i)[-+]?(inf|infinity|nan)");
  private static final Pattern WHOLE = Pattern.compile("[-+]?\\d++(?:\\.0*+)?");
  private static final int EXACT_DIGITS = 15;
  private static final double[] EXACT_POWERS = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private final char decimal;
  private final Pattern grouped;
  private final Pattern groupMark;

  private Numerals(char decimal, String groupMarks) {
    this.decimal = decimal;
    String mark = "[" + Pattern.quote(groupMarks) + "]";
    this.groupMark = Pattern.compile(mark);
    this.grouped =
        Pattern.compile(
            "[-+]?[1-9]\\d{0,2}(%s)\\d{3}(?:\\1\\d{3}){0,99}(?:%s\\d*)?"
                .formatted(mark, Pattern.quote(String.valueOf(decimal))));
  }

  /** Takes only the marks that the settings name, and those that are sure. */
  static Numerals of(TextSettings settings) {
    Character thousands = settings.thousands;
    if (thousands != null && thousands == settings.decimalMark()) {
      throw new IllegalArgumentException("decimal and thousands are both '" + thousands + "'");
    }
    return new Numerals(
        settings.decimalMark(), SURE_GROUPING + (thousands == null ? "" : thousands.toString()));
  }

  static boolean isMissing(String cell, List<String> alsoMissing) {
    return (cell.length() <= LONGEST_MISSING && MISSING.contains(cell.toLowerCase(Locale.ROOT)))
        || alsoMissing.contains(cell);
  }

  /** Whether the cell is a number with either decimal mark. */
  static boolean isNumber(String cell) {
    return POINT.plain(cell) != null || COMMA.plain(cell) != null;
  }

  /** Whether the cell is a number with at most a decimal point, which no writer needs to quote. */
  static boolean isBareNumber(String cell) {
    return POINT.isUngrouped(cell) || cell.equals("inf") || cell.equals("-inf");
  }

  /** The number in Java's spelling, or null if the cell is not one. */
  @Nullable String plain(String cell) {
    String text = cell.replace('\u2212', '-'); // the typographic minus
    if (isUngrouped(text)) {
      return text.replace(decimal, '.');
    }
    // Most cells are tried with both marks, and these two tests spare them the patterns.
    int start = afterSign(text, 0);
    int mark = afterDigits(text, start);
    if (afterDigits(text, mark + 1) == mark + 4 && grouped.matcher(text).matches()) {
      return groupMark.matcher(text).replaceAll("").replace(decimal, '.');
    }
    if (mark == start && NON_FINITE.matcher(text).matches()) {
      boolean isNan = text.toLowerCase(Locale.ROOT).endsWith("nan");
      return isNan ? "NaN" : text.startsWith("-") ? "-Infinity" : "Infinity";
    }
    return null;
  }

  /** Whether a {@link #plain} number has only a sign and digits. */
  static boolean isInteger(String plain) {
    return afterDigits(plain, afterSign(plain, 0)) == plain.length();
  }

  /** Whether a {@link #plain} number is an integer, with at most a point and zeros after it. */
  static boolean isWhole(String plain) {
    return WHOLE.matcher(plain).matches();
  }

  /** The double nearest to a {@link #plain} number. */
  static double toDouble(String plain) {
    // Few digits and their power of ten are both exact doubles, so one division rounds correctly.
    long digits = 0;
    int count = 0;
    int point = plain.length() - 1;
    for (int at = afterSign(plain, 0); at < plain.length(); at++) {
      char c = plain.charAt(at);
      if (c == '.') {
        point = at;
      } else if (isDigit(c) && ++count <= EXACT_DIGITS) {
        digits = digits * 10 + (c - '0');
      } else {
        return Double.parseDouble(plain);
      }
    }
    double magnitude = digits / EXACT_POWERS[plain.length() - 1 - point];
    return plain.charAt(0) == '-' ? -magnitude : magnitude;
  }

  private boolean isUngrouped(String text) {
    int start = afterSign(text, 0);
    int at = afterDigits(text, start);
    boolean hasMark = at < text.length() && text.charAt(at) == decimal;
    at = hasMark ? afterDigits(text, at + 1) : at;
    if (at - start == (hasMark ? 1 : 0)) {
      return false;
    }
    if (at < text.length() && (text.charAt(at) == 'e' || text.charAt(at) == 'E')) {
      int exponent = afterSign(text, at + 1);
      return exponent < text.length() && afterDigits(text, exponent) == text.length();
    }
    return at == text.length();
  }

  private static int afterSign(String text, int at) {
    return at < text.length() && (text.charAt(at) == '-' || text.charAt(at) == '+') ? at + 1 : at;
  }

  private static int afterDigits(String text, int start) {
    int at = start;
    while (at < text.length() && isDigit(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
