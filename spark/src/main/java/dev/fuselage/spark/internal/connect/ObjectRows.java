package dev.fuselage.spark.internal.connect;

import dev.fuselage.spark.internal.batch.Reducer;
import dev.fuselage.spark.internal.batch.RowGatherer;
import dev.fuselage.spark.internal.batch.RowMapper;
import dev.fuselage.spark.internal.job.Job;
import java.util.Iterator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.jdk.javaapi.CollectionConverters;

/** The executors' half, on rows that start with the inputs. A client never loads it. */
final class ObjectRows {
  private ObjectRows() {}

  static Iterator<Row> map(Job.Mapping job, Iterator<Row> rows) {
    int inputs = job.kernel().inputs().size();
    Function1<Object, Object> toCell = CatalystTypeConverters.createToScalaConverter(job.type());
    return new RowMapper<>(
        job,
        rows,
        inputsOf(job.kernel()),
        fieldsOf(job.kernel()),
        row -> row,
        (row, result) -> {
          @Nullable Object[] cells = cellsOf(row, inputs, row.length() - inputs + 1);
          cells[cells.length - 1] =
              result.isNullAt(0) ? null : toCell.apply(result.get(0, job.type()));
          return RowFactory.create(cells);
        });
  }

  static Iterator<byte[]> reduce(Job.Reduction job, Iterator<Row> rows) {
    Iterator<InternalRow> inputs =
        CollectionConverters.asJava(
            CollectionConverters.asScala(rows).map(inputsOf(job.kernel())::apply));
    return Reducer.reduce(job, new RowGatherer(job.kernel(), inputs, fieldsOf(job.kernel())))
        .stream()
        .iterator();
  }

  private static int[] fieldsOf(Job.Kernel kernel) {
    return IntStream.range(0, kernel.inputs().size()).toArray();
  }

  private static Function<Row, InternalRow> inputsOf(Job.Kernel kernel) {
    StructType schema = kernel.schema();
    Function1<Object, Object> convert = CatalystTypeConverters.createToCatalystConverter(schema);
    // A packed row knows its size, which bounds a batch of long arrays.
    UnsafeProjection pack = UnsafeProjection.create(schema);
    return row ->
        pack.apply((InternalRow) convert.apply(RowFactory.create(cellsOf(row, 0, schema.size()))));
  }

  private static @Nullable Object[] cellsOf(Row row, int start, int count) {
    @Nullable Object[] cells = new Object[count];
    for (int i = 0; i < Math.min(count, row.length() - start); i++) {
      cells[i] = row.get(start + i);
    }
    return cells;
  }
}
