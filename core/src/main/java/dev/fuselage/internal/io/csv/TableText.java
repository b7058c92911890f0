package dev.fuselage.internal.io.csv;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.table.RowList;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The text of a table's columns. It takes a second pass over the file, so that those who want only
 * numbers pay nothing for it. That pass collects every column that is not numeric.
 */
final class TableText {
  private final TableFile file;
  private final TextSettings settings;
  private final Body body;
  private final BitSet unread;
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
    this.unread = notNumeric;
  }

  String source() {
    return file.name();
  }

  TextSettings settings() {
    return settings;
  }

  synchronized TextCells cells(int column) {
    if (!columns.containsKey(column)) {
      BitSet wanted = (BitSet) unread.clone();
      wanted.set(column);
      try {
        read(wanted);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
      unread.clear();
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

  private void read(BitSet wanted) throws IOException {
    if (body.rowCount() > RowList.MOST_ROWS) {
      throw new FileFormatException(
          source(), "text and times have at most " + RowList.MOST_ROWS + " rows; set max_rows");
    }
    int[] indices = wanted.stream().toArray();
    TextCells[] cells = new TextCells[indices.length];
    Arrays.setAll(cells, _ -> new TextCells((int) body.rowCount()));
    file.requireUnchanged();
    try (InputStream in = file.open()) {
      RowReader rows = new RowReader(source(), in, settings);
      rows.skipThrough(body.header().row().line());
      rows.readExactly(wanted);
      long skipped = 0;
      for (long seen = 0; seen - skipped < body.rowCount(); seen++) {
        Row row = rows.next();
        if (row == null) {
          throw file.changed();
        }
        if (skipped < body.skippedLines().size()
            && body.skippedLines().get(skipped) == row.line()) {
          skipped++;
          continue;
        }
        for (int i = 0; i < indices.length; i++) {
          cells[i].add(row.line(), textOf(row, indices[i]));
        }
      }
    }
    file.requireUnchanged();
    for (int i = 0; i < indices.length; i++) {
      columns.put(indices[i], cells[i]);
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
