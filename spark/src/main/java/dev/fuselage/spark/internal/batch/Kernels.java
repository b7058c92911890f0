package dev.fuselage.spark.internal.batch;

import dev.fuselage.NdArray;
import dev.fuselage.spark.internal.job.ColumnType;
import dev.fuselage.spark.internal.job.Job;
import dev.fuselage.spark.internal.job.TaskCores;
import dev.fuselage.spark.internal.job.Total;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Optional;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Runs jobs on Spark's batches, whose columns are the function's inputs. */
public final class Kernels {
  private Kernels() {}

  /** A new vector, with a result for each row. */
  public static ColumnVector map(Job.Mapping job, ColumnarBatch inputs) {
    WritableColumnVector results = new OnHeapColumnVector(inputs.numRows(), job.type());
    return TaskCores.call(
        () -> {
          for (Cutter cutter = new Cutter(job.kernel(), inputs); cutter.hasNext(); ) {
            append(job, cutter.next(), results);
          }
          return results;
        });
  }

  /** The packed total of a partition, unless no row counts. */
  public static Optional<byte[]> reduce(Job.Reduction job, Iterator<ColumnarBatch> partition) {
    Total total = new Total(job);
    return TaskCores.call(
        () -> {
          while (partition.hasNext()) {
            for (Cutter cutter = new Cutter(job.kernel(), partition.next()); cutter.hasNext(); ) {
              Batch batch = cutter.next();
              if (!batch.computed().isEmpty()) {
                total.add(batch.apply(job.kernel().function()));
              }
            }
          }
          return total.packed();
        });
  }

  private static void append(Job.Mapping job, Batch batch, WritableColumnVector results) {
    if (batch.computed().isEmpty()) {
      results.appendNulls(batch.rows());
      return;
    }
    ColumnType type = ColumnType.of(job.name(), job.type());
    NdArray result = batch.apply(job.kernel().function());
    if (result.ndim() != type.depth() + 1) {
      throw new IllegalArgumentException(
          "column '%s' of type %s needs a result of %d axes, not one of shape %s"
              .formatted(
                  job.name(), job.type().simpleString(), type.depth() + 1, Arrays.toString(result.shape())));
    }
    Object elements = new SqlCast(type.primitive(), job.kernel().ansi()).apply(result);
    new VectorWriter(type.primitive(), elements, result.shape()).appendTo(results, batch);
  }
}
