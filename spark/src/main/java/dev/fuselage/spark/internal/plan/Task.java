package dev.fuselage.spark.internal.plan;

import dev.fuselage.spark.internal.batch.Mapper;
import dev.fuselage.spark.internal.batch.Reducer;
import dev.fuselage.spark.internal.batch.RowGatherer;
import dev.fuselage.spark.internal.batch.RowMapper;
import dev.fuselage.spark.internal.job.Job;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** What {@link FuselageExec} does with one partition of its child. */
record Task(Job job, List<BoundReference> inputs, List<BoundReference> kept)
    implements Serializable {

  /**
   * The kept vectors are the child's own, so no batch is asked for until the last one is done with.
   */
  Iterator<ColumnarBatch> onBatches(Iterator<ColumnarBatch> batches) {
    return switch (job) {
      case Job.Mapping mapping -> {
        Mapper mapper = new Mapper(mapping);
        yield Trees.map(
            batches,
            batch -> {
              ColumnVector results = mapper.apply(inputsOf(batch));
              return batchOf(
                  Stream.concat(vectors(batch, kept), Stream.of(results)), batch.numRows());
            });
      }
      case Job.Reduction reduction ->
          total(reduction, Trees.map(batches, this::inputsOf)).iterator();
    };
  }

  Iterator<InternalRow> onRows(Iterator<InternalRow> rows) {
    int[] fields = inputs.stream().mapToInt(BoundReference::ordinal).toArray();
    return switch (job) {
      case Job.Mapping mapping -> {
        UnsafeProjection keep = UnsafeProjection.create(Trees.seq(kept));
        UnsafeProjection pack = packing(mapping.type());
        JoinedRow joined = new JoinedRow();
        yield new RowMapper<>(
            mapping,
            rows,
            row -> row,
            fields,
            row -> kept.isEmpty() ? InternalRow.empty() : keep.apply(row).copy(),
            (row, result) -> pack.apply(kept.isEmpty() ? result : joined.apply(row, result)));
      }
      case Job.Reduction reduction ->
          total(reduction, new RowGatherer(job.kernel(), rows, fields))
              .<InternalRow>map(total -> packing(DataTypes.BinaryType).apply(total.getRow(0)))
              .iterator();
    };
  }

  /** Makes the rows that Spark expects of an operator, from the kept fields and a result. */
  private UnsafeProjection packing(DataType result) {
    return UnsafeProjection.create(
        Stream.concat(kept.stream().map(BoundReference::dataType), Stream.of(result))
            .toArray(DataType[]::new));
  }

  private ColumnarBatch inputsOf(ColumnarBatch batch) {
    return batchOf(vectors(batch, inputs), batch.numRows());
  }

  private static Stream<ColumnarBatch> total(Job.Reduction job, Iterator<ColumnarBatch> partition) {
    return Reducer.reduce(job, partition).stream()
        .map(
            packed -> {
              OnHeapColumnVector vector = new OnHeapColumnVector(1, DataTypes.BinaryType);
              vector.putByteArray(0, packed);
              return batchOf(Stream.of(vector), 1);
            });
  }

  private static Stream<ColumnVector> vectors(ColumnarBatch batch, List<BoundReference> columns) {
    return columns.stream().map(column -> batch.column(column.ordinal()));
  }

  private static ColumnarBatch batchOf(Stream<ColumnVector> vectors, int rows) {
    return new ColumnarBatch(vectors.toArray(ColumnVector[]::new), rows);
  }
}
