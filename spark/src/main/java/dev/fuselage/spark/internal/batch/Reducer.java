package dev.fuselage.spark.internal.batch;

import dev.fuselage.spark.internal.job.Job;
import dev.fuselage.spark.internal.job.TaskCores;
import dev.fuselage.spark.internal.job.Total;
import java.util.Iterator;
import java.util.Optional;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Runs a reduction on Spark's batches, whose columns are the function's inputs. */
public final class Reducer {
  private Reducer() {}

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
}
