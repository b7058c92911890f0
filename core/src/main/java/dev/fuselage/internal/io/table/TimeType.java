package dev.fuselage.internal.io.table;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.Temporal;
import java.util.Arrays;

/** What a time says: a day, a reading of some clock, or a moment that is the same everywhere. */
public enum TimeType {
  DATE(LocalDate.class),
  DATE_TIME(LocalDateTime.class),
  INSTANT(Instant.class);

  private final Class<? extends Temporal> javaType;

  TimeType(Class<? extends Temporal> javaType) {
    this.javaType = javaType;
  }

  public static TimeType of(Class<?> javaType) {
    return Arrays.stream(values())
        .filter(type -> type.javaType == javaType)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "times are LocalDate, LocalDateTime or Instant, not " + javaType.getName()));
  }

  public Class<? extends Temporal> javaType() {
    return javaType;
  }
}
