package dev.fuselage.spark.internal.batch;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.spark.internal.job.ColumnType;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.jspecify.annotations.Nullable;

/** Copies rows out of a vector, which its reader will fill again, into an array of their own. */
record VectorReader(ColumnType type, ColumnVector vector) {
  private static final long[] SCALAR = {};

  static long sizeOf(long[] shape) {
    long size = 1;
    for (long length : shape) {
      size = Math.multiplyExact(size, length);
    }
    return size;
  }

  boolean holdsArrays() {
    return type.depth() > 0;
  }

  void clearNulls(int start, int length, BitSet rows) {
    if (vector.hasNull()) {
      for (int row = 0; row < length; row++) {
        if (vector.isNullAt(start + row)) {
          rows.clear(row);
        }
      }
    }
  }

  /** The shape of a cell, or null if it is null or holds one. */
  long @Nullable [] shapeOf(int row) {
    if (vector.isNullAt(row)) {
      return null;
    }
    return holdsArrays() ? shapeOf(vector.getArray(row), type.depth()) : SCALAR;
  }

  /** The array of some rows, counted from {@code start}, whose cells all have one shape. */
  NdArray read(int start, BitSet rows, long[] cellShape) {
    int count = rows.cardinality();
    if (!holdsArrays() && count == rows.length()) {
      return Nd.wrap(run(start, count));
    }
    long[] shape = new long[cellShape.length + 1];
    shape[0] = count;
    System.arraycopy(cellShape, 0, shape, 1, cellShape.length);
    Object elements = type.primitive().newArray(Math.toIntExact(sizeOf(shape)));
    int next = 0;
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      if (holdsArrays()) {
        next = flatten(vector.getArray(start + row), type.depth(), elements, next);
      } else {
        copy(start + row, elements, next++);
      }
    }
    return Nd.wrap(elements).reshape(shape);
  }

  private long @Nullable [] shapeOf(ColumnarArray cell, int levels) {
    long[] shape = new long[levels];
    shape[0] = cell.numElements();
    for (int i = 0; i < cell.numElements(); i++) {
      if (cell.isNullAt(i)) {
        return null;
      }
      if (levels > 1) {
        long[] inner = shapeOf(cell.getArray(i), levels - 1);
        if (inner == null) {
          return null;
        }
        if (i > 0 && !Arrays.equals(inner, 0, inner.length, shape, 1, levels)) {
          throw new IllegalArgumentException(
              "column '" + type.name() + "' has a cell whose inner arrays differ in length");
        }
        System.arraycopy(inner, 0, shape, 1, inner.length);
      }
    }
    return shape;
  }

  private int flatten(ColumnarArray cell, int levels, Object elements, int start) {
    if (levels == 1) {
      System.arraycopy(itemsOf(cell), 0, elements, start, cell.numElements());
      return start + cell.numElements();
    }
    int next = start;
    for (int i = 0; i < cell.numElements(); i++) {
      next = flatten(cell.getArray(i), levels - 1, elements, next);
    }
    return next;
  }

  private Object run(int start, int count) {
    return switch (type.primitive()) {
      case BOOLEAN -> vector.getBooleans(start, count);
      case BYTE -> vector.getBytes(start, count);
      case SHORT -> vector.getShorts(start, count);
      case INT -> vector.getInts(start, count);
      case LONG -> vector.getLongs(start, count);
      case FLOAT -> vector.getFloats(start, count);
      case DOUBLE -> vector.getDoubles(start, count);
    };
  }

  private void copy(int row, Object elements, int index) {
    switch (type.primitive()) {
      case BOOLEAN -> ((boolean[]) elements)[index] = vector.getBoolean(row);
      case BYTE -> ((byte[]) elements)[index] = vector.getByte(row);
      case SHORT -> ((short[]) elements)[index] = vector.getShort(row);
      case INT -> ((int[]) elements)[index] = vector.getInt(row);
      case LONG -> ((long[]) elements)[index] = vector.getLong(row);
      case FLOAT -> ((float[]) elements)[index] = vector.getFloat(row);
      case DOUBLE -> ((double[]) elements)[index] = vector.getDouble(row);
    }
  }

  private Object itemsOf(ColumnarArray cell) {
    return switch (type.primitive()) {
      case BOOLEAN -> cell.toBooleanArray();
      case BYTE -> cell.toByteArray();
      case SHORT -> cell.toShortArray();
      case INT -> cell.toIntArray();
      case LONG -> cell.toLongArray();
      case FLOAT -> cell.toFloatArray();
      case DOUBLE -> cell.toDoubleArray();
    };
  }
}
