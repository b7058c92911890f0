package dev.fuselage.spark.internal.batch;

import dev.fuselage.spark.internal.job.Primitive;
import java.util.BitSet;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;

/** Appends the rows of one result to a vector. */
final class VectorWriter {
  private final Primitive primitive;
  private final Object elements;
  private final long[] shape;
  private int next;

  VectorWriter(Primitive primitive, Object elements, long[] shape) {
    this.primitive = primitive;
    this.elements = elements;
    this.shape = shape;
  }

  /** Appends a cell for each row of the batch: a null where it was not computed. */
  void appendTo(WritableColumnVector vector, Batch batch) {
    BitSet computed = batch.computed();
    int row = 0;
    while (row < batch.rows()) {
      int end = computed.nextClearBit(row);
      append(vector, 0, end - row);
      if (end < batch.rows()) {
        vector.appendNull();
      }
      row = end + 1;
    }
  }

  private void append(WritableColumnVector vector, int axis, int count) {
    if (axis < shape.length - 1) {
      int length = (int) shape[axis + 1];
      for (int i = 0; i < count; i++) {
        vector.appendArray(length);
        append(vector.arrayData(), axis + 1, length);
      }
      return;
    }
    switch (primitive) {
      case BOOLEAN -> {
        for (int i = 0; i < count; i++) {
          vector.appendBoolean(((boolean[]) elements)[next + i]);
        }
      }
      case BYTE -> vector.appendBytes(count, (byte[]) elements, next);
      case SHORT -> vector.appendShorts(count, (short[]) elements, next);
      case INT -> vector.appendInts(count, (int[]) elements, next);
      case LONG -> vector.appendLongs(count, (long[]) elements, next);
      case FLOAT -> vector.appendFloats(count, (float[]) elements, next);
      case DOUBLE -> vector.appendDoubles(count, (double[]) elements, next);
    }
    next += count;
  }
}
