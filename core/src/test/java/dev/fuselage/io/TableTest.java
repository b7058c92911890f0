package dev.fuselage.io;

import static dev.fuselage.Nd.arange;
import static dev.fuselage.Nd.array;
import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.NANOS;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.type.DType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tables and their columns, made in memory or by another module. */
class TableTest {
  private static final LocalDate DAY = LocalDate.of(2024, 3, 4);

  @Test
  void aTableIsMadeOfArraysAndLists() {
    Table first = Table.of("n", new int[] {1, 2});
    Table table =
        first
            .with("x", List.of(0.5, 1.5))
            .with("s", new String[] {"b", null})
            .with("d", asList(null, DAY))
            .with("n", arange(2));
    assertThat(table.names()).containsExactly("n", "x", "s", "d");
    assertThat(table.names().stream().map(table::kind))
        .containsExactly(Table.Kind.NUMBERS, Table.Kind.NUMBERS, Table.Kind.TEXT, Table.Kind.TIMES);
    assertThat(table.get("n").toLongArray()).containsExactly(0, 1);
    assertThat(first.get("n").toIntArray()).containsExactly(1, 2);
    assertThat(table.text("s").strings()).containsExactly("b", null);
    assertThat(table.times("d").dates()).containsExactly(null, DAY);
    assertThatThrownBy(() -> table.get("s")).hasMessageContaining("text(name)");
    assertThatThrownBy(() -> table.text("d")).hasMessageContaining("times(name)");
    assertThatThrownBy(() -> table.times("x")).hasMessageContaining("get(name)");
    assertThatThrownBy(() -> table.with("y", arange(3))).hasMessageContaining("has 3 rows");
    assertThatThrownBy(() -> table.with("y", asList(1, "a"))).hasMessageContaining("'y'");
  }

  @Test
  void aSourceIsReadOnceAndOnlyWhereAsked() {
    List<Integer> reads = new ArrayList<>();
    Table table =
        Table.from(
            new Table.Source() {
              @Override
              public String description() {
                return "birds.bin";
              }

              @Override
              public List<String> names() {
                return List.of("seen", "photo", "short");
              }

              @Override
              public long rowCount() {
                return 2;
              }

              @Override
              public Table.Kind kind(int column) {
                return column == 1 ? Table.Kind.UNSUPPORTED : Table.Kind.TEXT;
              }

              @Override
              public Object read(int column) {
                reads.add(column);
                if (column == 1) {
                  throw new FileFormatException("birds.bin", "photos have no array form");
                }
                return TextColumn.of(column == 0 ? asList(null, "04/03/2024") : List.of("a"));
              }
            });
    assertThat(table.kind("photo")).isEqualTo(Table.Kind.UNSUPPORTED);
    assertThat(table.times("seen", "dd/MM/yyyy").dates()).containsExactly(null, DAY);
    assertThatThrownBy(() -> table.times("seen"))
        .hasMessageContainingAll("birds.bin", "'04/03/2024' in row 1", "times(name, pattern)");
    assertThat(reads).containsExactly(0);
    assertThatThrownBy(() -> table.text("photo")).hasMessageContaining("no array form");
    assertThatThrownBy(() -> table.text("short")).hasMessageContaining("has 1 rows");
  }

  @Test
  void labelsAreDistinctSortedAndUsed() {
    TextColumn text =
        TextColumn.ofCodes(
            array(new byte[] {0, 3, -1, 2, 4, 5}), asList("b", "unused", "b", "a", null, "B"));
    assertThat(text.labels()).containsExactly("B", "a", "b");
    assertThat(text.codes().dtype()).isEqualTo(DType.INT32);
    text.codes().assign(0);
    assertThat(text.codes().toIntArray()).containsExactly(2, 1, -1, 2, -1, 0);
    assertThat(text.strings()).containsExactly("b", "a", null, "b", null, "B");
    assertThat(TextColumn.of(List.of()).codes().size()).isZero();
    assertThatThrownBy(() -> TextColumn.ofCodes(arange(2), List.of("a")))
        .hasMessageContaining("row 1");
  }

  @Test
  void countsAreExactOrRefused() {
    long[] counts = {Long.MIN_VALUE + 1, -1, Long.MIN_VALUE, Long.MAX_VALUE};
    TimeColumn nanos = TimeColumn.ofCounts(array(counts), NANOS, Instant.class);
    assertThat(nanos.counts().toLongArray()).isEqualTo(counts);
    assertThat(nanos.gaps().toBooleanArray()).containsExactly(false, false, true, false);
    assertThat(nanos.instants().get(1)).isEqualTo("1969-12-31T23:59:59.999999999Z");
    assertThatThrownBy(() -> nanos.counts(MICROS)).hasMessageContaining("rounded");
    assertThatThrownBy(() -> nanos.counts(HOURS)).hasMessageContaining("not HOURS");

    List<LocalDateTime> wide =
        List.of(DAY.atTime(1, 2, 3, 4), LocalDateTime.of(9999, 12, 31, 0, 0));
    assertThat(TimeColumn.of(wide).dateTimes()).isEqualTo(wide);
    assertThatThrownBy(TimeColumn.of(wide)::counts).hasMessageContainingAll("9999", "row 1");

    TimeColumn days = TimeColumn.ofCounts(array(new long[] {-86_400_000}), MILLIS, LocalDate.class);
    assertThat(days.unit()).isEqualTo(DAYS);
    assertThat(days.counts(SECONDS).toLongArray()).containsExactly(-86_400);
    assertThatThrownBy(() -> TimeColumn.ofCounts(arange(2), MILLIS, LocalDate.class))
        .hasMessageContaining("not a whole day");
  }

  @Test
  void noZoneIsGuessed() {
    ZoneId berlin = ZoneId.of("Europe/Berlin");
    TimeColumn local = TimeColumn.of(List.of(DAY, DAY.atTime(12, 0)));
    assertThatThrownBy(local::instants).hasMessageContaining("inZone");
    assertThatThrownBy(local::dates).hasMessageContaining("not a whole day");
    assertThat(local.inZone(berlin).instants().get(1)).isEqualTo("2024-03-04T11:00:00Z");
    assertThatThrownBy(
            () -> TimeColumn.of(List.of(LocalDateTime.of(2024, 10, 27, 2, 30))).inZone(berlin))
        .hasMessageContaining("repeat");
    TimeColumn offset = TimeColumn.of(List.of(OffsetDateTime.parse("1970-01-01T01:00+01:00")));
    assertThat(offset.counts().toLongArray()).containsExactly(0);
    assertThatThrownBy(offset::dates).hasMessageContaining("instants()");
    assertThatThrownBy(() -> TimeColumn.of(List.of(DAY, Instant.EPOCH)))
        .hasMessageContaining("offset");
  }
}
