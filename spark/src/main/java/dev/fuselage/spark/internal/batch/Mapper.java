package dev.fuselage.spark.internal.batch;

import dev.fuselage.NdArray;
import dev.fuselage.spark.internal.job.ColumnType;
import dev.fuselage.spark.internal.job.Job;
import dev.fuselage.spark.internal.job.TaskCores;
import java.util.Arrays;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Runs a map on Spark's batches, whose columns are the function's inputs. */
public final class Mapper {
  private final Job.Mapping job;
  private final ColumnType type;
  private final SqlCast cast;
  private final WritableColumnVector results;

  public Mapper(Job.Mapping job) {
    this.job = job;
    this.type = ColumnType.of(job.name(), job.type());
    this.cast = new SqlCast(type.primitive(), job.kernel().ansi());
    this.results = new OnHeapColumnVector(1, job.type());
  }

  /** A result for each row, in a vector that the next call fills again. */
  public ColumnVector apply(ColumnarBatch inputs) {
    results.reset();
    return TaskCores.call(
        () -> {
          for (Cutter cutter = new Cutter(job.kernel(), inputs); cutter.hasNext(); ) {
            append(cutter.next());
          }
          return results;
        });
  }

  private void append(Batch batch) {
    if (batch.computed().isEmpty()) {
      results.appendNulls(batch.rows());
      return;
    }
    NdArray result = batch.apply(job.kernel().function());
    if (result.ndim() != type.depth() + 1) {
      throw new IllegalArgumentException(
          "column '%s' of type %s needs a result of %d axes, not one of shape %s"
              .formatted(
                  job.name(),
                  job.type().simpleString(),
                  type.depth() + 1,
                  Arrays.toString(result.shape())));
    }
    new VectorWriter(type.primitive(), cast.apply(result), result.shape()).appendTo(results, batch);
  }
}
