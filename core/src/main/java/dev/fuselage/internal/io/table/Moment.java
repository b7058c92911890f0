package dev.fuselage.internal.io.table;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.List;

/** One time, counted from the start of 1970 on its own clock, which for an instant is UTC's. */
public record Moment(TimeType type, long second, int nano) {
  static final long SECONDS_PER_DAY = 86_400;

  public static Moment of(Temporal time) {
    return switch (time) {
      case LocalDate date -> new Moment(TimeType.DATE, date.toEpochDay() * SECONDS_PER_DAY, 0);
      case LocalDateTime local ->
          new Moment(
              TimeType.DATE_TIME,
              local.toEpochSecond(ZoneOffset.UTC),
              local.get(ChronoField.NANO_OF_SECOND));
      case Instant instant ->
          new Moment(TimeType.INSTANT, instant.getEpochSecond(), instant.getNano());
      case OffsetDateTime offset -> of(offset.toInstant());
      case ZonedDateTime zoned -> of(zoned.toInstant());
      default ->
          throw new IllegalArgumentException(
              "a column of times takes LocalDate, LocalDateTime, Instant, OffsetDateTime or"
                  + " ZonedDateTime, not "
                  + time.getClass().getName());
    };
  }

  /**
   * The instant at which the clocks of {@code zone} showed this. A day starts at its first instant.
   *
   * @throws DateTimeException if they skipped this time, or showed it twice
   */
  public Moment in(ZoneId zone) {
    if (type != TimeType.DATE_TIME) {
      return type == TimeType.DATE ? of(toDate().atStartOfDay(zone)) : this;
    }
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(toDateTime());
    if (offsets.size() != 1) {
      throw new DateTimeException(
          "the clocks of %s %s %s"
              .formatted(zone, offsets.isEmpty() ? "skip" : "repeat", toDateTime()));
    }
    return new Moment(TimeType.INSTANT, second - offsets.getFirst().getTotalSeconds(), nano);
  }

  public boolean isMidnight() {
    return nano == 0 && second % SECONDS_PER_DAY == 0;
  }

  public LocalDate toDate() {
    return LocalDate.ofEpochDay(Math.floorDiv(second, SECONDS_PER_DAY));
  }

  public LocalDateTime toDateTime() {
    return LocalDateTime.ofEpochSecond(second, nano, ZoneOffset.UTC);
  }

  public Instant toInstant() {
    return Instant.ofEpochSecond(second, nano);
  }

  /** In ISO's spelling. */
  @Override
  public String toString() {
    return switch (type) {
      case DATE -> toDate().toString();
      case DATE_TIME -> toDateTime().toString();
      case INSTANT -> toInstant().toString();
    };
  }
}
