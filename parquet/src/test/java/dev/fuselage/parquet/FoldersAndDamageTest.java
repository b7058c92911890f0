package dev.fuselage.parquet;

import static dev.fuselage.parquet.ParquetFilesTest.FIXTURES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.DTypeException;
import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.io.Table;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class FoldersAndDamageTest {
  @TempDir Path folder;

  private static byte[] fixture(String name) throws IOException {
    return Files.readAllBytes(FIXTURES.resolve(name + ".parquet"));
  }

  private Table open(byte[] bytes) throws IOException {
    return ParquetFiles.readTable(Files.write(folder.resolve("t.parquet"), bytes));
  }

  private void assertRefused(byte[] bytes, String reason) {
    assertThatThrownBy(() -> open(bytes))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContainingAll("t.parquet", reason);
  }

  @Test
  void aFolderIsItsPartsInOrder() throws IOException {
    assertThatThrownBy(() -> ParquetFiles.readTable(folder)).hasMessageContaining("no Parquet");
    Files.write(folder.resolve("part-1.parquet"), fixture("duckdb-zstd"));
    Files.write(folder.resolve("part-0.parquet"), fixture("spark-snappy"));
    Files.writeString(folder.resolve("_SUCCESS"), "");
    Files.writeString(folder.resolve(".part-0.parquet.crc"), "crc");
    Table table = ParquetFiles.readTable(folder);
    assertThat(table.get("id").slice("38:42").toLongArray()).containsExactly(38, 39, 0, 1);
    assertThat(table.text("name").strings()).hasSize(80).endsWith("é4");
    assertThatThrownBy(() -> table.times("at"))
        .hasMessageContainingAll("part-1.parquet", "'at'", "another type");

    Files.write(folder.resolve("part-2.parquet"), fixture("types"));
    assertThatThrownBy(() -> ParquetFiles.readTable(folder)).hasMessageContaining("part-2.parquet");
    Files.createDirectory(folder.resolve("year=2024"));
    assertThatThrownBy(() -> ParquetFiles.readTable(folder)).hasMessageContaining("partitioned");
    Files.createDirectory(folder.resolve("_delta_log"));
    assertThatThrownBy(() -> ParquetFiles.readTable(folder)).hasMessageContaining("Delta");
  }

  @Test
  void whatIsNotAWholeParquetFileIsNamed() throws IOException {
    byte[] whole = fixture("pyarrow-snappy");
    assertRefused(Arrays.copyOf(whole, whole.length - 1), "truncated");
    assertRefused(new byte[0], "empty");
    assertRefused("x,y\n1,2\n".getBytes(StandardCharsets.US_ASCII), "not a Parquet file");
    assertRefused("ARROW1".getBytes(StandardCharsets.US_ASCII), "Arrow");
    whole[whole.length - 5] = 0x7F;
    assertRefused(whole, "footer");
  }

  @Test
  void onlyTheColumnAskedForIsRead() throws IOException {
    byte[] bytes = fixture("pyarrow-snappy");
    Arrays.fill(bytes, 4, 40, (byte) 0xFF);
    Table table = open(bytes);
    assertThatThrownBy(() -> table.get("id"))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContainingAll("t.parquet", "'id'");
    assertThat(table.get("price").at(0).getDouble()).isEqualTo(-2);
  }

  /** The file's first page has its type at byte 5, and then its two sizes, of two bytes each. */
  @Test
  @Timeout(60)
  void aPageThatRunsPastItsChunkIsRefused() throws IOException {
    byte[] bytes = fixture("pyarrow-snappy");
    bytes[11] = 0x7F;
    assertThatThrownBy(() -> open(bytes).get("id")).hasMessageContainingAll("'id'", "are left");
  }

  @Test
  void anInterruptIsNotTakenForDamage() throws IOException {
    Table table = open(fixture("pyarrow-snappy"));
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> table.get("id")).isInstanceOf(EvaluationInterruptedException.class);
    } finally {
      Thread.interrupted();
    }
    assertThat(table.get("id").size()).isEqualTo(40);
  }

  @Test
  @Timeout(60)
  void randomDamageIsReadOrRefusedByName() throws IOException {
    Random random = new Random(1);
    List<String> files = ParquetFilesTest.writers().toList();
    int refusals = 0;
    for (int trial = 0; trial < 34; trial++) {
      byte[] bytes = fixture(files.get(trial % files.size()));
      for (int i = 0; i < 4; i++) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      }
      try {
        Table table = open(bytes);
        for (String name : table.names()) {
          switch (table.kind(name)) {
            case TEXT -> table.text(name);
            case TIMES -> table.times(name);
            case NUMBERS, UNSUPPORTED -> table.get(name);
          }
        }
      } catch (FileFormatException | DTypeException refused) {
        assertThat(refused).hasMessageMatching("(?s).*(t\\.parquet|no array form).*");
        refusals++;
      }
    }
    assertThat(refusals).isGreaterThan(10);
  }
}
