package dev.fuselage.spark.internal.connect;

import dev.fuselage.spark.internal.job.Engine;
import dev.fuselage.spark.internal.job.Job;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** Runs jobs in {@code mapPartitions}, since a client cannot add an operator to its server. */
public final class ConnectEngine implements Engine {
  @Override
  public Dataset<Row> map(Dataset<Row> data, List<Column> inputs, Job.Mapping job) {
    List<Column> columns = new ArrayList<>(inputs);
    columns.add(functions.col("*"));
    MapPartitionsFunction<Row, Row> append = rows -> ObjectRows.map(job, rows);
    return data.select(columns.toArray(Column[]::new))
        .mapPartitions(append, Encoders.row(data.schema().add(job.name(), job.type())));
  }

  @Override
  public List<byte[]> reduce(Dataset<Row> data, List<Column> inputs, Job.Reduction job) {
    MapPartitionsFunction<Row, byte[]> total = rows -> ObjectRows.reduce(job, rows);
    return data.select(inputs.toArray(Column[]::new))
        .mapPartitions(total, Encoders.BINARY())
        .collectAsList();
  }
}
