package dev.fuselage.spark.internal.batch;

import dev.fuselage.spark.internal.job.Job;
import java.util.Iterator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import java.util.function.Function;

/**
 * Gathers the inputs of rows into vectors, where Spark has none to give. Each batch overwrites the
 * one before.
 */
public final class RowGatherer<T> implements Iterator<ColumnarBatch> {
  /** Wide rows make shorter batches, as a map holds each row until its result is known. */
  private static final long MOST_BYTES = 32 << 20;

  private static final int FIRST_CAPACITY = 1024;

  private final Iterator<T> rows;
  private final Function<T, InternalRow> inputsOf;
  private final int mostRows;
  private final RowToColumnConverter converter;
  private final WritableColumnVector[] vectors;

  /** It calls {@code inputsOf} once for each row, in order, and reads no row ahead of a batch. */
  public RowGatherer(Job.Kernel kernel, Iterator<T> rows, Function<T, InternalRow> inputsOf) {
    this.rows = rows;
    this.inputsOf = inputsOf;
    this.mostRows = kernel.mostRows();
    this.converter = new RowToColumnConverter(kernel.schema());
    this.vectors = OnHeapColumnVector.allocateColumns(Math.min(mostRows, FIRST_CAPACITY), kernel.schema());
  }

  @Override
  public boolean hasNext() {
    return rows.hasNext();
  }

  @Override
  public ColumnarBatch next() {
    for (WritableColumnVector vector : vectors) {
      vector.reset();
    }
    int count = 0;
    long bytes = 0;
    do {
      T row = rows.next();
      InternalRow inputs = inputsOf.apply(row);
      converter.convert(inputs, vectors);
      bytes += Math.max(bytesOf(row), bytesOf(inputs));
    } while (++count < mostRows && bytes < MOST_BYTES && rows.hasNext());
    return new ColumnarBatch(vectors, count);
  }

  private static int bytesOf(Object row) {
    return row instanceof UnsafeRow packed ? packed.getSizeInBytes() : 0;
  }
}
