package dev.fuselage.arrow;

import dev.fuselage.arrow.internal.column.ArrowTypes;
import dev.fuselage.arrow.internal.column.Chunk;
import dev.fuselage.arrow.internal.column.Decoder;
import dev.fuselage.internal.columnar.Batches;
import dev.fuselage.internal.columnar.Cells;
import dev.fuselage.internal.columnar.Damage;
import dev.fuselage.internal.columnar.NoArrayForm;
import dev.fuselage.internal.columnar.Reading;
import dev.fuselage.io.Table;
import java.lang.foreign.Arena;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;

/** A record batch whose buffers are held at once, and decoded when their column is asked for. */
final class BatchSource implements Table.Source {
  private static final Reading READING = new Reading("Arrow", "the record batch");

  private record Column(String name, Table.Kind kind, Reading.Step<Object> values) {}

  private final Arena arena;
  private final long rowCount;
  private final List<Column> columns;

  BatchSource(VectorSchemaRoot batch, DictionaryProvider dictionaries, Arena arena) {
    this.arena = arena;
    this.rowCount = batch.getRowCount();
    this.columns =
        batch.getFieldVectors().stream().map(vector -> hold(vector, dictionaries, arena)).toList();
  }

  @Override
  public String description() {
    return READING.source();
  }

  @Override
  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  @Override
  public long rowCount() {
    return rowCount;
  }

  @Override
  public Table.Kind kind(int column) {
    return columns.get(column).kind();
  }

  @Override
  public Object read(int column) {
    if (!arena.scope().isAlive()) {
      throw new IllegalStateException("the arena of this record batch's table is closed");
    }
    return READING.column(columns.get(column).name(), columns.get(column).values());
  }

  private static Column hold(FieldVector vector, DictionaryProvider dictionaries, Arena arena) {
    try {
      DictionaryEncoding encoding = vector.getField().getDictionary();
      FieldVector entries = encoding == null ? vector : dictionary(encoding, dictionaries);
      Table.Kind kind = ArrowTypes.kindOf(entries.getField());
      Decoder decoder = new Decoder(entries.getField());
      Chunk values = Chunk.of(entries, arena);
      Chunk indices = encoding == null ? values : Chunk.of(vector, arena);
      return new Column(
          vector.getName(),
          kind,
          () -> {
            Cells cells = decoder.decode(values);
            if (encoding != null) {
              cells = cells.lookUp(Decoder.indices(encoding, indices));
            }
            return decoder.toColumn(Batches.join(List.of(cells)), null);
          });
    } catch (NoArrayForm | Damage reason) {
      return new Column(
          vector.getName(),
          Table.Kind.UNSUPPORTED,
          () -> {
            throw reason;
          });
    }
  }

  private static FieldVector dictionary(DictionaryEncoding encoding, DictionaryProvider provider) {
    Dictionary dictionary = provider.lookup(encoding.getId());
    if (dictionary == null) {
      throw new Damage("it needs dictionary " + encoding.getId() + " from a DictionaryProvider");
    }
    return dictionary.getVector();
  }
}
