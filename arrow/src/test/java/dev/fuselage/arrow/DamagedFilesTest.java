package dev.fuselage.arrow;

import static dev.fuselage.arrow.ArrowFilesTest.FIXTURES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Nd;
import dev.fuselage.error.DTypeException;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.io.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DamagedFilesTest {
  @TempDir Path folder;

  private Table open(byte[] bytes) throws IOException {
    return ArrowFiles.readTable(Files.write(folder.resolve("t.arrows"), bytes));
  }

  private static byte[] fixture(String name) throws IOException {
    return Files.readAllBytes(FIXTURES.resolve(name));
  }

  private static int find(byte[] bytes, byte[] part) {
    return new String(bytes, StandardCharsets.ISO_8859_1)
        .indexOf(new String(part, StandardCharsets.ISO_8859_1));
  }

  private void assertRefused(byte[] bytes, String reason) {
    assertThatThrownBy(() -> open(bytes))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContainingAll("t.arrows", reason);
  }

  @Test
  void whatIsNotArrowIsNamed() throws IOException {
    assertRefused(fixture("v1.feather"), "Feather V1");
    assertRefused("PAR1....".getBytes(StandardCharsets.US_ASCII), "Parquet");
    assertRefused("x,y\n1,2\n".getBytes(StandardCharsets.US_ASCII), "neither");
    assertRefused(new byte[64], "neither");
    assertRefused(new byte[0], "empty");
  }

  @Test
  void aTruncatedFileOrStreamIsRefusedWhenItIsOpened() throws IOException {
    for (String name : new String[] {"types.arrow", "types-stream.arrow"}) {
      byte[] whole = fixture(name);
      for (int length : new int[] {7, 100, whole.length / 2 + 1, whole.length - 20}) {
        assertRefused(Arrays.copyOf(whole, length), "truncated");
      }
    }
  }

  @Test
  void aStreamNeedsNoEndMark() throws IOException {
    byte[] whole = fixture("types-stream.arrow");
    assertThat(open(Arrays.copyOf(whole, whole.length - 8)).rowCount()).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({"lz4.feather, 04224d18", "zstd.feather, 28b52ffd", "polars-zstd.arrow, 28b52ffd"})
  void aLyingLengthIsRefusedBeforeItIsAllocated(String name, String magic) throws IOException {
    for (long lie : new long[] {1L << 50, 320_008, 319_992, -2}) {
      byte[] bytes = fixture(name);
      int frame = find(bytes, HexFormat.of().parseHex(magic));
      ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putLong(frame - Long.BYTES, lie);
      Table table = open(bytes);
      assertThatThrownBy(() -> table.get("cycle"))
          .isInstanceOf(FileFormatException.class)
          .hasMessageMatching(".*'cycle'.*(declares " + lie + " bytes|data is damaged).*");
    }
  }

  @Test
  void onlyTheColumnAskedForIsDecompressed() throws IOException {
    byte[] bytes = fixture("lz4.feather");
    bytes[find(bytes, HexFormat.of().parseHex("04224d18"))] = 0;
    Table table = open(bytes);
    assertThatThrownBy(() -> table.get("cycle")).hasMessageContaining("no LZ4 frame");
    assertThat(table.get("noise").size()).isEqualTo(40_000);
  }

  @Test
  void theChecksumOfAFrameIsChecked() throws IOException {
    Path file = folder.resolve("java.arrow");
    String text = "a sentence that repeats";
    try (var allocator = new RootAllocator();
        var batch =
            ArrowVectors.toBatch(
                Map.of("x", Nd.wrap(text.repeat(20).getBytes(StandardCharsets.UTF_8))), allocator);
        var out = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        var writer =
            new ArrowStreamWriter(
                batch,
                null,
                out,
                IpcOption.DEFAULT,
                CommonsCompressionFactory.INSTANCE,
                CodecType.LZ4_FRAME,
                Optional.empty())) {
      writer.writeBatch();
    }
    byte[] bytes = Files.readAllBytes(file);
    assertThat(open(bytes).get("x").toByteArray()).asString().isEqualTo(text.repeat(20));
    bytes[find(bytes, text.getBytes(StandardCharsets.UTF_8))]++;
    assertThatThrownBy(() -> open(bytes).get("x")).hasMessageContaining("checksum");
  }

  @Test
  void textMustBeUtf8() throws IOException {
    byte[] bytes = fixture("types.arrow");
    bytes[find(bytes, "é".getBytes(StandardCharsets.UTF_8))] = (byte) 0xFF;
    assertThatThrownBy(() -> open(bytes).text("coded")).hasMessageContaining("not UTF-8");
  }

  @Test
  void aFileThatChangesIsNotReadByItsOldMetadata() throws IOException {
    Table table = open(fixture("zstd.feather"));
    open(fixture("lz4.feather"));
    assertThatThrownBy(() -> table.get("cycle")).hasMessageContaining("has changed");
  }

  @Test
  void randomDamageIsReadOrRefusedByName() throws IOException {
    Random random = new Random(1);
    int refusals = 0;
    for (int trial = 0; trial < 45; trial++) {
      byte[] bytes = fixture(ArrowFilesTest.TYPES.get(trial % 3));
      for (int i = 0; i < 4; i++) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      }
      try {
        readAll(open(bytes));
      } catch (FileFormatException refused) {
        assertThat(refused).hasMessageContaining("t.arrows");
        refusals++;
      }
    }
    assertThat(refusals).isGreaterThan(10);
  }

  private static void readAll(Table table) {
    for (String name : table.names().stream().filter(name -> !name.equals("ids")).toList()) {
      try {
        switch (table.kind(name)) {
          case TEXT -> table.text(name);
          case TIMES -> table.times(name);
          case NUMBERS, UNSUPPORTED -> table.get(name);
        }
      } catch (DTypeException unsupported) {
        assertThat(unsupported).hasMessageContaining("no array form");
      }
    }
  }
}
