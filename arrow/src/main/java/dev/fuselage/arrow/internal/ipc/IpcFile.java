package dev.fuselage.arrow.internal.ipc;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.arrow.internal.column.ArrowTypes;
import dev.fuselage.arrow.internal.column.Chunk;
import dev.fuselage.arrow.internal.column.Decoder;
import dev.fuselage.internal.columnar.Batches;
import dev.fuselage.internal.columnar.Cells;
import dev.fuselage.internal.columnar.FileStamp;
import dev.fuselage.internal.columnar.Reading;
import dev.fuselage.io.Progress;
import dev.fuselage.io.Table;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** An Arrow file or stream, of which only the metadata has been read. */
public final class IpcFile implements Table.Source {
  private final Reading reading;
  private final FileStamp stamp;
  private final Fields fields;
  private final List<Batch> batches;
  private final long rowCount;
  private final @Nullable Number filler;

  private IpcFile(Reading reading, FileStamp stamp, Contents contents, @Nullable Number filler) {
    this.reading = reading;
    this.stamp = stamp;
    this.fields = new Fields(contents.schema());
    this.batches = contents.batches();
    this.rowCount = batches.stream().mapToLong(Batch::rowCount).reduce(0, Math::addExact);
    this.filler = filler;
  }

  public static IpcFile open(Path file, @Nullable Number filler) throws IOException {
    Reading reading = new Reading("Arrow", file.toString());
    FileStamp stamp = FileStamp.of(file);
    try (FileChannel channel = stamp.open()) {
      Input input = new Input(channel, stamp.size());
      return reading.metadata(() -> new IpcFile(reading, stamp, Contents.of(input), filler));
    }
  }

  @Override
  public String description() {
    return reading.source();
  }

  @Override
  public List<String> names() {
    return fields.names();
  }

  @Override
  public long rowCount() {
    return rowCount;
  }

  @Override
  public Table.Kind kind(int column) {
    try {
      return ArrowTypes.kindOf(fields.typed(column));
    } catch (RuntimeException reasonThatReadingGives) {
      return Table.Kind.UNSUPPORTED;
    }
  }

  @Override
  public Object read(int column) {
    return reading.column(
        names().get(column),
        () -> {
          Field field = fields.typed(column);
          ArrowTypes.kindOf(field);
          Decoder decoder = new Decoder(field);
          Object values = decoder.toColumn(cells(column, field, decoder), filler);
          return values instanceof NdArray array ? array.eval() : values;
        });
  }

  /** A column of numbers with NaN for its nulls, whatever that rounds. */
  public NdArray numbersOrNaN(int column) {
    return reading.column(
        names().get(column),
        () -> {
          Field field = fields.typed(column);
          ArrowTypes.requireNumbers(field, "ArrowFiles.readTable");
          return cells(column, field, new Decoder(field)).orNaN().eval();
        });
  }

  private Cells cells(int column, Field field, Decoder decoder) throws IOException {
    DictionaryEncoding encoding = field.getDictionary();
    Cells none = decoder.decode(Chunk.empty(field));
    Cells dictionary = none;
    List<Cells> parts = new ArrayList<>();
    try (FileChannel channel = stamp.open();
        Progress.Task task = Progress.current().start(description(), stamp.size())) {
      for (Batch batch : batches) {
        BatchReader reader = new BatchReader(new Input(channel, stamp.size()), batch);
        try (Arena arena = Arena.ofConfined()) {
          if (batch.rowCount() > 0) {
            for (int before = 0; before < column; before++) {
              reader.skip(fields.raw(before));
            }
            Chunk chunk = reader.read(fields.raw(column), arena);
            parts.add(
                encoding == null
                    ? decoder.decode(chunk).map(Nd::array)
                    : dictionary.lookUp(Decoder.indices(encoding, chunk)).map(Nd::array));
          } else if (encoding != null
              && batch.dictionary() != null
              && batch.dictionary().id() == encoding.getId()) {
            Cells entries = decoder.decode(reader.read(fields.raw(column), arena)).map(Nd::array);
            boolean adds = Objects.requireNonNull(batch.dictionary()).isDelta();
            dictionary = adds ? Batches.join(List.of(dictionary, entries)) : entries;
          }
        }
        task.advanceTo(batch.end());
      }
    }
    return Batches.join(parts.isEmpty() ? List.of(none.map(Nd::array)) : parts);
  }
}
