package dev.fuselage.io;

import static dev.fuselage.Nd.arange;
import static dev.fuselage.Nd.array;
import static dev.fuselage.Nd.ones;
import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableWritingTest {
  /** What a spreadsheet would run, and what the reader's guesses would trip on. */
  private static final List<String> AWKWARD =
      List.of(
          "=1+1",
          "+cmd",
          "-1 +cmd|x",
          "@SUM(A1)",
          "\t=1",
          "\r=1",
          "\tx",
          "a;=1",
          "a,=1",
          "a\n-b",
          "\uFF1D1",
          "'=1",
          "''-",
          "'",
          "'\tx",
          "-5",
          "-",
          "\"=1",
          "#",
          "# note",
          "#N/A",
          "#id",
          "Total",
          "Grand Total",
          "All",
          "Sum",
          "Total, all",
          "2019",
          "2024-03-04",
          "007",
          "1.250",
          "NA",
          "a b",
          "a;b;c",
          "a|b",
          "a\tb",
          "a,b",
          "\"",
          "a\r\nb",
          "\uFEFFa",
          "\uFFFD",
          "é",
          "plain");

  private static final List<String> ONLY_IN_CELLS = List.of(" ", " =1", " x ", "\u00A0x");
  private static final List<Double> FLOATS =
      List.of(1.0, 2.0, 3.0, -0.0, 1.125, Double.NaN, Double.NEGATIVE_INFINITY, 1e300, 0x1p60, 1e7);

  private Path file;

  @BeforeEach
  void nameTheFile(@TempDir Path folder) {
    file = folder.resolve("t.csv");
  }

  @Test
  void aPlainTableIsPlainText() throws IOException {
    Table table =
        Table.of("date", asList(LocalDate.of(2024, 3, 4), null))
            .with("at", List.of(Instant.EPOCH, Instant.ofEpochMilli(-1)))
            .with("name", List.of("New York", "=1+1"))
            .with("change", new double[] {-12345678.5, Double.NaN})
            .with("id", array(new long[] {7, -1}).astype(DType.UINT64))
            .with("up", new boolean[] {true, false});
    Csv.writeTable(file, table);
    assertThat(file)
        .hasContent(
            """
            date,at,name,change,id,up
            2024-03-04,1970-01-01T00:00:00.000Z,New York,-12345678.5,7,1
            ,1969-12-31T23:59:59.999Z,'=1+1,,18446744073709551615,0
            """);
    Csv.writeTable(
        file,
        Table.of("x", new float[] {0.1f, 1.125f}).with("n", arange(2)),
        CsvOptions.DEFAULT.delimiter(";").decimal(',').newline("\r\n"));
    assertThat(Files.readString(file)).isEqualTo("x;n\r\n0,10000000149011612;0\r\n1,1250;1\r\n");
  }

  @Test
  void whatIsWrittenIsReadBackAndHoldsNoFormula() throws IOException {
    for (int seed = 0; seed < 200; seed++) {
      Table table = randomTable(new Random(seed));
      Csv.writeTable(file, table);
      String text = Files.readString(file);
      Table back = Csv.readTable(file);
      assertThat(back.names()).as(text).isEqualTo(table.names());
      for (String name : table.names()) {
        Table.Kind kind = table.kind(name);
        assertThat(contents(back, name, kind)).as(text).isEqualTo(contents(table, name, kind));
      }
      CsvReader.builder().ofCsvRecord(text).stream()
          .flatMap(record -> record.getFields().stream())
          .filter(cell -> !cell.matches("-(inf|[\\d.E-]+)"))
          .forEach(cell -> assertThat(cell).doesNotMatch("(?s)(\\s*[-+=@]|[\t\r]|.*; *=).*"));
    }
  }

  @Test
  void textDoesNotCastDoubtOnTheDecimalMark() throws IOException {
    Csv.writeTable(file, Table.of("x", List.of(1.125)).with("size", List.of("1,5")));
    assertThat(Csv.readTable(file).get("x").toDoubleArray()).containsExactly(1.125);
  }

  @Test
  void codesKeepTheirDigitsFromFileToFile() throws IOException {
    String codes = "zip,id,n\n02134,123456789012345678901234,%s\nNA,,-5\n";
    Files.writeString(file, codes.formatted("07"));
    Csv.writeTable(file, Csv.readTable(file));
    assertThat(file).hasContent(codes.formatted("7"));
  }

  @Test
  void aLongTableIsWrittenInBlocks() throws IOException {
    Table table = Table.of("c0", arange(1500));
    for (int column = 1; column < 1024; column++) {
      table = table.with("c" + column, Collections.nCopies(1500, null));
    }
    Csv.writeTable(file, table);
    assertThat(Files.readAllLines(file).stream().skip(1).map(line -> line.replaceAll("\\D", "")))
        .isEqualTo(Stream.iterate(0, n -> n + 1).limit(1500).map(String::valueOf).toList());
  }

  @Test
  void aRefusedTableLeavesTheOldFile() throws IOException {
    Files.writeString(file, "old");
    CsvOptions ascii = CsvOptions.DEFAULT.encoding(StandardCharsets.US_ASCII);
    assertThatThrownBy(() -> Csv.writeTable(file, Table.of("v", List.of("é")), ascii))
        .hasMessageContaining("US-ASCII");
    assertThatThrownBy(() -> Csv.writeTable(file, Table.of("v", ones(2, 3))))
        .hasMessageContainingAll("'v'", "(2, 3)");
    assertThatThrownBy(() -> Csv.writeTable(file, Table.of("", ones(2))))
        .hasMessageContaining("a name for each column");
    assertThat(file).hasContent("old");
  }

  @Test
  void aNumberDoesNotHideAFormulaInSavetxtsHeader() throws IOException {
    CsvOptions bare = CsvOptions.DEFAULT.delimiter(",").comments().fmt("%d");
    Csv.savetxt(file, ones(1, 3), bare.header("-1 +cmd,-2,=A1"));
    assertThat(file).hasContent("'-1 +cmd,-2,'=A1\n1,1,1");
    assertThat(Csv.readTable(file).names()).containsExactly("-1 +cmd", "-2", "=A1");
  }

  private static Object contents(Table table, String name, Table.Kind kind) {
    return switch (kind) {
      case TEXT -> table.text(name).strings();
      case TIMES -> table.times(name).dateTimes();
      default ->
          table.get(name).dtype()
              + Arrays.toString(table.get(name).astype(DType.FLOAT64).toDoubleArray());
    };
  }

  /** Its first row is plain, as quotes say nothing in a file where every cell needs them. */
  private static Table randomTable(Random random) {
    List<String> names = new ArrayList<>(AWKWARD);
    Collections.shuffle(names, random);
    int rows = 1 + random.nextInt(6);
    Table table = Table.of(names.getFirst(), randomColumn(random, rows, true));
    for (String name : names.subList(1, 1 + random.nextInt(4))) {
      table = table.with(name, randomColumn(random, rows, false));
    }
    return table;
  }

  private static Object randomColumn(Random random, int rows, boolean isFirst) {
    List<@Nullable String> texts = new ArrayList<>(AWKWARD);
    texts.addAll(ONLY_IN_CELLS);
    texts.addAll(asList(null, null, null, isFirst ? null : ""));
    LocalDateTime time = LocalDateTime.of(9999, 12, 31, 0, 0);
    return switch (random.nextInt(5)) {
      case 0 -> column(rows, 1L, () -> random.nextLong(-1, 4));
      case 1 -> column(rows, 1.0, () -> FLOATS.get(random.nextInt(FLOATS.size())));
      case 2 ->
          column(
              rows,
              time,
              () -> random.nextBoolean() ? null : time.minusNanos(random.nextLong(Long.MAX_VALUE)));
      default -> column(rows, "plain", () -> texts.get(random.nextInt(texts.size())));
    };
  }

  private static List<@Nullable Object> column(
      int rows, Object first, Supplier<@Nullable Object> next) {
    List<@Nullable Object> values = new ArrayList<>(List.of(first));
    while (values.size() < rows) {
      values.add(next.get());
    }
    return values;
  }
}
