package dev.fuselage.spark;

import dev.fuselage.Device;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a partition.
 *
 * @param computed the rows that have no null, which are those of the arrays
 */
record Batch(List<Row> rows, BitSet computed, List<NdArray> arrays) {

  static <T> T onTaskCores(Supplier<T> work) {
    TaskContext task = TaskContext.get();
    return task == null
        ? work.get()
        : Device.current().withThreads(Math.max(1, task.cpuAmount().intValue())).call(work);
  }

  /** The rows, each with its result as one more cell. */
  Stream<Row> appending(BatchFunction function, ColumnType type) {
    Iterator<Object> results =
        computed.isEmpty()
            ? Collections.emptyIterator()
            : onTaskCores(() -> type.toCells(apply(function))).iterator();
    List<Row> longer = new ArrayList<>(rows.size());
    for (Row row : rows) {
      @Nullable Object[] cells = new Object[row.length() + 1];
      for (int i = 0; i < row.length(); i++) {
        cells[i] = row.get(i);
      }
      cells[row.length()] = computed.get(longer.size()) ? results.next() : null;
      longer.add(RowFactory.create(cells));
    }
    return longer.stream();
  }

  Optional<NdArray> total(BatchFunction function, Ufunc operator) {
    return computed.isEmpty()
        ? Optional.empty()
        : Optional.of(onTaskCores(() -> operator.reduce(apply(function), 0).eval()));
  }

  private NdArray apply(BatchFunction function) {
    NdArray result = function.apply(arrays);
    if (result.ndim() == 0 || result.shape(0) != computed.cardinality()) {
      throw new IllegalArgumentException(
          "the function gave shape %s for a batch of %d rows; its first axis must run over the rows"
              .formatted(Arrays.toString(result.shape()), computed.cardinality()));
    }
    return result;
  }
}
