package dev.fuselage.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Nd;
import dev.fuselage.Vec;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.type.Length;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableRecordsTest {
  @TempDir Path folder;

  record Price(LocalDate date, String ticker, double adjClose, int volume, boolean isOpen) {}

  record Place(String city, DayOfWeek day) {}

  record Visit(Place place, Instant at, float hours, String note) {}

  record Point(@Length(2) double[] position, long id) {}

  record Mark(char grade, int year) {}

  record Scan(@Length(70) int[] levels, String name) {}

  @Test
  void componentsFindTheirColumnsByName() throws IOException {
    Table table =
        read(
            """
            Volume,Junk,Adj Close,TICKER,Date,is_open
            100,?,1.5,007,2024-01-02,TRUE
            2e3,?,NA,,9999-12-31,false
            """);
    assertThat(table.toVec(Price.class).toList())
        .containsExactly(
            new Price(LocalDate.of(2024, 1, 2), "007", 1.5, 100, true),
            new Price(LocalDate.of(9999, 12, 31), "", Double.NaN, 2000, false));
    assertThat(read("date,ticker,adjClose,volume,isOpen\n").toVec(Price.class).size()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ,A,1,1,1                          | Date   | row 1 has a gap
          2024-01-02T10:00,A,1,1,1          | Date   | 10:00
          2024-01-02,A,1,,1                 | Volume | row 1 has a gap
          2024-01-02,A,1,1.5,1              | Volume | row 1 has 1.5
          2024-01-02,A,1,2147483648,1       | Volume | row 1 has 2147483648
          2024-01-02,A,9007199254740993,1,1 | Close  | row 1 has 9007199254740993
          2024-01-02,A,1,1,2                | Open   | row 1 has 2
          2024-01-02,A,1,1,maybe            | Open   | row 0 has
          """)
  void aCellThatWouldChangeIsRefused(String row, String column, String reason) throws IOException {
    Table table = read("Date,Ticker,Adj Close,Volume,Is Open\n2024-01-01,A,1,1,1\n" + row + "\n");
    assertThatThrownBy(() -> table.toVec(Price.class))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContainingAll("prices.csv", column, reason);
  }

  @Test
  void aColumnMustBeFoundOnce() throws IOException {
    Table table = read("city,day,Day.\nRome,monday,x\n");
    assertThat(table.toVec(Place.class).get(0)).isEqualTo(new Place("Rome", DayOfWeek.MONDAY));
    assertThatThrownBy(() -> table.toVec(Point.class))
        .isInstanceOf(NoSuchElementException.class)
        .hasMessageContaining("component position of record Point");
    assertThatThrownBy(() -> read("city,DAY,Day.\nRome,monday,x\n").toVec(Place.class))
        .hasMessageContaining("could be any of");
  }

  @Test
  void recordsGoThroughAFileAndBack() throws IOException {
    List<Visit> visits =
        List.of(
            new Visit(
                new Place("Oslo", DayOfWeek.FRIDAY), Instant.ofEpochSecond(5, 1), 0.1f, "a, b"),
            new Visit(new Place("Bern", DayOfWeek.SUNDAY), Instant.EPOCH, Float.NaN, "Oslo"));
    Table table = Table.of(Vec.copyOf(Visit.class, visits));
    assertThat(table.names()).containsExactly("place.city", "place.day", "at", "hours", "note");
    Path file = folder.resolve("visits.csv");
    Csv.writeTable(file, table);
    assertThat(Csv.readTable(file).toVec(Visit.class).toList()).isEqualTo(visits);
  }

  @Test
  void aCharIsTextOfOneCharacter() throws IOException {
    assertThat(read("grade,year\n1,2020\n2,2021\n").toVec(Mark.class).toList())
        .containsExactly(new Mark('1', 2020), new Mark('2', 2021));
    assertThat(Table.of(read("grade,year\nB,1\né,2\n").toVec(Mark.class)).text("grade").strings())
        .containsExactly("B", "é");
    assertThatThrownBy(() -> read("grade,year\nA,1\nB+,2\n").toVec(Mark.class))
        .hasMessageContainingAll("row 1 has 'B+'", "one character");
  }

  @Test
  void anArrayIsAColumnOfRows() {
    Table points = Table.of("position", Nd.arange(6).reshape(3, 2)).with("id", Nd.arange(3));
    assertThat(points.toVec(Point.class).get(2).position()).containsExactly(4, 5);
    assertThat(Table.of(points.toVec(Point.class)).get("position").shape()).containsExactly(3, 2);
    assertThatThrownBy(() -> points.with("position", Nd.arange(3)).toVec(Point.class))
        .hasMessageContaining("its shape is (3,), not (3, 2)");

    Table scans = Table.of("levels", Nd.arange(140).reshape(2, 70)).with("name", List.of("z", "a"));
    assertThat(
            scans
                .toVec(Scan.class)
                .map(scan -> scan.name().equals("a") ? scan.levels()[1] : 0)
                .toList())
        .containsExactly(0, 71);
  }

  private Table read(String text) throws IOException {
    return Csv.readTable(Files.writeString(folder.resolve("prices.csv"), text));
  }
}
