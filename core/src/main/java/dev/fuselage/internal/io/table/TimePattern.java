package dev.fuselage.internal.io.table;

import dev.fuselage.internal.io.Excerpts;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A stated spelling of times: a pattern of DateTimeFormatter, or with a % one of strptime. */
public final class TimePattern {
  /** English names, with Britain's weeks, which are ISO's. */
  private static final Locale NAMES = Locale.forLanguageTag("en-u-rg-gbzzzz");

  private final String pattern;
  private final DateTimeFormatter formatter;

  public TimePattern(String pattern) {
    this.pattern = pattern;
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    try {
      if (pattern.contains("%")) {
        Strptime.append(pattern, builder);
      } else {
        builder.appendPattern(withPlainYears(pattern));
      }
    } catch (IllegalArgumentException bad) {
      throw new IllegalArgumentException(
          this + " is not a pattern of dates, such as 'dd/MM/yyyy': " + bad.getMessage(), bad);
    }
    this.formatter = builder.toFormatter(NAMES).withResolverStyle(ResolverStyle.STRICT);
  }

  /**
   * The time, or null if it is spelled otherwise.
   *
   * @throws DateTimeException if it has this spelling, but that gives no one time
   */
  @Nullable Moment parse(String text) {
    TemporalAccessor fields;
    try {
      fields = formatter.parse(text);
    } catch (DateTimeParseException unfit) {
      if (unfit.getCause() instanceof DateTimeException noSuchTime) {
        throw noSuchTime;
      }
      return null;
    }
    LocalDate date = dateOf(fields);
    LocalTime time = fields.query(TemporalQueries.localTime());
    if (time == null && hasPartOfTime(fields)) {
      throw new DateTimeException(
          "the pattern gives only part of a time (hh needs a for AM or PM, and HH does not)");
    }
    Moment local = Moment.of(time == null ? date : date.atTime(time));
    ZoneOffset offset = fields.query(TemporalQueries.offset());
    ZoneId zone = offset != null ? offset : fields.query(TemporalQueries.zoneId());
    if (offset == null && zone != null && !isNamedInFull(zone, text)) {
      throw new DateTimeException(
          "a zone's short name, such as IST or EST, gives no one offset; put it in the pattern as"
              + " quoted text, and say which zone it is with inZone");
    }
    return zone == null ? local : local.in(zone);
  }

  @Override
  public String toString() {
    return Excerpts.quote(pattern);
  }

  /** The formatter takes the first zone with a short name, and passes over its summer time. */
  private static boolean isNamedInFull(ZoneId zone, String text) {
    String written = text.toUpperCase(Locale.ROOT);
    String id = zone.getId().toUpperCase(Locale.ROOT).replaceFirst("^ETC/", "");
    return written.contains(id) && (id.contains("/") || zone.getRules().isFixedOffset());
  }

  /** A month with no day stands for its first, as in NumPy. */
  private static LocalDate dateOf(TemporalAccessor fields) {
    LocalDate date = fields.query(TemporalQueries.localDate());
    if (date == null
        && fields.isSupported(ChronoField.YEAR)
        && fields.isSupported(ChronoField.MONTH_OF_YEAR)
        && !fields.isSupported(ChronoField.DAY_OF_WEEK)) {
      return LocalDate.of(fields.get(ChronoField.YEAR), fields.get(ChronoField.MONTH_OF_YEAR), 1);
    }
    if (date == null) {
      throw new DateTimeException(
          "the pattern gives no whole date (yyyy is the year, MM the month and dd the day)");
    }
    return date;
  }

  private static boolean hasPartOfTime(TemporalAccessor fields) {
    return Arrays.stream(ChronoField.values())
        .anyMatch(field -> field.isTimeBased() && fields.isSupported(field));
  }

  /**
   * Strictly, y is a year of some era, and no date follows from it without one. And a single y
   * would take 24 for the year 0024.
   */
  private static String withPlainYears(String pattern) {
    String[] parts = pattern.split("'", -1);
    for (int unquoted = 0; unquoted < parts.length; unquoted += 2) {
      if (parts[unquoted].contains("G")) {
        return pattern;
      }
      parts[unquoted] = parts[unquoted].replaceAll("(?<!y)y(?!y)", "yyyy").replace('y', 'u');
    }
    return String.join("'", parts);
  }
}
