package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.function.Function1;
import dev.fuselage.function.Ordering;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("property")
@ExtendWith(Compiled.class)
class TimeElementsTest {
  private static final LocalDate LEAP_DAY = LocalDate.of(2000, 2, 29);

  private final Random random = new Random(2);
  private final List<Event> list =
      Stream.concat(
              Stream.of(
                  new Event(LocalDate.MIN, Instant.MAX, LocalDateTime.MIN),
                  new Event(LocalDate.MAX, Instant.MIN, LocalDateTime.MAX)),
              Stream.generate(this::event).limit(60))
          .toList();
  private final Vec<Event> events = Vec.copyOf(Event.class, list);

  record Event(LocalDate day, Instant at, LocalDateTime local) {}

  record Parts(int year, int month, Month name, int day, DayOfWeek weekday, int number) {
    static Parts of(LocalDate date) {
      return new Parts(
          date.getYear(),
          date.getMonthValue(),
          date.getMonth(),
          date.getDayOfMonth(),
          date.getDayOfWeek(),
          date.getDayOfWeek().getValue());
    }
  }

  @Test
  void everyValueSurvives() {
    assertThat(events.toList()).isEqualTo(list);
    assertThat(events.map(e -> e).get(1)).isEqualTo(list.get(1));
    assertThat(Vec.of(LEAP_DAY).toNdArray().toLong()).isEqualTo(LEAP_DAY.toEpochDay());
  }

  @Test
  void theCalendarIsJavasAroundEveryKindOfLeapYear() {
    List<LocalDate> dates =
        Stream.of(-400, -1, 0, 1900, 1969, 2000, 2023, 2024, 2100)
            .map(year -> LocalDate.of(year, 1, 1))
            .flatMap(start -> start.datesUntil(start.plusYears(1)))
            .toList();
    assertThat(Vec.copyOf(LocalDate.class, dates).map(Parts::of).toList())
        .isEqualTo(dates.stream().map(Parts::of).toList());
    agree(e -> Parts.of(e.day()));
    agree(e -> e.day().withDayOfMonth(1));
    agree(e -> e.local().toLocalDate());
    agree(e -> e.local().getHour() * 10_000 + e.local().getMinute() * 100 + e.local().getSecond());
    agree(e -> e.local().getYear() + e.local().getNano() + e.at().getEpochSecond());
    agree(e -> ChronoUnit.DAYS.between(LEAP_DAY, e.day()));
  }

  @Test
  void lambdasCompareTimes() {
    Event pivot = list.get(7);
    agree(e -> e.day().isBefore(pivot.day()) ? 1 : e.at().isAfter(pivot.at()) ? 2 : 3);
    agree(
        e ->
            Integer.signum(e.at().compareTo(pivot.at()))
                + (e.local().isEqual(pivot.local()) ? 5 : 0));
    agree(e -> e.equals(pivot) || e.day().equals(LocalDate.of(1970, Month.JANUARY, 2)));
    agree(e -> e.at().isBefore(Instant.parse("1970-01-01T00:00:00.5Z")) ? e.day() : LocalDate.MAX);
  }

  @Test
  void arithmeticFailsWhereJavasDoes() {
    Vec<Event> usual = events.slice(2, list.size());
    assertThat(usual.map(e -> e.day().plusDays(e.at().toEpochMilli()).minusDays(3)).toList())
        .isEqualTo(
            list.stream().skip(2).map(e -> e.day().plusDays(e.at().toEpochMilli() - 3)).toList());
    assertThatThrownBy(() -> events.map(e -> e.day().plusDays(1)).eval())
        .isInstanceOf(DateTimeException.class);
    for (long last : new long[] {Long.MIN_VALUE, Long.MAX_VALUE}) {
      Instant edge = Instant.ofEpochMilli(last);
      assertThat(Vec.of(edge).map(Instant::toEpochMilli).get(0)).isEqualTo(last);
      assertThatThrownBy(
              () -> Vec.of(edge.plusMillis(Long.signum(last))).map(Instant::toEpochMilli).eval())
          .isInstanceOf(ArithmeticException.class);
    }
  }

  @Test
  void timesSortAndGroupInTheirOwnOrder() {
    Ordering<Event> latestFirst = (a, b) -> b.at().compareTo(a.at());
    assertThat(events.sort(latestFirst).toList())
        .isEqualTo(list.stream().sorted(latestFirst).toList());
    assertThat(events.sortBy(Event::local).toList())
        .isEqualTo(list.stream().sorted(Comparator.comparing(Event::local)).toList());
    assertThat(events.map(Event::day).groups().keys().toList())
        .isEqualTo(list.stream().map(Event::day).distinct().sorted().toList());
    assertThat(events.slice(2, 99).map(Event::at).groups().keys().toList())
        .isEqualTo(list.stream().skip(2).map(Event::at).distinct().sorted().toList());
  }

  private <R> void agree(Function1<Event, R> function) {
    assertThat(events.map(function).toList()).isEqualTo(list.stream().map(function).toList());
  }

  private Event event() {
    return new Event(
        LocalDate.ofEpochDay(random.nextInt(-3, 4)),
        Instant.ofEpochSecond(random.nextInt(-2, 2), random.nextInt(4) * 333_333_333L),
        LEAP_DAY.atStartOfDay().minusNanos(random.nextLong(1L << 61)));
  }
}
