package dev.fuselage.spark.internal.batch;

import dev.fuselage.spark.internal.job.ColumnType;
import dev.fuselage.spark.internal.job.Job;
import dev.fuselage.spark.internal.job.Primitive;
import java.util.Iterator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * Gathers the inputs of rows into vectors, where Spark has none to give. Each batch overwrites the
 * one before, and no row is read ahead of it.
 */
public final class RowGatherer implements Iterator<ColumnarBatch> {
  /** Wide rows make shorter batches, as a map holds each row until its result is known. */
  private static final long MOST_BYTES = 32 << 20;

  private final Iterator<InternalRow> rows;
  private final int[] fields;
  private final ColumnType[] types;
  private final int mostRows;
  private final OnHeapColumnVector[] vectors;

  /** The kernel's inputs are these fields of each row. */
  public RowGatherer(Job.Kernel kernel, Iterator<InternalRow> rows, int[] fields) {
    this.rows = rows;
    this.fields = fields;
    this.types = kernel.inputs().toArray(ColumnType[]::new);
    this.mostRows = kernel.mostRows();
    this.vectors = OnHeapColumnVector.allocateColumns(1, kernel.schema());
  }

  @Override
  public boolean hasNext() {
    return rows.hasNext();
  }

  @Override
  public ColumnarBatch next() {
    for (OnHeapColumnVector vector : vectors) {
      vector.reset();
    }
    int count = 0;
    long bytes = 0;
    do {
      InternalRow row = rows.next();
      for (int i = 0; i < fields.length; i++) {
        append(row, fields[i], types[i].primitive(), types[i].depth(), vectors[i]);
      }
      bytes += row instanceof UnsafeRow packed ? packed.getSizeInBytes() : 0;
    } while (++count < mostRows && bytes < MOST_BYTES && rows.hasNext());
    return new ColumnarBatch(vectors, count);
  }

  private static void append(
      SpecializedGetters from, int index, Primitive primitive, int depth, OnHeapColumnVector to) {
    if (from.isNullAt(index)) {
      to.appendNull();
    } else if (depth > 0) {
      ArrayData items = from.getArray(index);
      to.appendArray(items.numElements());
      for (int i = 0; i < items.numElements(); i++) {
        append(items, i, primitive, depth - 1, (OnHeapColumnVector) to.arrayData());
      }
    } else {
      switch (primitive) {
        case BOOLEAN -> to.appendBoolean(from.getBoolean(index));
        case BYTE -> to.appendByte(from.getByte(index));
        case SHORT -> to.appendShort(from.getShort(index));
        case INT -> to.appendInt(from.getInt(index));
        case LONG -> to.appendLong(from.getLong(index));
        case FLOAT -> to.appendFloat(from.getFloat(index));
        case DOUBLE -> to.appendDouble(from.getDouble(index));
      }
    }
  }
}
