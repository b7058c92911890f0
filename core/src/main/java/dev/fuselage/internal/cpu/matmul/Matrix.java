package dev.fuselage.internal.cpu.matmul;

import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Objects;

/** A matrix in a buffer. The offset and the steps are in bytes. */
record Matrix(
    Buffer buffer,
    ScalarType type,
    long offset,
    long rows,
    long columns,
    long rowStep,
    long columnStep) {

  /** A row-major matrix in scratch space; {@code at} and {@code pitch} count elements. */
  static Matrix packed(
      Buffer buffer, ScalarType type, long at, long rows, long columns, long pitch) {
    int size = type.byteSize();
    return new Matrix(buffer, type, at * size, rows, columns, pitch * size, size);
  }

  /** The Java array of a matrix that is known to have one. */
  Object array() {
    return Objects.requireNonNull(buffer.array());
  }

  /** Whether each row is a run of elements of a Java array. */
  boolean hasArrayRows() {
    return columnStep == type.byteSize()
        && ((offset | rowStep) & (columnStep - 1)) == 0
        && buffer.array(type) != null;
  }

  int indexOf(int row, int column) {
    return elements(offsetOf(row, column));
  }

  int pitch() {
    return elements(rowStep);
  }

  long offsetOf(long row, long column) {
    return offset + row * rowStep + column * columnStep;
  }

  /** A block from the given corner, cut short at the edges. */
  Matrix block(long row, long column, long mostRows, long mostColumns) {
    return new Matrix(
        buffer,
        type,
        offsetOf(row, column),
        Math.min(mostRows, rows - row),
        Math.min(mostColumns, columns - column),
        rowStep,
        columnStep);
  }

  /** Copies to a matrix of the same shape, along whichever axis is nearer to contiguous here. */
  void copyTo(Matrix target) {
    if (Math.abs(rowStep) < Math.abs(columnStep) && rowStep != 0 && rows > 1) {
      transposed().copyTo(target.transposed());
      return;
    }
    for (long row = 0; row < rows; row++) {
      Copies.run(
          type,
          buffer,
          offsetOf(row, 0),
          columnStep,
          target.buffer,
          target.offsetOf(row, 0),
          target.columnStep,
          columns);
    }
  }

  private int elements(long bytes) {
    return (int) (bytes >> Integer.numberOfTrailingZeros(type.byteSize()));
  }

  Matrix transposed() {
    return new Matrix(buffer, type, offset, columns, rows, columnStep, rowStep);
  }
}
