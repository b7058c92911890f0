package dev.fuselage.spark;

import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.spark.internal.connect.ConnectEngine;
import dev.fuselage.spark.internal.job.Engine;
import dev.fuselage.spark.internal.job.Job;
import dev.fuselage.spark.internal.job.ScriptedFunction;
import dev.fuselage.spark.internal.job.Total;
import dev.fuselage.spark.internal.plan.ClassicEngine;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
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
 * result is null, and reductions skip it. Kernels use as many threads as the task has cores. Casts
 * and sums are SQL's, so in ANSI mode they throw on overflow.
 */
public final class Batches {
  private static final int USUAL_ROWS = 16_384;

  private final Dataset<Row> data;
  private final List<InputColumn> inputs;
  private final int mostRows;

  private Batches(Dataset<Row> data, List<InputColumn> inputs, int mostRows) {
    this.data = data;
    this.inputs = inputs;
    this.mostRows = mostRows;
  }

  /**
   * The columns of these names, in this order. Names resolve as in {@code select}, so they may be
   * qualified, quoted with backticks, or lead to a nested field.
   *
   * @throws IllegalArgumentException if one is missing or ambiguous, or holds neither numbers nor
   *     arrays of them
   */
  public static Batches of(Dataset<Row> data, String... columns) {
    if (columns.length == 0) {
      throw new IllegalArgumentException("name at least one column");
    }
    return new Batches(
        data, Arrays.stream(columns).map(name -> InputColumn.of(data, name)).toList(), USUAL_ROWS);
  }

  /** With at most this many rows in a batch; the default is 16,384. */
  public Batches withRows(int rows) {
    if (rows < 1) {
      throw new IllegalArgumentException("a batch has at least 1 row, not " + rows);
    }
    return new Batches(data, inputs, rows);
  }

  /**
   * The Dataset with one more column, of the function's results cast to {@code type}. As with a
   * UDF, Spark calls the function only where a query needs that column.
   */
  public Dataset<Row> map(String name, DataType type, BatchFunction function) {
    boolean caseSensitive = isOn("spark.sql.caseSensitive");
    for (String column : data.columns()) {
      if (caseSensitive ? column.equals(name) : column.equalsIgnoreCase(name)) {
        throw new IllegalArgumentException("the Dataset has a column '" + column + "' already");
      }
    }
    return engine().map(data, columns(), new Job.Mapping(kernel(function), name, type));
  }

  /** As {@link #map(String, DataType, BatchFunction)}, with a column for each argument. */
  public Dataset<Row> map(String name, DataType type, Ufunc function) {
    if (function.arity() != inputs.size()) {
      throw new IllegalArgumentException(
          "%s takes %d columns, not %d"
              .formatted(function.name(), function.arity(), inputs.size()));
    }
    return map(name, type, columns -> function.apply(columns.toArray()));
  }

  /**
   * As {@link #map(String, DataType, BatchFunction)}, with the last expression of a NumPy script.
   * Its variables are the columns, each by the last part of its name: {@code x} for {@code
   * point.x}.
   */
  public Dataset<Row> mapScript(String name, DataType type, String source) {
    Map<String, String> names = new HashMap<>();
    for (InputColumn input : inputs) {
      String other = names.put(input.variable(), input.type().name());
      if (other != null && !other.equals(input.type().name())) {
        throw new IllegalArgumentException(
            "'%s' would be ambiguous in a script, as '%s' or '%s'; rename one of those columns"
                .formatted(input.variable(), other, input.type().name()));
      }
    }
    return map(
        name,
        type,
        new ScriptedFunction(source, inputs.stream().map(InputColumn::variable).toList()));
  }

  /** Reduces the rows of the only column; see {@link #reduce(BatchFunction, Ufunc)}. */
  public Optional<NdArray> reduce(Ufunc operator) {
    if (inputs.size() != 1) {
      throw new IllegalArgumentException(
          "there are " + inputs.size() + " columns; give a function that makes one of them");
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
    Job.Reduction job = new Job.Reduction(kernel(function), operator);
    Total total = new Total(job);
    engine().reduce(data, columns(), job).forEach(total::addPacked);
    return total.value();
  }

  private Job.Kernel kernel(BatchFunction function) {
    return new Job.Kernel(
        inputs.stream().map(InputColumn::type).toList(),
        mostRows,
        function,
        isOn("spark.sql.ansi.enabled"));
  }

  private List<Column> columns() {
    return inputs.stream().map(InputColumn::column).toList();
  }

  private boolean isOn(String setting) {
    return Boolean.parseBoolean(data.sparkSession().conf().get(setting).strip());
  }

  /** By name, since a Spark Connect client lacks the classic classes. */
  private Engine engine() {
    return data.getClass().getPackageName().equals("org.apache.spark.sql.connect")
        ? new ConnectEngine()
        : new ClassicEngine();
  }
}
