package dev.fuselage.internal.io.table;

import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Times of one type. They are kept in two parts, as no one unit spans all that java.time has. */
public final class Times {
  /** NumPy's NaT. */
  public static final long GAP = Long.MIN_VALUE;

  private static final int NANOS_PER_SECOND = 1_000_000_000;
  private static final List<ChronoUnit> UNITS =
      List.of(
          ChronoUnit.DAYS,
          ChronoUnit.SECONDS,
          ChronoUnit.MILLIS,
          ChronoUnit.MICROS,
          ChronoUnit.NANOS);

  private final TimeType type;
  private final ChronoUnit unit;
  private final long[] seconds;

  /** Null if all are 0. */
  private final int @Nullable [] nanos;

  private Times(TimeType type, ChronoUnit unit, long[] seconds, int @Nullable [] nanos) {
    this.type = type;
    this.unit = unit;
    this.seconds = seconds;
    this.nanos = nanos;
  }

  /**
   * In the coarsest unit that rounds none. Dates among times of day stand for midnight.
   *
   * @throws IllegalArgumentException if some are instants and some are not
   */
  public static Times of(int size, IntFunction<@Nullable Moment> rows) {
    long[] seconds = new long[size];
    int[] nanos = null;
    TimeType type = null;
    for (int row = 0; row < size; row++) {
      Moment time = rows.apply(row);
      seconds[row] = time == null ? GAP : time.second();
      if (time != null) {
        type = common(type, time, row);
        if (time.nano() != 0) {
          nanos = nanos == null ? new int[size] : nanos;
          nanos[row] = time.nano();
        }
      }
    }
    return type == null || type == TimeType.DATE
        ? new Times(TimeType.DATE, ChronoUnit.DAYS, seconds, null)
        : new Times(type, unitOf(nanos), seconds, nanos);
  }

  /** Takes over the counts. Those of dates must come to whole days. */
  public static Times ofCounts(TimeType type, ChronoUnit unit, long[] counts) {
    long perSecond = perSecond(unit);
    int[] nanos = perSecond > 1 ? new int[counts.length] : null;
    for (int row = 0; row < counts.length; row++) {
      long count = counts[row];
      if (count != GAP && nanos != null) {
        counts[row] = Math.floorDiv(count, perSecond);
        nanos[row] = (int) (Math.floorMod(count, perSecond) * (NANOS_PER_SECOND / perSecond));
      } else if (count != GAP && unit == ChronoUnit.DAYS) {
        if (Math.abs(count) > Long.MAX_VALUE / Moment.SECONDS_PER_DAY) {
          throw new IllegalArgumentException(count + " days, in row " + row + ", is no date");
        }
        counts[row] = count * Moment.SECONDS_PER_DAY;
      }
    }
    if (type != TimeType.DATE) {
      return new Times(type, unit, counts, nanos);
    }
    new Times(TimeType.DATE_TIME, unit, counts, nanos).requireWholeDays();
    return new Times(type, ChronoUnit.DAYS, counts, null);
  }

  public TimeType type() {
    return type;
  }

  public ChronoUnit unit() {
    return unit;
  }

  public int size() {
    return seconds.length;
  }

  public boolean isGap(int row) {
    return seconds[row] == GAP;
  }

  public @Nullable Moment get(int row) {
    return isGap(row) ? null : new Moment(type, seconds[row], nano(row));
  }

  /** The times at these rows, where {@link Texts#GAP} gives a gap. */
  Times take(int[] rows) {
    long[] taken = new long[rows.length];
    Arrays.setAll(taken, i -> rows[i] == Texts.GAP ? GAP : seconds[rows[i]]);
    if (nanos == null) {
      return new Times(type, unit, taken, null);
    }
    int[] fractions = new int[rows.length];
    Arrays.setAll(fractions, i -> rows[i] == Texts.GAP ? 0 : nano(rows[i]));
    return new Times(type, unit, taken, fractions);
  }

  /** New counts, which are exact or refused. */
  public long[] counts(ChronoUnit wanted) {
    long perSecond = perSecond(wanted);
    long[] counts = new long[size()];
    if (wanted == ChronoUnit.DAYS) {
      requireWholeDays();
      Arrays.setAll(counts, row -> isGap(row) ? GAP : seconds[row] / Moment.SECONDS_PER_DAY);
    } else {
      Arrays.setAll(counts, row -> isGap(row) ? GAP : count(row, perSecond, wanted));
    }
    return counts;
  }

  public void requireWholeDays() {
    for (int row = 0; row < size(); row++) {
      if (!isGap(row) && (nano(row) != 0 || seconds[row] % Moment.SECONDS_PER_DAY != 0)) {
        throw refusal(row, "is not a whole day");
      }
    }
  }

  private long count(int row, long perSecond, ChronoUnit wanted) {
    int step = (int) (NANOS_PER_SECOND / perSecond);
    int nano = nano(row);
    if (nano != 0 && nano % step != 0) {
      throw refusal(row, "would be rounded in " + wanted.name());
    }
    long second = seconds[row];
    long count = second * perSecond + (nano == 0 ? 0 : nano / step);
    // The product alone may overflow where the sum does not, so the sum is what is checked.
    if (count == GAP || Math.floorDiv(count, perSecond) != second) {
      throw refusal(row, "is beyond what int64 counts in " + wanted.name());
    }
    return count;
  }

  private int nano(int row) {
    return nanos == null ? 0 : nanos[row];
  }

  private IllegalArgumentException refusal(int row, String problem) {
    return new IllegalArgumentException("%s, in row %d, %s".formatted(get(row), row, problem));
  }

  private static TimeType common(@Nullable TimeType soFar, Moment time, int row) {
    if (soFar == null || soFar == time.type()) {
      return time.type();
    }
    if (soFar == TimeType.INSTANT || time.type() == TimeType.INSTANT) {
      throw new IllegalArgumentException(
          "times with an offset and without one cannot share a column, as %s in row %d would"
              .formatted(time, row));
    }
    return TimeType.DATE_TIME;
  }

  private static ChronoUnit unitOf(int @Nullable [] nanos) {
    if (nanos == null) {
      return ChronoUnit.SECONDS;
    }
    if (Arrays.stream(nanos).allMatch(nano -> nano % 1_000_000 == 0)) {
      return ChronoUnit.MILLIS;
    }
    boolean areMicros = Arrays.stream(nanos).allMatch(nano -> nano % 1000 == 0);
    return areMicros ? ChronoUnit.MICROS : ChronoUnit.NANOS;
  }

  /** 0 for days. */
  private static long perSecond(ChronoUnit unit) {
    if (!UNITS.contains(unit)) {
      throw new IllegalArgumentException(
          "times are counted in DAYS, SECONDS, MILLIS, MICROS or NANOS, not " + unit.name());
    }
    return NANOS_PER_SECOND / unit.getDuration().toNanos();
  }
}
