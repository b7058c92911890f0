package dev.fuselage.io;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.io.table.Moment;
import dev.fuselage.internal.io.table.RowList;
import dev.fuselage.internal.io.table.TimeType;
import dev.fuselage.internal.io.table.Times;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column of dates or times, as numbers and as {@code java.time} values. It never changes, and
 * what would round, overflow or guess a zone throws an {@link IllegalArgumentException}.
 *
 * <p>Times with an offset are instants: they are counted in UTC, and the offset is not kept. Dates,
 * and times without an offset, are in no zone, and are counted on their own clock.
 *
 * {@snippet :
 * TimeColumn days = TimeColumn.of(Arrays.asList(LocalDate.of(1970, 1, 3), null));
 * assert days.unit() == ChronoUnit.DAYS && days.counts().at(0).getLong() == 2;
 * assert days.gaps().format().equals("[False  True]");
 * assert days.dates().get(0).getDayOfMonth() == 3;
 * }
 */
public final class TimeColumn {
  private final Times times;

  TimeColumn(Times times) {
    this.times = times;
  }

  /**
   * A copy of the values, where null is a gap, in the coarsest unit that rounds none. They are
   * {@code LocalDate} and {@code LocalDateTime}, or else {@code Instant}, {@code OffsetDateTime}
   * and {@code ZonedDateTime}. A column with no value holds dates.
   */
  public static TimeColumn of(List<? extends @Nullable Temporal> values) {
    Object[] rows = values.toArray();
    return new TimeColumn(
        Times.of(rows.length, row -> rows[row] instanceof Temporal time ? Moment.of(time) : null));
  }

  /**
   * A copy of counts since the start of 1970, where {@link Long#MIN_VALUE} is a gap.
   *
   * @param counts a 1-d array of integers
   * @param unit {@code DAYS}, {@code SECONDS}, {@code MILLIS}, {@code MICROS} or {@code NANOS}
   * @param type {@code LocalDate}, for counts that come to whole days, {@code LocalDateTime} or
   *     {@code Instant}
   */
  public static TimeColumn ofCounts(
      NdArray counts, ChronoUnit unit, Class<? extends Temporal> type) {
    return new TimeColumn(
        Times.ofCounts(TimeType.of(type), unit, ColumnValues.integers("counts", counts)));
  }

  /** What it holds: {@code LocalDate}, {@code LocalDateTime} or {@code Instant}. */
  public Class<? extends Temporal> type() {
    return times.type().javaType();
  }

  /**
   * The unit of {@link #counts()}: {@code DAYS} for dates. For times it is that of their source, or
   * the coarsest of {@code SECONDS}, {@code MILLIS}, {@code MICROS} and {@code NANOS} that rounds
   * none.
   */
  public ChronoUnit unit() {
    return times.unit();
  }

  /**
   * The count of {@link #unit}s since the start of 1970, in a new int64 array. These are the bits
   * of NumPy's {@code datetime64}, so a gap is {@link Long#MIN_VALUE}. Nanoseconds reach only from
   * 1677 to 2262.
   */
  public NdArray counts() {
    return counts(unit());
  }

  /** The same in another unit, as is needed to compare two columns. */
  public NdArray counts(ChronoUnit unit) {
    return Nd.wrap(times.counts(unit)).copy();
  }

  /** Which rows have no value, in a new bool array. */
  public NdArray gaps() {
    boolean[] gaps = new boolean[times.size()];
    for (int row = 0; row < gaps.length; row++) {
      gaps[row] = times.isGap(row);
    }
    return Nd.array(gaps);
  }

  /** Each row's date, or null for a gap. Times must have no offset, and all be at midnight. */
  public List<@Nullable LocalDate> dates() {
    requireLocal();
    times.requireWholeDays();
    return listOf(times, Moment::toDate);
  }

  /** Each row's time, or null for a gap. They must have no offset; a date gives its midnight. */
  public List<@Nullable LocalDateTime> dateTimes() {
    requireLocal();
    return listOf(times, Moment::toDateTime);
  }

  /** Each row's instant, or null for a gap. Times without an offset need {@link #inZone} first. */
  public List<@Nullable Instant> instants() {
    if (times.type() != TimeType.INSTANT && hasValues()) {
      throw new IllegalArgumentException(
          "times without an offset are no instants; say whose clock they are on, with"
              + " inZone(ZoneOffset.UTC) or another zone");
    }
    return listOf(times, Moment::toInstant);
  }

  /**
   * The instants at which the clocks of a zone showed these times. A date gives the start of its
   * day, and instants stay as they are. A time that those clocks skip or repeat is refused.
   */
  public TimeColumn inZone(ZoneId zone) {
    return times.type() == TimeType.INSTANT
        ? this
        : new TimeColumn(Times.of(times.size(), row -> instantAt(row, zone)));
  }

  Times times() {
    return times;
  }

  @Override
  public String toString() {
    return "TimeColumn(%d rows of %s, in %s)"
        .formatted(times.size(), type().getSimpleName(), unit().name());
  }

  private @Nullable Moment instantAt(int row, ZoneId zone) {
    try {
      return times.get(row) instanceof Moment time ? time.in(zone) : null;
    } catch (DateTimeException noOneInstant) {
      throw new IllegalArgumentException(
          "row " + row + " is no one instant: " + noOneInstant.getMessage(), noOneInstant);
    }
  }

  private void requireLocal() {
    if (times.type() == TimeType.INSTANT && hasValues()) {
      throw new IllegalArgumentException(
          "these times have an offset, so their date and hour depend on the zone; use instants()");
    }
  }

  private boolean hasValues() {
    return IntStream.range(0, times.size()).anyMatch(row -> !times.isGap(row));
  }

  private static <T> List<@Nullable T> listOf(Times times, Function<Moment, T> value) {
    return new RowList<@Nullable T>(
        times.size(), row -> times.get(row) instanceof Moment time ? value.apply(time) : null);
  }
}
