package dev.fuselage.spark.internal.plan;

import dev.fuselage.spark.internal.batch.BatchJoiner;
import dev.fuselage.spark.internal.batch.Mapper;
import dev.fuselage.spark.internal.batch.Reducer;
import dev.fuselage.spark.internal.batch.RowGatherer;
import dev.fuselage.spark.internal.batch.RowMapper;
import dev.fuselage.spark.internal.job.Job;
import dev.fuselage.spark.internal.job.Primitive;
import java.io.Serializable;
import java.util.Arrays;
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
import scala.Function1;

/** What {@link FuselageExec} does with one partition of its child. */
record Task(Job job, List<BoundReference> inputs, List<BoundReference> kept)
    implements Serializable {
  /** With more columns beside the inputs, joining batches would copy more than it saves. */
  private static final int MOST_COPIED = 4;

  /**
   * The kept vectors may be the child's own, so no batch is asked for until the last one is done
   * with.
   */
  Iterator<ColumnarBatch> onBatches(Iterator<ColumnarBatch> source) {
    List<BoundReference> read = Stream.concat(inputs.stream(), kept.stream()).distinct().toList();
    List<Primitive> scalars =
        read.stream().flatMap(column -> Primitive.of(column.dataType()).stream()).toList();
    Iterator<ColumnarBatch> narrowed =
        Trees.map(
            source,
            batch ->
                batchOf(
                    read.stream().map(column -> batch.column(column.ordinal())), batch.numRows()));
    Iterator<ColumnarBatch> batches =
        scalars.size() == read.size() && read.size() <= inputs.size() + MOST_COPIED
            ? new BatchJoiner(narrowed, scalars, job.kernel().mostRows())
            : narrowed;
    int[] inputsAt = inputs.stream().mapToInt(read::indexOf).toArray();
    int[] keptAt = kept.stream().mapToInt(read::indexOf).toArray();
    Function1<ColumnarBatch, ColumnarBatch> inputsOf =
        batch -> batchOf(vectors(batch, inputsAt), batch.numRows());
    return switch (job) {
      case Job.Mapping mapping -> {
        Mapper mapper = new Mapper(mapping);
        yield Trees.map(
            batches,
            batch -> {
              ColumnVector results = mapper.apply(inputsOf.apply(batch));
              return batchOf(
                  Stream.concat(vectors(batch, keptAt), Stream.of(results)), batch.numRows());
            });
      }
      case Job.Reduction reduction -> total(reduction, Trees.map(batches, inputsOf)).iterator();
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

  private static Stream<ColumnarBatch> total(Job.Reduction job, Iterator<ColumnarBatch> partition) {
    return Reducer.reduce(job, partition).stream()
        .map(
            packed -> {
              OnHeapColumnVector vector = new OnHeapColumnVector(1, DataTypes.BinaryType);
              vector.putByteArray(0, packed);
              return batchOf(Stream.of(vector), 1);
            });
  }

  private static Stream<ColumnVector> vectors(ColumnarBatch batch, int[] columns) {
    return Arrays.stream(columns).mapToObj(batch::column);
  }

  private static ColumnarBatch batchOf(Stream<ColumnVector> vectors, int rows) {
    return new ColumnarBatch(vectors.toArray(ColumnVector[]::new), rows);
  }
}
