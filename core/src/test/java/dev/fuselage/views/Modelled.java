package dev.fuselage.views;

import dev.fuselage.NdArray;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/**
 * An int64 matrix beside its eager model, in which element (i, j) is {@code cells[places[i *
 * columns + j]]}. Views share their cells.
 */
record Modelled(String name, NdArray array, long[] cells, int[] places, int rows, int columns) {
  /** The element at a row and a column. */
  interface Elements {
    long at(int row, int column);
  }

  /** A matrix with cells of its own. */
  static Modelled of(String name, NdArray array, int rows, int columns, Elements elements) {
    return over(name, array, table(rows, columns, elements), 0, rows, columns);
  }

  /** A matrix over existing cells, from the one at {@code first}. */
  static Modelled over(String name, NdArray array, long[] cells, int first, int rows, int columns) {
    int[] places = IntStream.range(first, first + rows * columns).toArray();
    return new Modelled(name, array, cells, places, rows, columns);
  }

  long at(int row, int column) {
    return cells[places[row * columns + column]];
  }

  void set(int row, int column, long value) {
    cells[places[row * columns + column]] = value;
  }

  long[] values() {
    return table(rows, columns, this::at);
  }

  /** Writes to the model, as if all the elements had been computed first. */
  void write(Elements elements) {
    long[] values = table(rows, columns, elements);
    for (int i = 0; i < values.length; i++) {
      cells[places[i]] = values[i];
    }
  }

  /** A new matrix of this shape. */
  Modelled alike(String text, NdArray other, Elements elements) {
    return of(text, other, rows, columns, elements);
  }

  Modelled named(String other) {
    return new Modelled(other, array, cells, places, rows, columns);
  }

  Modelled transposed() {
    return view(name + ".T", array.transpose(), columns, rows, (i, j) -> j * columns + i);
  }

  /** A view whose element (i, j) is this one's at the flat position {@code source(i, j)}. */
  Modelled view(String text, NdArray view, int height, int width, IntBinaryOperator source) {
    int[] picked = new int[height * width];
    Arrays.setAll(picked, at -> places[source.applyAsInt(at / width, at % width)]);
    return new Modelled(text, view, cells, picked, height, width);
  }

  /** The running folds along an axis. */
  Elements scan(int axis, LongBinaryOperator operator) {
    long[] values = values();
    int step = axis == 0 ? columns : 1;
    for (int at = step; at < values.length; at++) {
      if (axis == 0 || at % columns > 0) {
        values[at] = operator.applyAsLong(values[at - step], values[at]);
      }
    }
    return (i, j) -> values[i * columns + j];
  }

  /** The folds along an axis, broadcast back. */
  Elements fold(int axis, LongBinaryOperator operator) {
    Elements running = scan(axis, operator);
    return (i, j) -> axis == 0 ? running.at(rows - 1, j) : running.at(i, columns - 1);
  }

  @Override
  public String toString() {
    return name;
  }

  private static long[] table(int rows, int columns, Elements elements) {
    long[] values = new long[rows * columns];
    Arrays.setAll(values, at -> elements.at(at / columns, at % columns));
    return values;
  }
}
