package dev.fuselage.internal.io.table;

import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;

/** The directives of Python's {@code strptime}, as parts of a formatter. */
final class Strptime {
  private static final int FIRST_SHORT_YEAR = 1969;

  private Strptime() {}

  static void append(String pattern, DateTimeFormatterBuilder to) {
    for (int at = 0; at < pattern.length(); at++) {
      if (pattern.charAt(at) != '%' || at + 1 == pattern.length()) {
        to.appendLiteral(pattern.charAt(at));
      } else {
        // Only marks around a number show where it ends, so without them it has all its digits.
        boolean isPacked = pattern.startsWith("%", at - 2) || pattern.startsWith("%", at + 2);
        appendDirective(pattern.charAt(++at), isPacked, to);
      }
    }
  }

  private static void appendDirective(char letter, boolean isPacked, DateTimeFormatterBuilder to) {
    switch (letter) {
      case 'Y' -> to.appendValue(ChronoField.YEAR, 4);
      case 'y' -> to.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR);
      case 'm' -> appendNumber(ChronoField.MONTH_OF_YEAR, 2, isPacked, to);
      case 'd' -> appendNumber(ChronoField.DAY_OF_MONTH, 2, isPacked, to);
      case 'j' -> appendNumber(ChronoField.DAY_OF_YEAR, 3, isPacked, to);
      case 'H' -> appendNumber(ChronoField.HOUR_OF_DAY, 2, isPacked, to);
      case 'I' -> appendNumber(ChronoField.CLOCK_HOUR_OF_AMPM, 2, isPacked, to);
      case 'M' -> appendNumber(ChronoField.MINUTE_OF_HOUR, 2, isPacked, to);
      case 'S' -> appendNumber(ChronoField.SECOND_OF_MINUTE, 2, isPacked, to);
      case 'f' -> to.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false);
      case 'b' -> to.appendPattern("MMM");
      case 'B' -> to.appendPattern("MMMM");
      case 'a' -> to.appendPattern("EEE");
      case 'A' -> to.appendPattern("EEEE");
      case 'p' -> to.appendPattern("a");
      case 'z' -> to.parseLenient().appendOffset("+HH", "Z").parseStrict();
      case 'Z' -> to.appendZoneId();
      case 'F' -> append("%Y-%m-%d", to);
      case 'T' -> append("%H:%M:%S", to);
      case '%' -> to.appendLiteral('%');
      default -> throw new IllegalArgumentException("%" + letter + " is not supported");
    }
  }

  private static void appendNumber(
      ChronoField field, int digits, boolean isPacked, DateTimeFormatterBuilder to) {
    to.appendValue(field, isPacked ? digits : 1, digits, SignStyle.NOT_NEGATIVE);
  }
}
