package dev.fuselage.internal.io.csv;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.table.RowList;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The text of a table's columns. It takes a second pass over the file, so that those who want only
 * numbers pay nothing for it. That pass also collects the other columns that are not numeric, as
 * far as they fit a share of the heap.
 */
final class TableText {
  private static final long SPARE_BYTES = Runtime.getRuntime().maxMemory() / 16;
  private static final int ROWS_BETWEEN_WEIGHINGS = 256;

  private final TableFile file;
  private final TextSettings settings;
  private final Body body;
  private final BitSet notNumeric;
  private final Map<Integer, TextCells> columns = new HashMap<>();

  /**
   * Which rows of the file are the table's.
   *
   * @param skippedLines those among them that were left out, in order
   */
  record Body(Header header, long rowCount, Values skippedLines) {}

  TableText(TableFile file, TextSettings settings, Body body, BitSet notNumeric) {
    this.file = file;
    this.settings = settings;
    this.body = body;
    this.notNumeric = notNumeric;
  }

  String source() {
    return file.name();
  }

  TextSettings settings() {
    return settings;
  }

  synchronized TextCells cells(int column) {
    if (!columns.containsKey(column)) {
      try {
        read(column);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
    return Objects.requireNonNull(columns.get(column));
  }

  /** Refuses text that is not what the file says, as it was decoded wrongly. */
  void requireDecoded(String name, TextCells cells) {
    for (int code = 0; code < cells.strings().size(); code++) {
      String text = cells.strings().get(code);
      if (text.indexOf('\uFFFD') >= 0) {
        if (isWellFormed()) {
          return;
        }
        throw new FileFormatException(
            source(),
            "column %s has %s%s"
                .formatted(
                    Excerpts.quote(name),
                    new Cell(cells.firstLine(code), text),
                    Advice.encoding(settings)));
      }
    }
  }

  private boolean isWellFormed() {
    try {
      return file.isWellFormed(settings.encoding);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void read(int wanted) throws IOException {
    if (body.rowCount() > RowList.MOST_ROWS) {
      throw new FileFormatException(
          source(), "text and times have at most " + RowList.MOST_ROWS + " rows; set max_rows");
    }
    int rowCount = (int) body.rowCount();
    List<TextCells> cells = new ArrayList<>(List.of(new TextCells(wanted, rowCount)));
    notNumeric.stream()
        .filter(column -> column != wanted && !columns.containsKey(column))
        .limit(SPARE_BYTES / Integer.BYTES / (rowCount + 1))
        .forEach(column -> cells.add(new TextCells(column, rowCount)));
    try (InputStream in = file.openAgain()) {
      RowReader rows = new RowReader(source(), in, settings);
      rows.skipThrough(body.header().row().line());
      collect(rows, cells);
    }
    cells.forEach(column -> columns.put(column.column(), column));
  }

  private void collect(RowReader rows, List<TextCells> cells) throws IOException {
    BitSet exact = new BitSet();
    cells.forEach(column -> exact.set(column.column()));
    rows.readExactly(exact);
    Values skippedLines = body.skippedLines();
    long skipped = 0;
    for (long seen = 0; seen - skipped < body.rowCount(); seen++) {
      Row row = rows.next();
      if (row == null) {
        throw file.changed();
      }
      if (skipped < skippedLines.size() && skippedLines.get(skipped) == row.line()) {
        skipped++;
        continue;
      }
      for (TextCells column : cells) {
        column.add(row.line(), textOf(row, column.column()));
      }
      if (seen % ROWS_BETWEEN_WEIGHINGS == 0) {
        shedExcess(cells.subList(1, cells.size()));
      }
    }
  }

  private static void shedExcess(List<TextCells> unasked) {
    while (unasked.stream().mapToLong(TextCells::byteSize).sum() > SPARE_BYTES) {
      unasked.remove(Collections.max(unasked, Comparator.comparingLong(TextCells::byteSize)));
    }
  }

  /** Null for a gap. Quotes at the start of an empty row are there only to make it a row. */
  private @Nullable String textOf(Row row, int column) {
    String cell = row.cell(column);
    if (cell.isEmpty()) {
      boolean isString = row.isQuoted(column) && (column > 0 || row.usedWidth() > 0);
      return isString && body.header().quotesMatter() ? cell : null;
    }
    return settings.missingValues.contains(cell) ? null : cell;
  }
}
