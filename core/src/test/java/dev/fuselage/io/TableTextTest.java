package dev.fuselage.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.FileFormatException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The text and the times of {@link Csv#readTable}. In these files a tilde ends a line. */
class TableTextTest {
  @TempDir Path folder;

  private Table read(String lines, String option) throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), lines.replace('~', '\n'));
    String[] parts = option.split("=", 2);
    return Csv.readTable(
        file, option.isEmpty() ? CsvOptions.DEFAULT : CsvOptions.DEFAULT.with(parts[0], parts[1]));
  }

  private Table column(String cells, String pattern) throws IOException {
    String rows = ("~" + cells).replace("~", "~1;");
    return read("n;v" + rows, pattern.isEmpty() ? "" : "date_format=" + pattern);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          v,n~007,1~1.50,2~1e3,3              | `` | [007, 1.50, 1e3]
          v,n~NA,1~,2~nan,3                   | `` | [NA, null, nan]
          v,n~NA,1~b,2                        | missing_values=NA | [null, b]
          n, v~1,  a b ~2," c "~3,"d ""e""\"  | `` | [a b,  c , d "e"]
          n,v~1,""~2,                         | `` | [, null]
          "n","v"~"1",""~"2","b"              | `` | [null, b]
          v~a~""~b                            | `` | [a, null, b]
          n,v~1,'=A1~2,'tis~3,''-x            | `` | [=A1, 'tis, '-x]
          Birds~~n;v~1;a~# note~;~2;b         | `` | [a, b]
          v,n~a,1~Subtotal,1~b,2~Total,3      | totals=Subtotal,Total | [a, b]
          v,n~a,1~b,2~Source: x               | max_rows=2 | [a, b]
          n,v~1,a // x, y~2,"b // c"          | comments=// | [a, b // c]
          v~Ann Lee~Bob Ray~Cy                | `` | [Ann Lee, Bob Ray, Cy]
          v~a b c~d e f~g h i                 | `` | [a b c, d e f, g h i]
          v n~a b~c d                         | `` | [a, c]
          "v" "n"~"1" "a ""b""\" 5~"2" NA 6   | `` | [a "b", NA]
          """)
  void anyColumnIsTextAsItIsWritten(String lines, String option, String expected)
      throws IOException {
    assertThat(read(lines, option).text("v").strings()).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          NaT~1969-12-31~NA~9999-12-31~     | ``   | DAYS [null, 1969-12-31, null, 9999-12-31, null]
          2024-03-04 05:06~2024-03-05       | ``   | SECONDS [2024-03-04T05:06, 2024-03-05T00:00]
          2024-03-04T05:06:07,5             | ``   | MILLIS [2024-03-04T05:06:07.500]
          2024-03-04T05:06:07.0000010000    | ``   | MICROS [2024-03-04T05:06:07.000001]
          9999-12-31T23:59:59.999999999Z    | ``   | NANOS [9999-12-31T23:59:59.999999999Z]
          2024-03-04 05:06:07+05:30~2024-03-04T00:00-08 | `` | SECONDS [2024-03-03T23:36:07Z, 2024-03-04T08:00:00Z]
          2024-03-04 01:00:00 +0100~2024-03-04 00:00:00 UTC | `` | SECONDS [2024-03-04T00:00:00Z, 2024-03-04T00:00:00Z]
          03/04/2024~NA                     | dd/MM/yyyy | DAYS [2024-04-03, null]
          3/4/2024 1:05 pm                  | M/d/yyyy h:mm a | SECONDS [2024-03-04T13:05]
          04-MAR-24                         | dd-MMM-yy | DAYS [2024-03-04]
          2024-03-04                        | dd/MM/yyyy | DAYS [2024-03-04]
          2024-03-04                        | yyyy-dd-MM | DAYS [2024-04-03]
          March 2024                        | MMMM yyyy | DAYS [2024-03-01]
          4.3.2024 12:00 Asia/Tokyo         | d.M.yyyy HH:mm VV | SECONDS [2024-03-04T03:00:00Z]
          2024-07-04T10:15+02:00[Europe/Paris] | `` | SECONDS [2024-07-04T08:15:00Z]
          4 Sep 2024 10:00 GMT~4 Sep 2024 11:00 UTC | d MMM y HH:mm z | SECONDS [2024-09-04T10:00:00Z, 2024-09-04T11:00:00Z]
          4.7.2024 10:00 UTC                | %d.%m.%Y %H:%M %Z | SECONDS [2024-07-04T10:00:00Z]
          2021-W01-1                        | YYYY-'W'ww-e | DAYS [2021-01-04]
          3/4/99 1:02:03.25 +01:00          | %m/%d/%y %H:%M:%S.%f %z | MILLIS [1999-03-04T00:02:03.250Z]
          """)
  void timesAreIsoOrFollowThePattern(String cells, String pattern, String expected)
      throws IOException {
    Table table = column(cells, pattern);
    TimeColumn times = table.times("v");
    List<?> values =
        times.type() == LocalDate.class
            ? times.dates()
            : times.type() == Instant.class ? times.instants() : times.dateTimes();
    assertThat(times.unit().name() + " " + values).isEqualTo(expected);
    assertThat(table.kind("v")).isEqualTo(Table.Kind.TIMES);
    assertThatThrownBy(() -> table.get("v")).hasMessageContaining("times(name)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          03/04/2024                      | ``  | '03/04/2024' at line 2 is ambiguous | date_format to 'd/M/yyyy' or 'M/d/yyyy'
          2024-03-04~4 Mar 2024           | ``  | '4 Mar 2024' at line 3 | date_format
          2024-03-04~2023-02-29           | ``  | '2023-02-29' at line 3 | not a leap year
          2024-03-04T23:59:60             | ``  | at line 2 | SecondOfMinute
          2024-03-04T00:00:00.0000000001  | ``  | at line 2 | finer than a nanosecond
          2024-03-04T00:00Z~2024-03-04    | ``  | '2024-03-04' at line 3 | offset
          30/04/2024~31/04/2024           | dd/MM/yyyy | '31/04/2024' at line 3 | APRIL 31
          03/04/2024~03/04/24             | %d/%m/%Y   | '03/04/24' at line 3 | does not fit
          03/04/2024                      | dd/mm/yyyy | at line 2 | MM the month
          03/04/2024 05:06                | dd/MM/yyyy hh:mm | at line 2 | part of a time
          04.07.2024 10:00 BST            | dd.MM.yyyy HH:mm z | at line 2 | short name
          04.07.2024 10:00 EST            | dd.MM.yyyy HH:mm z | at line 2 | short name
          3/1/24                          | d/M/y | '3/1/24' at line 2 | does not fit
          2024/03/04                      | ``  | at line 2 | 'yyyy/M/d'
          31.03.2024 02:30 Europe/Berlin  | dd.MM.yyyy HH:mm VV | at line 2 | skip
          """)
  void whatIsNotCertainlyATimeIsRefused(String cells, String pattern, String place, String cause)
      throws IOException {
    Table table = column(cells, pattern);
    assertThatThrownBy(() -> table.times("v"))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContainingAll(place, cause);
    assertThat(table.kind("v")).isEqualTo(Table.Kind.TEXT);
    assertThat(table.text("v").strings()).containsExactly(cells.split("~", -1));
  }

  @Test
  void numbersMayBeDatesAndTextIsNoNumber() throws IOException {
    Table table = read("v,kind~19700103,owl", "");
    assertThat(table.kind("v")).isEqualTo(Table.Kind.NUMBERS);
    assertThat(table.times("v", "yyyyMMdd").counts().toLongArray()).containsExactly(2);
    assertThat(table.times("v", "%Y%m%d").counts().toLongArray()).containsExactly(2);
    assertThatThrownBy(() -> table.get("kind")).hasMessageContainingAll("'owl'", "text(name)");
  }

  @Test
  void labelsAreInTheOrderOfStrings() {
    List<String> sorted =
        List.of("", "\0", "a", "abcdefgh1", "abcdefgh2", "é", "ÿz", "Āb", "āa", "😀", "\uFFEE");
    assertThat(TextColumn.of(sorted.reversed()).labels()).isEqualTo(sorted).isSorted();
  }

  @Test
  void textInTheWrongEncodingIsRefused() throws IOException {
    Path file = folder.resolve("latin.csv");
    Files.writeString(file, "v,n\nZürich,1\n", StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> Csv.readTable(file).text("v"))
        .hasMessageContainingAll("line 2", "encoding");
    assertThat(
            Csv.readTable(file, CsvOptions.DEFAULT.with("encoding", "cp1252")).text("v").labels())
        .containsExactly("Zürich");
  }

  @Test
  void aHeaderIsToldFromARowOfTextAndTimes() throws IOException {
    String rows = "2024-01-01,A,1.5~2024-01-02,B,2.5";
    assertThatThrownBy(() -> read(rows, "")).hasMessageContainingAll("no header", "'2024-01-01'");
    assertThat(read(rows, "header_line=1").rowCount()).isEqualTo(1);
    assertThat(read("land,2024-01-01~Peru,7", "").get("2024-01-01").toLong()).isEqualTo(7);
    assertThat(read("a;\"b, c\"", "").names()).containsExactly("a", "b, c");
    assertThat(read("\"2024-01-01\",n~2024-01-02,1", "").rowCount()).isEqualTo(1);
    assertThat(read("'-5,b~7,2", "").get("'-5").toLong()).isEqualTo(7);
  }

  @Test
  void aTableOutlivesItsFile() throws IOException {
    Table small = read("v,n~a,1", "");
    String padding = "x".repeat(50);
    List<String> keys = IntStream.range(0, 80_000).mapToObj(i -> i % 75_000 + padding).toList();
    Table large = read(keys.stream().collect(Collectors.joining(",1~", "v,n~", ",1")), "");
    Files.delete(folder.resolve("t.csv"));
    assertThat(small.text("v").strings()).containsExactly("a");
    assertThat(large.text("v").labels()).hasSize(75_000);
    assertThat(large.text("v").strings()).isEqualTo(keys);
    assertThat(large.text("n").labels()).containsExactly("1");
  }
}
