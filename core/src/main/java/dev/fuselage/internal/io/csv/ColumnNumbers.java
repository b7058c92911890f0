package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.array.ArrayHandle;

/** What came of reading a column as numbers. A problem is worded to follow the column's name. */
sealed interface ColumnNumbers {
  record Read(ArrayHandle values, boolean hasLeadingZeros) implements ColumnNumbers {}

  /** Its cells are numbers, but their values are not certain. */
  record Refused(String problem) implements ColumnNumbers {}

  /** It has a cell that is neither a number nor a gap. */
  record NotNumeric(Cell first) implements ColumnNumbers {}
}
