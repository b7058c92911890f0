package dev.fuselage.spark;

import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import java.util.List;
import java.util.Optional;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;

/**
 * Some columns of a Dataset, as batches of arrays. A column of numbers or booleans gives a 1-d
 * array, and each level of {@code array<...>} adds an axis. It is immutable.
 *
 * {@snippet :
 * import dev.fuselage.spark.*;
 * import org.apache.spark.sql.*;
 * import org.apache.spark.sql.types.DataTypes;
 * UnaryOperator<Dataset<Row>> addDistance =
 *     points -> Batches.of(points, "x", "y").map("distance", DataTypes.DoubleType, Ufunc.HYPOT);
 * }
 *
 * <p>A row with a null in one of the columns, or inside one of its arrays, is not computed: its
 * result is null, and reductions skip it. Kernels use as many threads as the task has cores.
 */
public final class Batches {
  private static final int USUAL_ROWS = 8192;

  private final Dataset<Row> data;
  private final Batcher batcher;

  private Batches(Dataset<Row> data, Batcher batcher) {
    this.data = data;
    this.batcher = batcher;
  }

  /**
   * The columns of these names, in this order.
   *
   * @throws IllegalArgumentException if one is missing, or holds neither numbers nor arrays of them
   */
  public static Batches of(Dataset<Row> data, String... columns) {
    return new Batches(data, Batcher.of(data.schema(), List.of(columns), USUAL_ROWS));
  }

  /** With at most this many rows in a batch; the default is 8,192. */
  public Batches withRows(int rows) {
    if (rows < 1) {
      throw new IllegalArgumentException("a batch has at least 1 row, not " + rows);
    }
    return new Batches(data, new Batcher(batcher.columns(), rows));
  }

  /** The Dataset with one more column, of the function's results cast to {@code type}. */
  public Dataset<Row> map(String name, DataType type, BatchFunction function) {
    if (List.of(data.columns()).contains(name)) {
      throw new IllegalArgumentException("the Dataset has a column '" + name + "' already");
    }
    Batcher cutter = batcher;
    ColumnType output = ColumnType.of(name, type);
    MapPartitionsFunction<Row, Row> append =
        rows -> cutter.batches(rows).flatMap(batch -> batch.appending(function, output)).iterator();
    return data.mapPartitions(append, Encoders.row(data.schema().add(name, type)));
  }

  /** As {@link #map(String, DataType, BatchFunction)}, with a column for each argument. */
  public Dataset<Row> map(String name, DataType type, Ufunc function) {
    if (function.arity() != batcher.columns().size()) {
      throw new IllegalArgumentException(
          "%s takes %d columns, not %d"
              .formatted(function.name(), function.arity(), batcher.columns().size()));
    }
    return map(name, type, columns -> function.apply(columns.toArray()));
  }

  /**
   * As {@link #map(String, DataType, BatchFunction)}, with the last expression of a NumPy script,
   * whose variables are the columns.
   */
  public Dataset<Row> mapScript(String name, DataType type, String source) {
    return map(
        name,
        type,
        new ScriptedFunction(
            source, batcher.columns().stream().map(Batcher.Column::name).toList()));
  }

  /** Reduces the rows of the only column; see {@link #reduce(BatchFunction, Ufunc)}. */
  public Optional<NdArray> reduce(Ufunc operator) {
    if (batcher.columns().size() != 1) {
      throw new IllegalArgumentException(
          "there are "
              + batcher.columns().size()
              + " columns; give a function that makes one of them");
    }
    return reduce(List::getFirst, operator);
  }

  /**
   * Reduces the function's results along the rows, within each partition and then across them, in
   * order. It is empty if no row counts.
   *
   * @param operator associative, of two arguments
   */
  public Optional<NdArray> reduce(BatchFunction function, Ufunc operator) {
    Batcher cutter = batcher;
    Totals totals = new Totals(operator);
    MapPartitionsFunction<Row, byte[]> total =
        rows ->
            totals
                .combine(
                    cutter.batches(rows).flatMap(batch -> batch.total(function, operator).stream()))
                .map(Totals::pack)
                .stream()
                .iterator();
    return totals.combine(
        data.mapPartitions(total, Encoders.BINARY()).collectAsList().stream().map(Totals::unpack));
  }
}
