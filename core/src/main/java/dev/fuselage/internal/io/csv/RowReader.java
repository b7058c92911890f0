package dev.fuselage.internal.io.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.Excerpts;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a text file that hold something, if only an empty cell in quotes, without their
 * comments.
 */
final class RowReader {
  // FastCSV always wants a separator and a quote. No text contains these two non-characters.
  private static final String NO_DELIMITER = "\uFFFF";
  private static final char NO_QUOTE = '\uFDD0';

  private static final String UNREAD = "?";

  /** What a spreadsheet saves for a formula that failed. It is a cell, and not a comment. */
  private static final Pattern ERROR_CELL =
      Pattern.compile("#(N/A|DIV/0!|VALUE!|REF!|NAME\\?|NUM!|NULL!)");

  private final String source;
  private final TextSettings settings;
  private final List<String> comments;
  private final CsvReader<Row> reader;
  private final Iterator<Row> rows;
  private long linesToSkip;
  private @Nullable BitSet exactColumns;

  /** The caller closes {@code in}. With no delimiter, cells end at white space. */
  RowReader(String source, InputStream in, TextSettings settings) {
    this.source = source;
    this.settings = settings;
    this.comments = Objects.requireNonNullElse(settings.comments, List.of());
    this.linesToSkip = settings.skipRows;
    this.reader = parser().build(new Cells(), in, settings.encoding);
    this.rows = reader.iterator();
  }

  /** The next row, or null at the end. */
  @Nullable Row next() throws IOException {
    try {
      skipLines();
      while (rows.hasNext()) {
        Row row = rows.next();
        if (row.usedWidth() > 0 || row.startsQuoted()) {
          return row;
        }
      }
      return null;
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    } catch (CsvParseException failure) {
      Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
      if (cause instanceof FileFormatException known) {
        throw known;
      }
      String detail = cause == failure ? "" : ": " + cause.getMessage();
      throw new FileFormatException(
          source,
          (failure.getMessage() + detail).replaceAll("\\s+", " ")
              + "; if that quote is ordinary text, set quotechar to another character");
    }
  }

  /** Passes over the rows up to and including the one that starts at this line. */
  void skipThrough(long line) throws IOException {
    Row row = next();
    while (row != null && row.line() < line) {
      row = next();
    }
  }

  /**
   * From the next row on, these columns keep the space inside their quotes. Of the others it may
   * say only whether they are empty.
   */
  void readExactly(BitSet columns) {
    exactColumns = columns;
  }

  private CsvReader.CsvReaderBuilder parser() {
    boolean quotes = settings.delimiter != null && settings.quote != null;
    CsvReader.CsvReaderBuilder parser =
        CsvReader.builder()
            .fieldSeparator(Objects.requireNonNullElse(settings.delimiter, NO_DELIMITER))
            .quoteCharacter(quotes ? Objects.requireNonNull(settings.quote) : NO_QUOTE)
            .trimWhitespacesAroundQuotes(quotes)
            .allowUnclosedQuote(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .detectBomHeader(true);
    if (comments.contains("#")) {
      parser.commentStrategy(CommentStrategy.READ); // so that a quote in such a line opens nothing
    }
    return parser;
  }

  private void skipLines() {
    try {
      for (; linesToSkip > 0; linesToSkip--) {
        reader.skipLines(1);
      }
    } catch (CsvParseException noMoreLines) {
      linesToSkip = 0;
    }
  }

  /** Also drops the no-break spaces that spreadsheets pad with. */
  static boolean isSpace(char c) {
    return c <= ' ' ? Character.isWhitespace(c) : c >= '\u00A0' && Character.isSpaceChar(c);
  }

  /** Collects the fields of one record. */
  private final class Cells extends AbstractBaseCsvCallbackHandler<Row> {
    private List<String> cells = new ArrayList<>();
    private boolean inComment;
    private boolean startsQuoted;
    private BitSet quotedCells = Row.NO_QUOTES;

    @Override
    protected void handleBegin(long line) {
      cells = new ArrayList<>(cells.size());
      inComment = false;
      startsQuoted = false;
      quotedCells = Row.NO_QUOTES;
    }

    @Override
    protected void handleField(int index, char[] chars, int offset, int length, boolean quoted) {
      int start = offset;
      int end = offset + length;
      while (start < end && isSpace(chars[start])) {
        start++;
      }
      while (end > start && isSpace(chars[end - 1])) {
        end--;
      }
      String text = start < end && isUnwanted() ? UNREAD : new String(chars, start, end - start);
      if (inComment) {
        checkStaysOnLine(text);
      } else if (settings.delimiter == null) {
        addWords(text);
      } else {
        if (quoted && !startsQuoted) {
          startsQuoted = cells.isEmpty() || (text.isEmpty() && isBlankSoFar());
        }
        if (quoted) {
          boolean keepsSpace = exactColumns != null && end - start < length;
          addQuoted(keepsSpace ? new String(chars, offset, length) : text);
        } else {
          cells.add(beforeComment(text));
        }
      }
    }

    @Override
    protected void handleComment(char[] chars, int offset, int length) {
      String line = "#" + new String(chars, offset, length);
      if (settings.delimiter == null) {
        addWords(line);
      } else if (ERROR_CELL.matcher(line).lookingAt()) {
        if (settings.quote != null && line.indexOf(settings.quote) >= 0) {
          throw refusal(Excerpts.quote(line) + " may be a comment or data; set comments");
        }
        for (String cell : line.split(Pattern.quote(settings.delimiter), -1)) {
          handleField(cells.size(), cell.toCharArray(), 0, cell.length(), false);
        }
      }
    }

    @Override
    protected Row buildRecord() {
      return new Row(getStartingLineNumber(), cells, startsQuoted, quotedCells);
    }

    /** A cell that may start a comment, or be split further, is always needed. */
    private boolean isUnwanted() {
      return exactColumns != null
          && !exactColumns.get(cells.size())
          && settings.delimiter != null
          && comments.isEmpty();
    }

    private void addQuoted(String text) {
      quotedCells = quotedCells.isEmpty() ? new BitSet() : quotedCells;
      quotedCells.set(cells.size());
      cells.add(text);
    }

    private boolean isBlankSoFar() {
      return cells.stream().allMatch(String::isEmpty);
    }

    private String beforeComment(String text) {
      String kept = text;
      for (String marker : comments) {
        int at = kept.indexOf(marker);
        if (at >= 0 && !ERROR_CELL.matcher(kept).matches()) {
          kept = kept.substring(0, at).strip();
          inComment = true;
        }
      }
      return kept;
    }

    private void addWords(String line) {
      int at = 0;
      while (at < line.length() && !inComment) {
        int end = at + 1;
        if (settings.quote != null && line.charAt(at) == settings.quote) {
          end = closingQuote(line, at) + 1;
          startsQuoted |= cells.isEmpty();
          String quote = String.valueOf(settings.quote);
          String text = line.substring(at + 1, end - 1).replace(quote + quote, quote);
          addQuoted(exactColumns == null || text.isBlank() ? text.strip() : text);
        } else if (!Character.isWhitespace(line.charAt(at))) {
          while (end < line.length() && !Character.isWhitespace(line.charAt(end))) {
            end++;
          }
          String word = beforeComment(line.substring(at, end));
          if (!word.isEmpty()) {
            cells.add(word);
          }
        }
        at = end;
      }
    }

    private int closingQuote(String line, int opening) {
      char quote = line.charAt(opening);
      int at = line.indexOf(quote, opening + 1);
      while (at >= 0 && at + 1 < line.length() && line.charAt(at + 1) == quote) {
        at = line.indexOf(quote, at + 2);
      }
      if (at < 0) {
        throw refusal("the quote of " + Excerpts.quote(line.substring(opening)) + " never closes");
      }
      return at;
    }

    private void checkStaysOnLine(String text) {
      if (text.contains("\n") || text.contains("\r")) {
        throw refusal("a quote in a comment runs on into the next line; set comments or quotechar");
      }
    }

    private FileFormatException refusal(String problem) {
      return new FileFormatException(source, "line " + getStartingLineNumber() + ": " + problem);
    }
  }
}
