package dev.fuselage.arrow;

import static dev.fuselage.arrow.ArrowFilesTest.FIXTURES;
import static dev.fuselage.arrow.ArrowFilesTest.WORDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Nd;
import dev.fuselage.error.DTypeException;
import dev.fuselage.io.Table;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.util.Text;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Tables to and from record batches in memory. */
class BatchTablesTest {
  private final BufferAllocator allocator = new RootAllocator();
  private final Arena arena = Arena.ofShared();

  @AfterEach
  void nothingLeaks() {
    arena.close();
    allocator.close();
  }

  @Test
  void aTableBecomesABatchAndComesBack() {
    List<LocalDate> days = Arrays.asList(LocalDate.of(1, 1, 1), null, LocalDate.EPOCH, null);
    List<Instant> instants = Arrays.asList(null, Instant.ofEpochMilli(-1), null, Instant.EPOCH);
    LocalDateTime noon = LocalDateTime.of(2024, 2, 29, 12, 0);
    Table table =
        Table.of("word", WORDS)
            .with("day", days)
            .with("at", instants)
            .with("local", List.of(noon, noon, noon, noon))
            .with("x", Nd.linspace(0, 3, 4));
    try (VectorSchemaRoot batch = ArrowVectors.toBatch(table, allocator)) {
      assertThat(batch.getSchema().getFields())
          .map(field -> field.getType().toString())
          .containsExactly(
              "Utf8",
              "Date(DAY)",
              "Timestamp(MILLISECOND, UTC)",
              "Timestamp(SECOND, null)",
              "FloatingPoint(DOUBLE)");
      assertThat(batch.getVector("word").getObject(3)).hasToString(WORDS.get(3));
      assertThat(batch.getVector("local").getObject(0)).isEqualTo(noon);
      Table back = ArrowVectors.table(batch, arena);
      assertThat(back.text("word").strings()).isEqualTo(WORDS);
      assertThat(back.times("day").dates()).isEqualTo(days);
      assertThat(back.times("at").instants()).isEqualTo(instants);
      back.get("x").at(1).set(7.0);
      assertThat(((Float8Vector) batch.getVector("x")).get(1)).isEqualTo(7);
    }
  }

  @Test
  void eachBatchOfAReaderKeepsItsOwnRowsAndDictionary() throws IOException {
    List<Table> tables = new ArrayList<>();
    try (var in = Files.newInputStream(FIXTURES.resolve("replaced.arrows"));
        var reader = new ArrowStreamReader(in, allocator)) {
      while (reader.loadNextBatch()) {
        tables.add(ArrowVectors.table(reader.getVectorSchemaRoot(), reader, arena));
      }
    }
    assertThat(tables.stream().flatMap(table -> table.text("bird").strings().stream()))
        .containsExactly("owl", "wren", "tit", null, "wren", "jay", "owl");
  }

  @Test
  void viewsAndDictionariesAreReadBesideAnUnsupportedColumn() {
    DictionaryEncoding encoding = new DictionaryEncoding(5, false, null);
    try (var words = new ViewVarCharVector("word", allocator);
        var codes =
            new IntVector(
                "code", new FieldType(true, encoding.getIndexType(), encoding), allocator);
        var structs = StructVector.empty("struct", allocator);
        var millis = new DateMilliVector("date64", allocator)) {
      words.allocateNew();
      for (int row = 0; row < 4; row++) {
        if (WORDS.get(row) != null) {
          words.setSafe(row, new Text(WORDS.get(row)));
        }
        codes.setSafe(row, 3 - row);
        millis.setSafe(row, 1000);
      }
      VectorSchemaRoot batch = VectorSchemaRoot.of(structs, words, codes, millis);
      batch.setRowCount(4);
      var dictionaries = new MapDictionaryProvider(new Dictionary(words, encoding));
      Table table = ArrowVectors.table(batch, dictionaries, arena);
      assertThat(table.text("word").strings()).isEqualTo(WORDS);
      assertThat(table.text("code").strings()).isEqualTo(WORDS.reversed());
      assertThat(table.times("date64").dateTimes().getFirst().getSecond()).isEqualTo(1);
      assertThatThrownBy(() -> table.get("struct")).isInstanceOf(DTypeException.class);
      assertThatThrownBy(() -> ArrowVectors.table(batch, arena).text("code"))
          .hasMessageContaining("DictionaryProvider");
      codes.set(0, -1);
      assertThatThrownBy(() -> ArrowVectors.table(batch, dictionaries, arena).text("code"))
          .hasMessageContaining("outside its dictionary");
    }
  }

  @Test
  void aVectorOfTensorsHasTheirShape() {
    Map<String, String> metadata =
        Map.of(
            "ARROW:extension:name", "arrow.fixed_shape_tensor",
            "ARROW:extension:metadata", "{ \"shape\": [2, 3], \"permutation\": [1, 0] }");
    FieldType type = new FieldType(true, new ArrowType.FixedSizeList(6), null, metadata);
    try (var tensors = new FixedSizeListVector("t", allocator, type, null)) {
      IntVector items =
          tensors
              .<IntVector>addOrGetVector(FieldType.nullable(new ArrowType.Int(32, true)))
              .getVector();
      tensors.setNotNull(0);
      for (int i = 0; i < 6; i++) {
        items.setSafe(i, i);
      }
      tensors.setValueCount(1);
      assertThat(ArrowColumn.of(tensors, arena).values().format())
          .isEqualTo("[[[0 3]\n  [1 4]\n  [2 5]]]");
    }
  }

  @Test
  void aColumnCannotBeReadOnceItsArenaIsClosed() {
    Table table;
    try (Arena brief = Arena.ofShared();
        VectorSchemaRoot batch = ArrowVectors.toBatch(Table.of("word", WORDS), allocator)) {
      table = ArrowVectors.table(batch, brief);
    }
    assertThatIllegalStateException().isThrownBy(() -> table.text("word"));
  }
}
