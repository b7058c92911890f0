package dev.fuselage.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CsvTest {
  private static final String CLEAN = "name,mass,count\nAda,1.5,3\nBo,NA,4\nCy,-20.25,5\n";

  @TempDir Path folder;

  static Stream<String> waysToSaveOneTable() {
    return Stream.of(
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\n\n").strip(),
        "Birds of 2024\n\n" + CLEAN,
        CLEAN.replace(',', '\t'),
        CLEAN.replace(',', ';').replace('.', ','),
        CLEAN.replaceAll("[^,\n]+", "\"$0\""),
        CLEAN.replace("NA", ""),
        CLEAN.replace("Ada", "\"Lovelace,\nAda\""),
        CLEAN + ",,\n");
  }

  private dev.fuselage.io.Table read(String text) throws IOException {
    return Csv.readTable(Files.writeString(folder.resolve("t.csv"), text));
  }

  @ParameterizedTest
  @MethodSource("waysToSaveOneTable")
  void everyOrdinaryVariantReadsAlike(String text) throws IOException {
    assertThat(read(text).get("mass").format()).isEqualTo("[  1.5     nan -20.25]");
    assertThat(read(text).get("count").format()).isEqualTo("[3 4 5]");
  }

  @Test
  void aTextColumnNamesItsFirstCell() {
    assertThatThrownBy(() -> read(CLEAN).get("name"))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining("Ada")
        .hasMessageContaining("2");
  }

  private NdArray load(String text, CsvOptions options) throws IOException {
    return Csv.loadtxt(Files.writeString(folder.resolve("m.txt"), text), options);
  }

  @Test
  void loadtxtRoundsOnlyWhereItsDtypeIsAFloat() throws IOException {
    String ids = "9007199254740993\n18446744073709551615\n";
    assertThat(load(ids, CsvOptions.DEFAULT).toDoubleArray()).containsExactly(0x1p53, 0x1p64);
    assertThat(load(ids, CsvOptions.DEFAULT.dtype(DType.UINT64)).format())
        .isEqualTo("[    9007199254740993 18446744073709551615]");
    assertThatThrownBy(() -> load(ids, CsvOptions.DEFAULT.dtype(DType.INT64)))
        .hasMessageContainingAll("'18446744073709551615'", "line 2", "out of range");
  }

  @Test
  void loadtxtCountsAQuotedEmptyCellAsARow() throws IOException {
    CsvOptions quoted = CsvOptions.DEFAULT.delimiter(",").quotechar('"');
    assertThat(load("1\n\"\"\n\n3\n", quoted).format()).isEqualTo("[ 1. nan  3.]");
    assertThat(load("\"\"\n\"\"\n", quoted).format()).isEqualTo("[nan nan]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          x,y~1,2      | 'x' to float64 at line 1    | skiprows=1
          1,2~Total,2  | 'Total' to float64 at line 2 | max_rows=1
          1,5;2,5      | line 1 look like decimal marks | delimiter=';' and decimal=','
          "1","2"      | at line 1, column 1         | quotechar
          1,2~3        | line 2 has 1 cell           | usecols
          """)
  void loadtxtNamesWhatItCannotRead(String lines, String place, String option) {
    assertThatThrownBy(() -> load(lines.replace('~', '\n'), CsvOptions.DEFAULT.delimiter(",")))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContainingAll(place, option);
  }

  @Test
  void aNameIsFoundWithOrWithoutItsHash() throws IOException {
    assertThat(read("# of eggs,mass\n4,9\n").get("# of eggs").format()).isEqualTo("[4]");
    assertThat(read("#eggs,mass\n4,9\n").get("eggs").format()).isEqualTo("[4]");
  }

  @Test
  void aWholeNumberBeyondEveryFloatIsRefused() {
    assertThatThrownBy(() -> read("v\n" + "9".repeat(400)).get("v"))
        .hasMessageContainingAll("cannot hold '999", "line 2");
  }

  @Test
  void savedTextReadsBackExactly() throws IOException {
    NdArray values = RandomKey.of(1).standardNormal(50, 3).mul(1e10);
    Csv.savetxt(folder.resolve("v.txt.gz"), values);
    assertThat(Nd.arrayEqual(Csv.loadtxt(folder.resolve("v.txt.gz")), values)).isTrue();
  }
}
