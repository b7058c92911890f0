package dev.fuselage.spark.internal.batch;

import dev.fuselage.NdArray;
import dev.fuselage.spark.internal.job.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Cuts Spark's vectors into batches. One also ends where the shape of a column's cells changes. */
final class Cutter {
  /** Rows of long arrays make shorter batches. */
  private static final long MOST_ELEMENTS = 1 << 22;

  private final List<VectorReader> columns;
  private final int rows;
  private final int mostRows;
  private int start;

  Cutter(Job.Kernel kernel, ColumnarBatch inputs) {
    this.columns =
        IntStream.range(0, inputs.numCols())
            .mapToObj(i -> new VectorReader(kernel.inputs().get(i), inputs.column(i)))
            .toList();
    this.rows = inputs.numRows();
    this.mostRows = kernel.mostRows();
  }

  boolean hasNext() {
    return start < rows;
  }

  Batch next() {
    int length = Math.min(mostRows, rows - start);
    BitSet computed = new BitSet();
    long[][] shapes = new long[columns.size()][0];
    if (columns.stream().anyMatch(VectorReader::holdsArrays)) {
      length = rowsOfOneShape(length, computed, shapes);
    } else {
      computed.set(0, length);
      for (VectorReader column : columns) {
        column.clearNulls(start, length, computed);
      }
    }
    List<NdArray> arrays = new ArrayList<>();
    for (int i = 0; i < shapes.length && !computed.isEmpty(); i++) {
      arrays.add(columns.get(i).read(start, computed, shapes[i]));
    }
    start += length;
    return new Batch(length, computed, arrays);
  }

  /**
   * How many rows go before the shapes change. It marks those with no null, and gives their shapes.
   */
  private int rowsOfOneShape(int length, BitSet computed, long[][] common) {
    long room = length;
    long[][] shapes = new long[common.length][];
    for (int row = 0; row < room; row++) {
      if (!readShapes(start + row, shapes)) {
        continue;
      }
      if (computed.isEmpty()) {
        System.arraycopy(shapes, 0, common, 0, common.length);
        long elements = Arrays.stream(shapes).mapToLong(VectorReader::sizeOf).sum();
        room = Math.min(room, row + Math.max(1, MOST_ELEMENTS / Math.max(1, elements)));
      } else if (!Arrays.deepEquals(shapes, common)) {
        return row;
      }
      computed.set(row);
    }
    return (int) room;
  }

  private boolean readShapes(int row, long[][] shapes) {
    for (int i = 0; i < shapes.length; i++) {
      long[] shape = columns.get(i).shapeOf(row);
      if (shape == null) {
        return false;
      }
      shapes[i] = shape;
    }
    return true;
  }
}
