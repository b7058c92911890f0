package dev.fuselage.released;

import static dev.fuselage.released.Samples.FLOATS;
import static dev.fuselage.released.Samples.INTEGERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.io.Csv;
import dev.fuselage.io.CsvOptions;
import dev.fuselage.io.Npy;
import dev.fuselage.io.Npz;
import dev.fuselage.io.Table;
import dev.fuselage.released.Samples.Colour;
import dev.fuselage.released.Samples.Egg;
import dev.fuselage.type.Blob;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Today's code gives, and reads, what the release gave for the {@link Samples}. */
class ReleasedOutputTest {
  private static final Path RELEASED = Path.of("src/test/resources/dev/fuselage/released");

  private static void assertSame(NdArray actual, NdArray expected) {
    assertThat(Samples.checksum(actual)).as(actual::format).isEqualTo(Samples.checksum(expected));
  }

  private static NdArray matrixOf(String file, String... names) throws IOException {
    Table table = Csv.readTable(RELEASED.resolve(file));
    assertThat(table.names()).containsExactly(names);
    return Nd.stack(table.names().stream().map(table::get).toList(), 1);
  }

  @Test
  @Tag("property")
  void randomStreamsAreUnchanged() throws IOException {
    assertThat(Samples.randomStreams())
        .containsExactlyElementsOf(Files.readAllLines(RELEASED.resolve("random.txt")));
  }

  /** Deflated bytes are left out, since they depend on the JDK's zlib. */
  @Test
  void filesAndBlobsAreWrittenUnchanged(@TempDir Path folder) throws IOException {
    Samples.saveFiles(folder);
    Files.delete(folder.resolve("deflated.npz"));
    assertThat(List.of(folder.toFile().list()))
        .isNotEmpty()
        .allSatisfy(
            name ->
                assertThat(folder.resolve(name)).hasSameBinaryContentAs(RELEASED.resolve(name)));
  }

  @Test
  void npyFilesStillOpen() throws IOException {
    assertSame(Npy.load(RELEASED.resolve("floats.npy")), FLOATS);
    assertSame(Npy.load(RELEASED.resolve("rows.npy")), INTEGERS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"stored.npz", "deflated.npz"})
  void archivesStillOpen(String file) throws IOException {
    try (Npz archive = Npz.open(RELEASED.resolve(file))) {
      assertThat(archive.names()).containsExactlyElementsOf(Samples.arrays().keySet());
      Samples.arrays().forEach((name, array) -> assertSame(archive.get(name), array));
    }
  }

  @Test
  void textFilesStillOpen() throws IOException {
    CsvOptions commas = CsvOptions.DEFAULT.delimiter(",");
    assertSame(Csv.loadtxt(RELEASED.resolve("floats.txt")), FLOATS);
    assertSame(Csv.loadtxt(RELEASED.resolve("floats.csv"), commas), FLOATS);
    assertSame(Csv.loadtxt(RELEASED.resolve("integers.csv"), commas.dtype(DType.INT64)), INTEGERS);
    assertSame(matrixOf("floats.csv", "x", "=y"), FLOATS);
    assertSame(matrixOf("shortest.csv", "x", "=y"), FLOATS);
    assertSame(matrixOf("integers.csv", "id", "n"), INTEGERS);
  }

  @Test
  void blobsStillOpen() throws IOException {
    byte[] bytes = Files.readAllBytes(RELEASED.resolve("nest.blob"));
    Blob nest = Samples.NEST.wrap(MemorySegment.ofArray(bytes));
    assertThat(nest.member("tag").get(Byte.class)).isEqualTo((byte) -7);
    assertThat(nest.array("rows").item(0).asArray().item(0).get(Float.class)).isEqualTo(1.5f);
    assertThat(nest.array("eggs").chain(2, "next")).containsExactly(2, 0);
    assertThat(nest.array("eggs").item(0).get(Egg.class))
        .isEqualTo(new Egg(0, -1, (byte) 3, 2.25, true, Colour.BLUE));
  }
}
