package dev.fuselage.internal.io.csv;

import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.fuselage.internal.io.table.IsoTimes;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which cells of a table get quotes beyond those that CSV demands. Other readers pass over them,
 * and ours then has nothing to guess: about the delimiter, the header, comments or totals.
 */
final class TableQuotes implements QuoteStrategy {
  private final List<String> comments;
  private final boolean[] holdsText;
  private boolean isHeader;
  private boolean isEmpty;
  private boolean quotesNumbers;

  TableQuotes(TextSettings settings, boolean[] holdsText) {
    this.comments = Objects.requireNonNullElse(settings.comments, List.of());
    this.holdsText = holdsText;
  }

  /** The next record is the header. */
  void startHeader() {
    isHeader = true;
    quotesNumbers = true;
  }

  /** The next record is this row, above {@code next} if there is one. */
  void startRow(long index, @Nullable String[] row, @Nullable String @Nullable [] next) {
    isHeader = false;
    boolean startsBlank = row[0] == null || row[0].isBlank();
    isEmpty = startsBlank && Arrays.stream(row).allMatch(Objects::isNull);
    quotesNumbers = hintsAtTotal(row) || (startsBlank && index > 1 && !hasNumber(next));
  }

  /** A line with nothing but delimiters is no row. */
  @Override
  public boolean quoteNull(int line, int column) {
    return isEmpty && column == 0;
  }

  @Override
  public boolean quoteEmpty(int line, int column) {
    return true;
  }

  @Override
  public boolean quoteValue(int line, int column, String cell) {
    return (quotesNumbers && Numerals.isNumber(cell))
        || (isHeader && IsoTimes.isTime(cell))
        || ((isHeader || holdsText[column]) && mayMislead(cell));
  }

  private boolean mayMislead(String cell) {
    char first = cell.charAt(0);
    return first == '#'
        || first == '\uFEFF'
        || RowReader.isSpace(first)
        || RowReader.isSpace(cell.charAt(cell.length() - 1))
        || TableShape.mayBeSplit(cell, holdsText.length)
        || (!comments.isEmpty() && comments.stream().anyMatch(cell::contains));
  }

  private boolean hintsAtTotal(@Nullable String[] row) {
    for (int column = 0; column < row.length; column++) {
      if (holdsText[column]
          && row[column] instanceof String cell
          && TotalLabels.hintsAtTotal(cell)) {
        return true;
      }
    }
    return false;
  }

  private boolean hasNumber(@Nullable String @Nullable [] row) {
    for (int column = 0; row != null && column < row.length; column++) {
      if (!holdsText[column]
          && row[column] instanceof String cell
          && !cell.endsWith("inf")
          && Numerals.isNumber(cell)) {
        return true;
      }
    }
    return false;
  }
}
