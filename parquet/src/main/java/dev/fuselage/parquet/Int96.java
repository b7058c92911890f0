package dev.fuselage.parquet;

import dev.fuselage.Nd;
import dev.fuselage.internal.columnar.Cells;
import dev.fuselage.internal.columnar.Damage;
import dev.fuselage.io.TimeColumn;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;

/** The timestamps of Impala and Spark: a nanosecond of the day in two ints, then a Julian day. */
final class Int96 {
  private static final long EPOCH_DAY = LocalDate.EPOCH.getLong(JulianFields.JULIAN_DAY);

  private Int96() {}

  /** In microseconds where that rounds none, as a count of nanoseconds ends in the year 2262. */
  static TimeColumn toTimes(Cells triples) {
    int[] words = Nd.where(triples.mask(), triples.values(), 0).toIntArray();
    boolean[] valid = triples.mask().all(1).toBooleanArray();
    boolean needsNanos = false;
    for (int row = 0; row < valid.length; row++) {
      needsNanos |= nanoOfDay(words, row) % 1000 != 0;
    }
    ChronoUnit unit = needsNanos ? ChronoUnit.NANOS : ChronoUnit.MICROS;
    long step = unit.getDuration().toNanos();
    long perDay = ChronoUnit.DAYS.getDuration().toNanos() / step;
    long[] counts = new long[valid.length];
    for (int row = 0; row < valid.length; row++) {
      long day = valid[row] ? words[3 * row + 2] - EPOCH_DAY : 0;
      counts[row] = day * perDay + nanoOfDay(words, row) / step;
      if (Math.floorDiv(counts[row], perDay) != day) {
        throw new Damage(
            "the INT96 timestamp in row %d is beyond a count of %s".formatted(row, unit));
      }
    }
    return new Cells(Nd.wrap(counts), Nd.wrap(valid)).toTimes(unit, Instant.class);
  }

  private static long nanoOfDay(int[] words, int row) {
    return (long) words[3 * row + 1] << Integer.SIZE | Integer.toUnsignedLong(words[3 * row]);
  }
}
