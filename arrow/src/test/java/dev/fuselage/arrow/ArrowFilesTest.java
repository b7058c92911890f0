package dev.fuselage.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.io.Table;
import dev.fuselage.io.TimeColumn;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of other writers, which {@code src/test/python/make_fixtures.py} describes. */
class ArrowFilesTest {
  static final Path FIXTURES = Path.of("src/test/resources");
  static final List<String> TYPES =
      List.of("types.arrow", "types-stream.arrow", "types-0.14.arrow");
  static final List<String> WORDS =
      Arrays.asList("wren", null, "", "a name too long to lie inside its view, é😀");

  private static Table table(String name) throws IOException {
    return ArrowFiles.readTable(FIXTURES.resolve(name));
  }

  @ParameterizedTest
  @FieldSource("TYPES")
  void textHasEachOfItsLayouts(String file) throws IOException {
    Table table = table(file);
    for (String name : List.of("utf8", "large", "view")) {
      assertThat(table.text(name).strings()).isEqualTo(WORDS);
    }
    assertThat(table.text("coded").strings()).containsExactly("wren", null, null, WORDS.get(3));
    assertThat(table.text("view").codes().toIntArray()).containsExactly(2, -1, 0, 1);
  }

  @ParameterizedTest
  @FieldSource("TYPES")
  void timesKeepTheirUnitAndAreInstantsOnlyWithAZone(String file) throws IOException {
    Table table = table(file);
    for (String name : List.of("date32", "date64")) {
      assertThat(table.times(name).dates())
          .containsExactly(
              LocalDate.of(1969, 12, 31), null, LocalDate.EPOCH, LocalDate.of(2024, 2, 29));
    }
    assertThat(table.times("coded dates").dates())
        .containsExactly(LocalDate.of(1970, 1, 4), null, null, LocalDate.of(1970, 1, 4));
    Map.of(
            "s", ChronoUnit.SECONDS,
            "ms", ChronoUnit.MILLIS,
            "us", ChronoUnit.MICROS,
            "ns", ChronoUnit.NANOS)
        .forEach(
            (name, unit) -> {
              TimeColumn local = table.times(name);
              assertThat(local.type()).isEqualTo(LocalDateTime.class);
              assertThat(local.unit()).isEqualTo(unit);
              assertThat(local.counts().toLongArray()).containsExactly(-1, Long.MIN_VALUE, 0, 1500);
              assertThat(table.times(name + " zoned").instants())
                  .containsExactly(
                      Instant.EPOCH.minus(1, unit),
                      null,
                      Instant.EPOCH,
                      Instant.EPOCH.plus(1500, unit));
            });
  }

  @ParameterizedTest
  @FieldSource("TYPES")
  void numbersComeFromDictionariesDecimalsAndLists(String file) throws IOException {
    Table table = table(file);
    double nan = Double.NaN;
    assertThat(table.get("coded numbers").format()).isEqualTo("[20 10 10 20]");
    assertThat(table.get("flags").format()).isEqualTo("[ 1.  0. nan  1.]");
    assertThat(table.get("nulls").format()).isEqualTo("[nan nan nan nan]");
    assertThat(table.get("price").toDoubleArray()).containsExactly(0.1, nan, -12345.67, 0);
    assertThat(table.get("count").toLongArray()).containsExactly((1L << 53) + 1, -1, 0, 5);
    NdArray pairs = table.get("pairs");
    assertThat(pairs.shape()).containsExactly(4, 2);
    assertThat(pairs.dtype()).isEqualTo(DType.FLOAT32);
    assertThat(pairs.toDoubleArray()).containsExactly(nan, nan, nan, nan, 1, 2, 3, nan);
  }

  @ParameterizedTest
  @FieldSource("TYPES")
  void aColumnWithNoArrayFormIsRefusedByName(String file) throws IOException {
    Table table = table(file);
    Map.of(
            "struct", "Struct",
            "map", "Map",
            "dense", "unions",
            "runs", "RunEndEncoded",
            "bytes", "BinaryView",
            "duration", "Duration",
            "ragged", "lists of different lengths",
            "texts", "lists of Utf8")
        .forEach(
            (name, content) ->
                assertThatThrownBy(() -> table.get(name))
                    .isInstanceOf(DTypeException.class)
                    .hasMessageContaining("'" + name + "' holds " + content));
    assertThat(table.kind("struct")).isEqualTo(Table.Kind.UNSUPPORTED);
  }

  @Test
  void tensorsHaveTheirLogicalShape() throws IOException {
    NdArray stored = Nd.arange(96).reshape(4, 2, 3, 4);
    assertThat(Nd.arrayEqual(table("types.arrow").get("tensor"), stored)).isTrue();
    NdArray permuted = ArrowFiles.read(FIXTURES.resolve("types.arrow")).get("permuted");
    assertThat(permuted.shape()).containsExactly(4, 4, 2, 3);
    assertThat(Nd.arrayEqual(permuted, stored.transpose(0, 3, 1, 2))).isTrue();
  }

  @Test
  void aNullNeverRoundsAWholeNumberUnasked() throws IOException {
    Path file = FIXTURES.resolve("types.arrow");
    assertThatThrownBy(() -> ArrowFiles.readTable(file).get("ids"))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContainingAll("'ids'", "filler");
    Table filled = ArrowFiles.readTable(file, -1);
    assertThat(filled.get("ids").toLongArray()).containsExactly((1L << 53) + 1, -1, 3, 4);
    assertThat(filled.get("small").format()).isEqualTo("[255   1  -1   2]");
    assertThat(filled.get("flags").format()).isEqualTo("[ 1  0 -1  1]");
    assertThat(ArrowFiles.readTable(file, 0).get("small").dtype()).isEqualTo(DType.UINT8);
    assertThat(ArrowFiles.readTable(file, Double.NaN).get("ids").toDoubleArray())
        .containsExactly(0x1p53, Double.NaN, 3, 4)
        .containsExactly(ArrowFiles.read(file).get("ids").toDoubleArray());
  }

  @Test
  void dictionariesGrowAndAreReplaced() throws IOException {
    assertThat(table("deltas.arrow").text("bird").strings())
        .containsExactly("owl", "wren", "tit", null, "wren");
    assertThat(table("replaced.arrows").text("bird").strings())
        .containsExactly("owl", "wren", "tit", null, "wren", "jay", "owl");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4.feather", "zstd.feather", "polars-lz4.arrow", "polars-zstd.arrow"})
  void compressedBuffersSpanBlocks(String file) throws IOException {
    Table table = table(file);
    assertThat(Nd.arrayEqual(table.get("cycle"), Nd.arange(40_000).mod(1009))).isTrue();
    if (file.startsWith("polars")) {
      assertThat(table.text("word").strings().subList(39_996, 40_000)).isEqualTo(WORDS);
    }
  }

  @Test
  void anLz4BlockMayCopyFromAStoredOne() throws IOException {
    NdArray noise = table("lz4.feather").get("noise");
    assertThat(Nd.arrayEqual(noise.slice("32768:"), noise.slice("1000:8232"))).isTrue();
    assertThat(noise.slice("32768:").max().toLong()).isGreaterThan(60_000);
  }
}
