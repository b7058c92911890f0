package dev.fuselage.internal.io.csv;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The cells of one record, without the space around them.
 *
 * @param line where it starts in the file, counted from 1
 * @param startsQuoted whether its first cell was in quotes, or one of the empty cells that lead it
 * @param quoted which cells were in quotes
 */
record Row(long line, List<String> cells, boolean startsQuoted, BitSet quoted) {
  /** Shared by the rows that have no quotes. */
  static final BitSet NO_QUOTES = new BitSet(0);

  int width() {
    return cells.size();
  }

  /** The cell, or an empty one past the end of the row. */
  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  /** The width without the empty cells at the end; 0 for a blank row. */
  int usedWidth() {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  boolean isQuoted(int column) {
    return quoted.get(column);
  }

  /** The cells that hold something, and were not in quotes. */
  Stream<String> bareCells() {
    return IntStream.range(0, width())
        .filter(column -> !isQuoted(column) && !cell(column).isEmpty())
        .mapToObj(this::cell);
  }

  /** Whether all its numbers are in quotes, and one has no mark or space that could need them. */
  boolean quotesItsNumbers() {
    return hasQuotedBareNumber() && bareCells().noneMatch(Numerals::isNumber);
  }

  private boolean hasQuotedBareNumber() {
    for (int column = quoted.nextSetBit(0); column >= 0; column = quoted.nextSetBit(column + 1)) {
      if (Numerals.isBareNumber(cell(column))) {
        return true;
      }
    }
    return false;
  }

  long filledCount() {
    return cells.stream().filter(cell -> !cell.isEmpty()).count();
  }

  /** Whether it starts as a comment does. It may still be a header or a row. */
  boolean startsWithHash() {
    return !startsQuoted && cell(0).startsWith("#");
  }

  /** Whether it starts as the header and the footer of savetxt do. */
  boolean isRemark() {
    return !startsQuoted && (cell(0).startsWith("# ") || cell(0).equals("#"));
  }

  /** The start of a message about its width: {@code line 3 has 1 cell}. */
  String describeWidth() {
    return "line " + line + " has " + width() + (width() == 1 ? " cell" : " cells");
  }
}
