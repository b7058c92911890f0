package dev.fuselage.arrow;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.arrow.internal.column.ArrowTypes;
import dev.fuselage.arrow.internal.column.Chunk;
import dev.fuselage.io.NamedArrays;
import dev.fuselage.io.Table;
import dev.fuselage.type.DType;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Arrays and tables as Arrow vectors and record batches, which the caller closes. A large lazy
 * array is computed straight into Arrow's memory.
 *
 * {@snippet :
 * try (var allocator = new org.apache.arrow.memory.RootAllocator();
 *     var batch = ArrowVectors.toBatch(Map.of("xyz", Nd.ones(5, 3)), allocator);
 *     var arena = Arena.ofShared()) {
 *   assert ArrowVectors.columns(batch, arena).get("xyz").shape(1) == 3;
 * }
 * }
 */
public final class ArrowVectors {
  private ArrowVectors() {}

  /** A vector with no nulls. Each axis after the first is a fixed-size list. */
  public static FieldVector toVector(String name, NdArray values, BufferAllocator allocator) {
    return toVector(name, values, Nd.asarray(true), allocator);
  }

  /** A vector whose values are null where the mask, which is broadcast, is false. */
  public static FieldVector toVector(
      String name, NdArray values, NdArray valid, BufferAllocator allocator) {
    if (values.ndim() == 0
        || values.size() > Integer.MAX_VALUE
        || values.shape(0) > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "an Arrow vector has at least one axis and under 2^31 values, unlike " + values);
    }
    return toVector(ArrowTypes.fieldOf(name, values, 1), values, valid, allocator);
  }

  static FieldVector toVector(
      Field field, NdArray values, NdArray valid, BufferAllocator allocator) {
    FieldVector vector = field.createVector(allocator);
    try (Arena arena = Arena.ofShared()) {
      fill(vector, (int) values.shape(0), values, valid.broadcastTo(values.shape()), arena);
    } catch (RuntimeException failure) {
      vector.close();
      throw failure;
    }
    return vector;
  }

  /** A record batch of arrays that have one length, in the map's order. */
  public static VectorSchemaRoot toBatch(
      Map<String, ? extends NdArray> columns, BufferAllocator allocator) {
    if (columns.values().stream().map(column -> column.shape(0)).distinct().count() > 1) {
      throw new IllegalArgumentException(
          "the columns of a record batch must have one length: " + columns);
    }
    return batchOf(
        columns.keySet(),
        name -> toVector(name, Objects.requireNonNull(columns.get(name)), allocator));
  }

  /**
   * A record batch of a table's columns. Text is {@code utf8}, dates are {@code date32}, and other
   * times are timestamps, whose zone is UTC if they are instants. Their gaps are nulls; NaN stays.
   */
  public static VectorSchemaRoot toBatch(Table table, BufferAllocator allocator) {
    return batchOf(
        table.names(),
        name ->
            switch (table.kind(name)) {
              case TEXT -> TextAndTimeVectors.of(name, table.text(name), allocator);
              case TIMES -> TextAndTimeVectors.of(name, table.times(name), allocator);
              case NUMBERS, UNSUPPORTED -> toVector(name, table.get(name), allocator);
            });
  }

  /**
   * The columns of a record batch, each as {@link ArrowColumn#values} gives it when it is asked
   * for.
   */
  public static NamedArrays columns(VectorSchemaRoot batch, Arena arena) {
    return new Columns(
        batch.getSchema().getFields().stream().map(Field::getName).toList(),
        column -> ArrowColumn.of(batch.getVector(column), arena).values());
  }

  /**
   * A record batch as a table of numbers, text and times, read as {@link ArrowFiles#readTable}
   * reads a file. It holds on to the vectors' memory until the arena closes, so a reader may load
   * its next batch meanwhile. Numbers without nulls share that memory.
   */
  public static Table table(VectorSchemaRoot batch, Arena arena) {
    return table(batch, new DictionaryProvider.MapDictionaryProvider(), arena);
  }

  /** The same for a batch that has dictionaries. An {@code ArrowReader} provides its own. */
  public static Table table(VectorSchemaRoot batch, DictionaryProvider dictionaries, Arena arena) {
    return Table.from(new BatchSource(batch, dictionaries, arena));
  }

  private static VectorSchemaRoot batchOf(
      Collection<String> names, Function<String, FieldVector> convert) {
    List<FieldVector> vectors = new ArrayList<>();
    try {
      names.forEach(name -> vectors.add(convert.apply(name)));
    } catch (RuntimeException failure) {
      vectors.forEach(FieldVector::close);
      throw failure;
    }
    return new VectorSchemaRoot(vectors);
  }

  private static void fill(
      FieldVector vector, int count, NdArray values, NdArray valid, Arena arena) {
    if (vector instanceof FixedSizeListVector list) {
      list.allocateNew();
      for (int i = 0; i < count; i++) {
        list.setNotNull(i);
      }
      fill(list.getDataVector(), count * list.getListSize(), values, valid, arena);
    } else {
      ((BaseFixedWidthVector) vector).allocateNew(count);
      pack(valid, vector.getValidityBuffer(), arena);
      if (values.dtype() == DType.BOOL) {
        pack(values, vector.getDataBuffer(), arena);
      } else {
        values.copyTo(Chunk.share(vector.getDataBuffer(), arena));
      }
    }
    vector.setValueCount(count);
  }

  private static void pack(NdArray flags, ArrowBuf target, Arena arena) {
    NdArray padded =
        Nd.pad(
            flags.astype(DType.BOOL).ravel(),
            new long[][] {{0, Math.floorMod(-flags.size(), Byte.SIZE)}},
            false);
    NdArray bits =
        padded
            .reshape(padded.size() / Byte.SIZE, Byte.SIZE)
            .leftShift(Nd.arange(0, Byte.SIZE, 1, DType.UINT8));
    Ufunc.BITWISE_OR.reduce(bits, 1).copyTo(Chunk.share(target, arena));
  }
}
