package dev.fuselage.internal.io.table;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * ISO 8601's dates and times, as programs write them: with a T or a space, and with any of its
 * offsets. A DateTimeFormatter takes several times as long as the rest of reading a cell.
 */
public final class IsoTimes {
  private static final int NANO_DIGITS = 9;

  private final String text;
  private int at;
  private boolean fits = true;

  private IsoTimes(String text) {
    this.text = text;
  }

  /**
   * The time, or null if it is spelled otherwise.
   *
   * @throws DateTimeException if it has that spelling, but there is no such time
   */
  static @Nullable Moment parse(String text) {
    return new IsoTimes(text).moment();
  }

  public static boolean isTime(String text) {
    try {
      return parse(text) != null;
    } catch (DateTimeException noSuchTime) {
      return false;
    }
  }

  /** With seconds, and with as many digits after them as the unit has. */
  public static String format(Moment time, ChronoUnit unit) {
    if (time.type() == TimeType.DATE) {
      return time.toDate().toString();
    }
    StringBuilder text = new StringBuilder().append(time.toDate());
    int second = Math.floorMod(time.second(), (int) Moment.SECONDS_PER_DAY);
    appendTwoDigits(text.append('T'), second / 3600);
    appendTwoDigits(text.append(':'), second / 60 % 60);
    appendTwoDigits(text.append(':'), second % 60);
    int digits =
        switch (unit) {
          case MILLIS -> 3;
          case MICROS -> 6;
          case NANOS -> NANO_DIGITS;
          default -> 0;
        };
    if (digits > 0) {
      // The leading 1 keeps the zeros after it.
      text.append('.').append(Integer.toString(1_000_000_000 + time.nano()), 1, 1 + digits);
    }
    return text.append(time.type() == TimeType.INSTANT ? "Z" : "").toString();
  }

  private static void appendTwoDigits(StringBuilder text, int value) {
    text.append((char) ('0' + value / 10)).append((char) ('0' + value % 10));
  }

  private @Nullable Moment moment() {
    int year = take('-') ? -number(4, 9) : number(4, take('+') ? 9 : 4);
    int month = twoDigitsAfter('-');
    int day = twoDigitsAfter('-');
    if (!fits) {
      return null;
    }
    long midnight = LocalDate.of(year, month, day).toEpochDay() * Moment.SECONDS_PER_DAY;
    if (at == text.length()) {
      return new Moment(TimeType.DATE, midnight, 0);
    }
    fits = take('T') || take(' ') || take('t');
    int hour = number(2, 2);
    int minute = twoDigitsAfter(':');
    boolean hasSeconds = take(':');
    int second = hasSeconds ? number(2, 2) : 0;
    int nano = hasSeconds && (take('.') || take(',')) ? fraction() : 0;
    boolean isLocal = at == text.length();
    int offset = isLocal ? 0 : offset();
    // ZonedDateTime names its zone after the offset, which alone gives the instant.
    if (!fits || (at < text.length() && !(take('[') && text.endsWith("]")))) {
      return null;
    }
    long clock = midnight + LocalTime.of(hour, minute, second).toSecondOfDay();
    return new Moment(isLocal ? TimeType.DATE_TIME : TimeType.INSTANT, clock - offset, nano);
  }

  private int fraction() {
    int start = at;
    int nano = number(1, NANO_DIGITS);
    for (int digits = at - start; digits < NANO_DIGITS; digits++) {
      nano *= 10;
    }
    while (isDigit()) {
      if (text.charAt(at++) != '0') {
        throw new DateTimeException("it is finer than a nanosecond");
      }
    }
    return nano;
  }

  private int offset() {
    take(' ');
    if (take('Z') || take('z') || (take('U') && expect('T') && expect('C'))) {
      return 0;
    }
    int sign = take('-') ? -1 : 1;
    fits &= sign < 0 || take('+');
    int hours = number(2, 2);
    int minutes = take(':') || isDigit() ? number(2, 2) : 0;
    int seconds = take(':') ? number(2, 2) : 0;
    return fits
        ? sign * ZoneOffset.ofHoursMinutesSeconds(hours, minutes, seconds).getTotalSeconds()
        : 0;
  }

  private int twoDigitsAfter(char mark) {
    expect(mark);
    return number(2, 2);
  }

  private int number(int fewestDigits, int mostDigits) {
    int start = at;
    int value = 0;
    while (at - start < mostDigits && isDigit()) {
      value = value * 10 + (text.charAt(at++) - '0');
    }
    fits &= at - start >= fewestDigits;
    return value;
  }

  private boolean isDigit() {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  private boolean expect(char mark) {
    fits &= take(mark);
    return fits;
  }

  private boolean take(char mark) {
    boolean isNext = at < text.length() && text.charAt(at) == mark;
    at += isNext ? 1 : 0;
    return isNext;
  }
}
