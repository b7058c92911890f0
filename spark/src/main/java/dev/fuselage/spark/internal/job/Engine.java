package dev.fuselage.spark.internal.job;

import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Hands jobs to one kind of session. */
public interface Engine {
  /** The Dataset with the job's column after its own. */
  Dataset<Row> map(Dataset<Row> data, List<Column> inputs, Job.Mapping job);

  /** The packed {@link Total} of each partition that has one, in order. */
  List<byte[]> reduce(Dataset<Row> data, List<Column> inputs, Job.Reduction job);
}
