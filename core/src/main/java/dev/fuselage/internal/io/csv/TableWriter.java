package dev.fuselage.internal.io.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.table.Column;
import dev.fuselage.internal.io.table.Columns;
import dev.fuselage.io.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes a table under its header, in a way that {@link TableReader} reads back. */
public final class TableWriter {
  /** Few enough that the numbers of a wide table take little memory. */
  private static final int BLOCK_CELLS = 1 << 20;

  private static final int FEWEST_BLOCK_ROWS = 1024;

  private final Columns table;
  private final TextSettings settings;
  private final String delimiter;
  private final TableQuotes quotes;
  private final List<ColumnCells> columns;

  private TableWriter(Columns table, TextSettings settings) {
    this.table = table;
    this.settings = settings;
    this.delimiter = Objects.requireNonNullElse(settings.delimiter, ",");
    if (delimiter.length() != 1) {
      throw new IllegalArgumentException(
          "a table's delimiter must be one character, not " + Excerpts.quote(delimiter));
    }
    settings.requireDecimalApartFrom(delimiter);
    if (table.all().isEmpty() || table.names().stream().anyMatch(String::isBlank)) {
      throw new IllegalArgumentException(
          "a header needs a name for each column, but these are " + Excerpts.list(table.names()));
    }
    boolean[] holdsText = new boolean[table.all().size()];
    for (int column = 0; column < holdsText.length; column++) {
      holdsText[column] = table.all().get(column).kindToWrite() == Table.Kind.TEXT;
    }
    this.quotes = new TableQuotes(settings, holdsText);
    boolean showsMark =
        !delimiter.equals(",") || table.all().stream().anyMatch(TableWriter::suggestsDecimalComma);
    this.columns = table.all().stream().map(column -> cellsOf(column, showsMark)).toList();
  }

  public static void write(Path file, Columns table, TextSettings settings) throws IOException {
    TextFiles.write(file, new TableWriter(table, settings)::writeAll);
  }

  /** Writes to a stream, and leaves it open. */
  public static void write(OutputStream out, Columns table, TextSettings settings)
      throws IOException {
    new TableWriter(table, settings).writeAll(out);
  }

  private ColumnCells cellsOf(Column column, boolean showsMark) {
    char decimal = settings.decimalMark();
    return switch (column.kindToWrite()) {
      case TEXT -> ColumnCells.ofTexts(column.texts(), delimiter);
      case TIMES -> ColumnCells.ofTimes(column.times(null));
      case NUMBERS, UNSUPPORTED ->
          ColumnCells.ofNumbers(column, value -> ColumnCells.ofFloat(value, decimal, showsMark));
    };
  }

  private static boolean suggestsDecimalComma(Column column) {
    return column.kind() == Table.Kind.TEXT
        && column.texts().labels().stream()
            .map(String::strip)
            .anyMatch(cell -> Numerals.isNumber(cell) && Numerals.POINT.plain(cell) == null);
  }

  private void writeAll(OutputStream bytes) throws IOException {
    TextFiles.encode(
        bytes,
        settings.encoding,
        "the table",
        text -> {
          try {
            CsvWriter out =
                CsvWriter.builder()
                    .fieldSeparator(delimiter.charAt(0))
                    .quoteCharacter(Objects.requireNonNullElse(settings.quote, '"'))
                    .lineDelimiter(LineDelimiter.of(settings.newline))
                    .quoteStrategy(quotes)
                    .build(text);
            quotes.startHeader();
            out.writeRecord(table.names().stream().map(n -> Formulas.defuseCell(n, null)).toList());
            writeRows(out);
            out.flush();
          } catch (UncheckedIOException failure) {
            throw failure.getCause();
          }
        });
  }

  /** Each row is written once the next is known, as its quotes depend on that. */
  private void writeRows(CsvWriter out) {
    int blockRows = Math.max(FEWEST_BLOCK_ROWS, BLOCK_CELLS / columns.size());
    @Nullable String[] row = null;
    for (long first = 0; first < table.rowCount(); first += blockRows) {
      long start = first;
      int length = (int) Math.min(blockRows, table.rowCount() - start);
      List<IntFunction<@Nullable String>> block =
          columns.stream().map(column -> column.block(start, length)).toList();
      for (int at = 0; at < length; at++) {
        @Nullable String[] next = new String[block.size()];
        for (int column = 0; column < next.length; column++) {
          next[column] = block.get(column).apply(at);
        }
        if (row != null) {
          quotes.startRow(start + at - 1, row, next);
          out.writeRecord(row);
        }
        row = next;
      }
    }
    if (row != null) {
      quotes.startRow(table.rowCount() - 1, row, null);
      out.writeRecord(row);
    }
  }
}
