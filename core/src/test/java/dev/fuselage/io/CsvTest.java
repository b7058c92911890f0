package dev.fuselage.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.error.FileFormatException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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

  @Test
  void savedTextReadsBackExactly() throws IOException {
    NdArray values = RandomKey.of(1).standardNormal(50, 3).mul(1e10);
    Csv.savetxt(folder.resolve("v.txt.gz"), values);
    assertThat(Nd.arrayEqual(Csv.loadtxt(folder.resolve("v.txt.gz")), values)).isTrue();
  }
}
