package dev.fuselage.internal.io.csv;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The line that names a table's columns.
 *
 * @param hasRowNames whether each row starts with a cell that the line does not name, as in R
 * @param quotesMatter whether the rows leave some cells bare, so that quotes say something
 * @param doubt why the table cannot be read for certain under it, and what settles that
 */
record Header(Row row, boolean hasRowNames, boolean quotesMatter, @Nullable String doubt) {
  /** A name for each column, which is empty where it has none. */
  List<String> names() {
    return IntStream.range(hasRowNames ? -1 : 0, row.width()).mapToObj(this::name).toList();
  }

  /** The fewest cells that a row may have. */
  int usedWidth() {
    return row.usedWidth() + (hasRowNames ? 1 : 0);
  }

  /** Whether a line under it is a comment: too short for a row, or marked as the header is. */
  boolean takesForComment(Row line) {
    return (isRemark() && line.isRemark())
        || (line.startsWithHash() && line.usedWidth() == 1 && line.width() < usedWidth());
  }

  private String name(int column) {
    if (column < 0) {
      return "";
    }
    boolean isMarked = column == 0 && isRemark();
    String name = isMarked ? row.cell(0).replaceFirst("^# +", "") : row.cell(column);
    return Formulas.restoreCell(name, null);
  }

  /** Savetxt writes its header as a comment. */
  private boolean isRemark() {
    return !row.startsQuoted() && row.cell(0).startsWith("# ");
  }
}
