package dev.fuselage.spark;

import dev.fuselage.Index;
import dev.fuselage.NdArray;
import dev.fuselage.io.MappedArray;
import dev.fuselage.io.Npy;
import dev.fuselage.spark.internal.job.ColumnType;
import dev.fuselage.spark.internal.job.Primitive;
import dev.fuselage.spark.internal.job.TaskCores;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.io.Serializable;
import java.lang.foreign.Arena;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Reads a folder of .npy files as the rows of one array. The folder must have the same path on the
 * driver and on every executor, as on a shared file system.
 *
 * {@snippet :
 * import dev.fuselage.spark.*;
 * import org.apache.spark.sql.SparkSession;
 * Callable<NdArray> columnSums = () ->
 *     Batches.of(NpyShards.read(SparkSession.active(), Path.of("shards"), 100_000), "value")
 *         .reduce(Ufunc.ADD)
 *         .orElseThrow();
 * }
 */
public final class NpyShards {
  private static final String VALUE = "value";

  /** How many elements a task turns into cells at a time. */
  private static final long ELEMENTS_AT_ONCE = 1 << 18;

  private NpyShards() {}

  /**
   * The columns {@code row}, which counts through the files in the order of their names, and {@code
   * value}. Unsigned integers and float16 are widened to a type that Spark has.
   *
   * @param blockRows the most rows in one partition, which maps only its own part of a file
   * @throws IllegalArgumentException if there is no file, or the files' rows differ in dtype or
   *     shape
   */
  public static Dataset<Row> read(SparkSession spark, Path folder, long blockRows)
      throws IOException {
    if (blockRows < 1) {
      throw new IllegalArgumentException("a block has at least 1 row, not " + blockRows);
    }
    List<Path> files = filesIn(folder);
    Shard first = Shard.of(files.getFirst());
    ColumnType type = first.columnType();
    List<Block> blocks = new ArrayList<>();
    long firstRow = 0;
    for (Path file : files) {
      Shard shard = Shard.of(file);
      if (!shard.dtype().equals(first.dtype()) || !shard.rowShape().equals(first.rowShape())) {
        throw new IllegalArgumentException(shard + ", but " + first);
      }
      for (long start = 0; start < shard.rows(); start += Math.min(blockRows, shard.rows())) {
        blocks.add(
            new Block(
                file.toAbsolutePath().toString(),
                firstRow,
                start,
                start + Math.min(blockRows, shard.rows() - start),
                type));
      }
      firstRow += shard.rows();
    }
    // No SparkContext is used, as a Spark Connect client has none.
    FlatMapFunction<Long, Row> rowsOf = block -> blocks.get(block.intValue()).rows();
    return spark
        .range(0, blocks.size(), 1, Math.max(1, blocks.size()))
        .flatMap(
            rowsOf,
            Encoders.row(
                new StructType()
                    .add("row", DataTypes.LongType, false)
                    .add(VALUE, type.sparkType(false), false)));
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      // Hidden files are other programs' notes, such as macOS's ._name.npy.
      List<Path> files =
          all.filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.npy"))
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw new IllegalArgumentException(folder + " has no .npy file");
      }
      return files;
    }
  }

  private record Shard(Path file, DType dtype, long rows, List<Long> rowShape) {
    static Shard of(Path file) throws IOException {
      try (MappedArray mapped = Npy.map(file, FileChannel.MapMode.READ_ONLY)) {
        NdArray array = mapped.array();
        if (array.ndim() == 0) {
          throw new IllegalArgumentException(file + " holds one number, not rows");
        }
        return new Shard(
            file,
            array.dtype(),
            array.shape(0),
            Arrays.stream(array.shape()).skip(1).boxed().toList());
      }
    }

    ColumnType columnType() {
      return Primitive.holding(dtype)
          .map(primitive -> new ColumnType(VALUE, primitive, rowShape.size()))
          .orElseThrow(() -> new IllegalArgumentException(this + ", for which Spark has no type"));
    }

    @Override
    public String toString() {
      return "%s has rows of %s in shape %s".formatted(file, dtype, rowShape);
    }
  }

  /**
   * Rows {@code start} to {@code end} of a file, whose own first row is {@code firstRow} in all.
   */
  private record Block(String file, long firstRow, long start, long end, ColumnType type)
      implements Serializable {
    Iterator<Row> rows() throws IOException {
      NdArray array = Npy.map(Path.of(file), FileChannel.MapMode.READ_ONLY, Arena.ofAuto());
      long step = Math.max(1, ELEMENTS_AT_ONCE / Math.max(1, array.size() / array.shape(0)));
      return LongStream.iterate(start, from -> from < end, from -> from + step)
          .boxed()
          .flatMap(
              from -> {
                NdArray part = array.slice(Index.range(from, Math.min(end, from + step)));
                Object elements = TaskCores.call(() -> type.primitive().elementsOf(part));
                List<Object> cells = nest(elements, part.shape(), 0, 0);
                return IntStream.range(0, cells.size())
                    .mapToObj(i -> RowFactory.create(firstRow + from + i, cells.get(i)));
              })
          .iterator();
    }

    /**
     * The items of the sub-array that is number {@code outer} among those that start at an axis.
     */
    private List<Object> nest(Object elements, long[] shape, int axis, int outer) {
      int count = (int) shape[axis];
      List<Object> items = new ArrayList<>(count);
      for (int i = outer * count; items.size() < count; i++) {
        items.add(
            axis == type.depth()
                ? type.primitive().get(elements, i)
                : CollectionConverters.asScala(nest(elements, shape, axis + 1, i)));
      }
      return items;
    }
  }
}
