package dev.fuselage.internal.cpu.linalg;

/**
 * A view of a real or complex matrix in a Java array. A vector is a matrix of one column.
 *
 * @param imagShift how far an entry's imaginary part lies from its real one
 * @param imagSign what that part is multiplied by: 0 in a real matrix, and -1 in a conjugated view
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Matrix(
    double[] data,
    int at,
    int rows,
    int columns,
    int rowStep,
    int columnStep,
    int imagShift,
    int imagSign) {

  static Matrix column(double[] values) {
    return new Matrix(values, 0, values.length, 1, 1, values.length, 0, 0);
  }

  boolean isComplex() {
    return imagSign != 0;
  }

  long size() {
    return (long) rows * columns;
  }

  int index(int row, int column) {
    return at + row * rowStep + column * columnStep;
  }

  Matrix block(int row, int column, int height, int width) {
    return new Matrix(
        data, index(row, column), height, width, rowStep, columnStep, imagShift, imagSign);
  }

  /** All that lies below and to the right of an entry, which is included. */
  Matrix from(int row, int column) {
    return block(row, column, rows - row, columns - column);
  }

  Matrix rowRange(int first, int count) {
    return block(first, 0, count, columns);
  }

  Matrix columnRange(int first, int count) {
    return block(0, first, rows, count);
  }

  Matrix row(int row) {
    return rowRange(row, 1);
  }

  Matrix columnAt(int column) {
    return columnRange(column, 1);
  }

  /** A column from a row downwards. */
  Matrix below(int row, int column) {
    return block(row, column, rows - row, 1);
  }

  Matrix diagonal() {
    int length = Math.min(rows, columns);
    return new Matrix(data, at, length, 1, rowStep + columnStep, 0, imagShift, imagSign);
  }

  Matrix transposed() {
    return new Matrix(data, at, columns, rows, columnStep, rowStep, imagShift, imagSign);
  }

  @SuppressWarnings("ArgumentSelectionDefectChecker") // a transpose swaps them
  Matrix adjoint() {
    return new Matrix(data, at, columns, rows, columnStep, rowStep, imagShift, -imagSign);
  }

  Matrix real() {
    return isComplex() ? new Matrix(data, at, rows, columns, rowStep, columnStep, 0, 0) : this;
  }

  /** The imaginary parts as they are stored, without {@link #imagSign}. */
  Matrix imaginary() {
    return new Matrix(data, at + imagShift, rows, columns, rowStep, columnStep, 0, 0);
  }

  /** Whether the entries of a column lie closer together than those of a row. */
  boolean runsDown() {
    return columns == 1 || (rows > 1 && Math.abs(rowStep) <= Math.abs(columnStep));
  }

  /** Itself or its transpose, whichever is quicker to walk column by column. */
  Matrix downwards() {
    return runsDown() ? this : transposed();
  }

  double re(int row, int column) {
    return data[index(row, column)];
  }

  Scalar get(int row, int column) {
    int index = index(row, column);
    return new Scalar(data[index], isComplex() ? imagSign * data[index + imagShift] : 0);
  }

  void set(int row, int column, Scalar value) {
    int index = index(row, column);
    data[index] = value.re();
    if (isComplex()) {
      data[index + imagShift] = imagSign * value.im();
    }
  }

  void set(int row, int column, double value) {
    set(row, column, Scalar.of(value));
  }
}
