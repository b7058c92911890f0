package dev.fuselage.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.io.Table;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files of other writers, which {@code src/test/python/make_fixtures.py} describes. */
class ParquetFilesTest {
  static final Path FIXTURES = Path.of("src/test/resources");
  private static final double NAN = Double.NaN;

  private static Table types;

  @BeforeAll
  static void open() throws IOException {
    types = table("types");
  }

  private static Table table(String name) throws IOException {
    return ParquetFiles.readTable(FIXTURES.resolve(name + ".parquet"));
  }

  static Stream<String> writers() {
    return Stream.concat(
        Stream.of("pyarrow-v2"),
        Stream.of("pyarrow-", "polars-", "duckdb-", "spark-")
            .flatMap(writer -> Stream.of("snappy", "gzip", "zstd", "lz4").map(writer::concat)));
  }

  @ParameterizedTest
  @MethodSource("writers")
  void eachWriterAndCodecGivesTheSameTable(String file) throws IOException {
    Table table = table(file);
    assertThat(table.rowCount()).isEqualTo(40);
    assertThat(table.get("id").dtype()).isEqualTo(DType.INT64);
    Instant start = Instant.parse("2024-02-28T00:00:00Z");
    for (int i = 0; i < 40; i++) {
      assertThat(table.get("id").at(i).getLong()).isEqualTo(i);
      assertThat((Double) table.get("x").at(i).getDouble())
          .isEqualTo((Double) (i % 7 == 0 ? NAN : i / 4.0));
      assertThat(table.text("name").strings().get(i)).isEqualTo(i % 11 == 0 ? null : "é" + i % 5);
      assertThat(table.times("day").dates().get(i))
          .isEqualTo(LocalDate.of(2024, 2, 28).plusDays(i));
      assertThat(table.times("at").instants().get(i))
          .isEqualTo(i == 3 ? null : start.plus(i, ChronoUnit.MICROS));
      assertThat(table.get("price").at(i).getDouble()).isEqualTo((i - 20) / 10.0);
      assertThat(table.get("pair").at(i, 1).getLong()).isEqualTo(-i);
    }
  }

  @Test
  void everyNumericTypeKeepsItsDtypeAndRange() {
    for (DType dtype : DType.numbers().stream().filter(DType::isScalar).toList()) {
      NdArray column = types.get(dtype.toString());
      assertThat(column.dtype()).isEqualTo(dtype);
      int bits = Byte.SIZE * (int) dtype.byteSize();
      if (dtype.isFloat()) {
        assertThat(column.toDoubleArray()).containsExactly(Double.NEGATIVE_INFINITY, 0, 1, 1.5);
      } else if (dtype.isInteger()) {
        long least = dtype.kind() == DType.Kind.SIGNED ? -1L << (bits - 1) : 0;
        long greatest = least == 0 ? -1L >>> (Long.SIZE - bits) : ~least;
        assertThat(column.astype(DType.INT64).toLongArray()).containsExactly(least, 0, 1, greatest);
      } else {
        assertThat(column.toBooleanArray()).containsExactly(true, false, false, true);
      }
    }
    assertThat(types.get("count").toLongArray()).containsExactly((1L << 53) + 1, -1, 0, 5);
  }

  @Test
  void nullsAreNeverValues() throws IOException {
    assertThat(types.get("flags").toDoubleArray()).containsExactly(1, 0, NAN, 1);
    assertThat(types.get("nulls").toDoubleArray()).containsExactly(NAN, NAN, NAN, NAN);
    assertThat(types.get("half").toDoubleArray()).containsExactly(1.5, NAN, -2, 4);
    assertThat(types.text("coded").strings()).containsExactly("wren", null, "", "wren");
    assertThatThrownBy(() -> types.get("ids")).hasMessageContainingAll("'ids'", "filler");
    assertThat(
            ParquetFiles.readTable(FIXTURES.resolve("types.parquet"), -1).get("ids").toLongArray())
        .containsExactly((1L << 53) + 1, -1, 3, 4);
  }

  @Test
  void listsOfOneLengthAreAxes() {
    assertThat(types.get("grids").shape()).containsExactly(4, 2, 2);
    assertThat(types.get("grids").slice("1:").toDoubleArray())
        .containsExactly(NAN, NAN, NAN, NAN, 1, 2, NAN, NAN, 5, NAN, 7, 8);
    NdArray logical = Nd.arange(96).reshape(4, 2, 3, 4).transpose(0, 3, 1, 2);
    assertThat(Nd.arrayEqual(types.get("permuted"), logical)).isTrue();
  }

  @Test
  void timestampsKeepTheirUnit() throws IOException {
    Map.of("ms", ChronoUnit.MILLIS, "us", ChronoUnit.MICROS, "ns", ChronoUnit.NANOS)
        .forEach(
            (name, unit) -> {
              assertThat(types.times(name).type()).isEqualTo(LocalDateTime.class);
              assertThat(types.times(name).counts(unit).toLongArray())
                  .containsExactly(-1, Long.MIN_VALUE, 0, 1500);
            });
    Table old = table("int96");
    assertThat(old.times("ns").counts().toLongArray()).containsExactly(-1, Long.MIN_VALUE, 0, 1500);
    assertThat(old.times("far").instants())
        .containsExactly(
            Instant.parse("9999-12-31T00:00:00Z"),
            null,
            Instant.parse("1600-01-01T01:00:00Z"),
            Instant.EPOCH);
  }

  @Test
  void aNameIsNeverTakenForAPathIntoAStruct() {
    assertThat(types.get("b").toLongArray()).containsExactly(5, 6, 7, 8);
    assertThat(types.get("s.a").toLongArray()).containsExactly(9, 10, 11, 12);
    assertThat(types.get("Sepal.Length").toDoubleArray()).containsExactly(0.5, 1.5, 2.5, 3.5);
  }

  @Test
  void aColumnThatCannotBeReadIsRefusedByName() {
    Map.of(
            "s", "structs",
            "map", "maps",
            "bytes", "binary data",
            "clock", "TIME",
            "ragged", "lists of different lengths",
            "texts", "lists of text")
        .forEach(
            (name, content) ->
                assertThatThrownBy(() -> types.get(name))
                    .isInstanceOf(DTypeException.class)
                    .hasMessageContaining("'" + name + "' holds " + content));
    assertThat(types.kind("map")).isEqualTo(Table.Kind.UNSUPPORTED);
    assertThatThrownBy(() -> types.get("brotli"))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining("BROTLI");
  }

  @Test
  void aFileWithNoRowsStillHasItsTypes() throws IOException {
    Table empty = table("empty");
    assertThat(empty.names()).isEqualTo(List.of("coded", "uint8", "grids", "ms"));
    assertThat(empty.get("uint8").dtype()).isEqualTo(DType.UINT8);
    assertThat(empty.get("grids").size()).isZero();
    assertThat(empty.text("coded").strings()).isEmpty();
    assertThat(empty.times("ms").unit()).isEqualTo(ChronoUnit.MILLIS);
  }
}
