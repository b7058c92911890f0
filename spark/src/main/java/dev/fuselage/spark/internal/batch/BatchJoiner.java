package dev.fuselage.spark.internal.batch;

import dev.fuselage.spark.internal.job.Primitive;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * Copies a reader's short batches of scalars into longer ones, since a function of arrays builds
 * its expression again for each. Each batch overwrites the one before.
 */
public final class BatchJoiner implements Iterator<ColumnarBatch> {
  private final Iterator<ColumnarBatch> source;
  private final List<Primitive> types;
  private final int mostRows;
  private final OnHeapColumnVector[] vectors;

  /** The source's batch, of whose rows some have been taken and some are left. */
  private ColumnarBatch current = new ColumnarBatch(new ColumnVector[0], 0);

  private int taken;

  private int left;

  public BatchJoiner(Iterator<ColumnarBatch> source, List<Primitive> types, int mostRows) {
    this.source = source;
    this.types = types;
    this.mostRows = mostRows;
    this.vectors =
        types.stream()
            .map(type -> new OnHeapColumnVector(1, type.sparkType()))
            .toArray(OnHeapColumnVector[]::new);
  }

  @Override
  public boolean hasNext() {
    while (left == 0 && source.hasNext()) {
      current = source.next();
      taken = 0;
      left = current.numRows();
    }
    return left > 0;
  }

  @Override
  public ColumnarBatch next() {
    for (OnHeapColumnVector vector : vectors) {
      vector.reset();
    }
    int rows = 0;
    while (rows < mostRows && hasNext()) {
      int count = Math.min(left, mostRows - rows);
      for (int i = 0; i < vectors.length; i++) {
        vectors[i].reserve(rows + count);
        copy(types.get(i), current.column(i), taken, vectors[i], rows, count);
      }
      taken += count;
      left -= count;
      rows += count;
    }
    return new ColumnarBatch(vectors, rows);
  }

  private static void copy(
      Primitive type, ColumnVector from, int start, OnHeapColumnVector to, int at, int count) {
    boolean hasNull = from.hasNull();
    for (int i = 0; i < count; i++) {
      if (hasNull && from.isNullAt(start + i)) {
        to.putNull(at + i);
        continue;
      }
      switch (type) {
        case BOOLEAN -> to.putBoolean(at + i, from.getBoolean(start + i));
        case BYTE -> to.putByte(at + i, from.getByte(start + i));
        case SHORT -> to.putShort(at + i, from.getShort(start + i));
        case INT -> to.putInt(at + i, from.getInt(start + i));
        case LONG -> to.putLong(at + i, from.getLong(start + i));
        case FLOAT -> to.putFloat(at + i, from.getFloat(start + i));
        case DOUBLE -> to.putDouble(at + i, from.getDouble(start + i));
      }
    }
  }
}
