package dev.fuselage.arrow;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.io.NamedArrays;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * Reads Arrow IPC files, also known as Feather, plain or compressed.
 *
 * {@snippet :
 * try {
 *   NdArray delay = ArrowFiles.read(Path.of("flights.arrow")).get("delay");
 * } catch (java.nio.file.NoSuchFileException notDownloaded) {
 *   IO.println(notDownloaded.getMessage());
 * }
 * }
 */
public final class ArrowFiles {
  private ArrowFiles() {}

  /**
   * The file's columns. Each is read when it is asked for, from all record batches, as {@link
   * ArrowColumn#valuesOrNaN} gives it. A name that ends in {@code .arrows} is in Arrow's streaming
   * format.
   */
  public static NamedArrays read(Path file) throws IOException {
    Schema schema = withReader(file, reader -> reader.getVectorSchemaRoot().getSchema());
    return new Columns(
        schema,
        name -> {
          try {
            return withReader(file, reader -> column(reader, name));
          } catch (IOException failure) {
            throw new UncheckedIOException(failure);
          }
        });
  }

  private interface Reading<T> {
    T from(ArrowReader reader) throws IOException;
  }

  private static <T> T withReader(Path file, Reading<T> reading) throws IOException {
    try (FileChannel channel = FileChannel.open(file);
        BufferAllocator allocator = new RootAllocator(Runtime.getRuntime().maxMemory())) {
      try (ArrowReader reader =
          file.toString().endsWith(".arrows")
              ? new ArrowStreamReader(channel, allocator, CommonsCompressionFactory.INSTANCE)
              : new ArrowFileReader(channel, allocator, CommonsCompressionFactory.INSTANCE)) {
        return reading.from(reader);
      } catch (DTypeException | MemoryLimitException | EvaluationInterruptedException ours) {
        throw ours;
      } catch (RuntimeException | IOException damaged) {
        throw new FileFormatException(
            file.toString(), "not a whole Arrow IPC file (" + damaged.getMessage() + ")");
      }
    }
  }

  private static NdArray column(ArrowReader reader, String name) throws IOException {
    FieldVector vector = reader.getVectorSchemaRoot().getVector(name);
    List<NdArray> batches = new ArrayList<>();
    do {
      try (Arena arena = Arena.ofShared()) {
        batches.add(
            Nd.array(
                ArrowColumn.of(vector, arena)
                    .valuesOrNaN())); // empty at first, which gives the shape
      }
    } while (reader.loadNextBatch());
    return batches.size() == 2 ? batches.getLast() : Nd.concatenate(batches, 0).eval();
  }
}
