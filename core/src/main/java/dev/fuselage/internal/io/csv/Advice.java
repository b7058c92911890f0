package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.io.Excerpts;
import java.util.List;

/** Names the option that would make sense of a cell or a row which could not be read. */
final class Advice {
  private Advice() {}

  /** The advice for a cell that is not a number, as the end of a message. */
  static String forCell(String cell, TextSettings settings, String otherwise) {
    if (isMisdecoded(cell)) {
      return encoding(settings);
    }
    if (Numerals.isNumber(cell)) {
      String marks =
          Numerals.COMMA.plain(cell) == null
              ? "decimal='.' and thousands=','"
              : Numerals.POINT.plain(cell) == null
                  ? (cell.contains(".") ? "decimal=',' and thousands='.'" : "decimal=','")
                  : "decimal or thousands to its mark";
      boolean maySeparate = settings.delimiter == null && cell.contains(",");
      return "; set " + (maySeparate ? "delimiter=',' if commas separate cells, or " : "") + marks;
    }
    return otherwise;
  }

  /** The advice for a row, if it shows a sign of having been split wrongly. */
  static String forRow(Row row, TextSettings settings, String otherwise) {
    String line = String.join(settings.delimiter == null ? " " : settings.delimiter, row.cells());
    if (line.indexOf(0) >= 0) {
      return encoding(settings);
    }
    if (settings.quote == null && row.cells().stream().anyMatch(cell -> cell.startsWith("\""))) {
      return "; the line has quotes, so set quotechar='\"'";
    }
    for (String other : List.of(";", "\t", ",", "|")) {
      if (!other.equals(settings.delimiter)
          && row.cells().stream().anyMatch(c -> c.contains(other) && !Numerals.isNumber(c))) {
        boolean commas = !other.equals(",") && line.matches("(?s).*\\d,\\d.*");
        return "; if %s separates the cells, set delimiter=%1$s%s"
            .formatted(Excerpts.quote(other), commas ? " and decimal=','" : "");
      }
    }
    return otherwise;
  }

  /** Whether the text has what a wrong encoding leaves: NULs or replacement characters. */
  static boolean isMisdecoded(String text) {
    return text.indexOf(0) >= 0 || text.indexOf('\uFFFD') >= 0;
  }

  static String encoding(TextSettings settings) {
    return "; the file does not look like %s text, so set encoding (such as 'cp1252' or 'utf-16le')"
        .formatted(settings.encoding.name());
  }
}
