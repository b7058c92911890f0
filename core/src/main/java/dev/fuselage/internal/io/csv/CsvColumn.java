package dev.fuselage.internal.io.csv;

import dev.fuselage.NdArray;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.table.Column;
import dev.fuselage.internal.io.table.RowList;
import dev.fuselage.internal.io.table.Texts;
import dev.fuselage.internal.io.table.TimeParser;
import dev.fuselage.internal.io.table.TimePattern;
import dev.fuselage.internal.io.table.Times;
import dev.fuselage.io.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of a text file. Its numbers are read already, and its text and times on demand. */
final class CsvColumn implements Column {
  private final String name;
  private final int index;
  private final ColumnNumbers numbers;
  private final TableText text;
  private final TextSettings settings;
  private Table.@Nullable Kind kind;
  private @Nullable Texts texts;
  private @Nullable Times times;

  CsvColumn(String name, int index, ColumnNumbers numbers, TableText text) {
    this.name = name;
    this.index = index;
    this.numbers = numbers;
    this.text = text;
    this.settings = text.settings();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public synchronized Table.Kind kind() {
    if (kind == null) {
      kind =
          numbers instanceof ColumnNumbers.NotNumeric(Cell first)
              ? (mayBeTime(first) && holdsTimes() ? Table.Kind.TIMES : Table.Kind.TEXT)
              : Table.Kind.NUMBERS;
    }
    return kind;
  }

  /** Digits that lead with zeros, or are too many for a number, are a code, as a postcode is. */
  @Override
  public Table.Kind kindToWrite() {
    boolean mayBeCodes =
        numbers instanceof ColumnNumbers.Refused
            || (numbers instanceof ColumnNumbers.Read read && read.hasLeadingZeros());
    return mayBeCodes && texts().labels().stream().allMatch(this::isCode)
        ? Table.Kind.TEXT
        : kind();
  }

  @Override
  public NdArray numbers() {
    return switch (numbers) {
      case ColumnNumbers.Read read -> read.values();
      case ColumnNumbers.Refused refused -> throw refusal(refused.problem());
      case ColumnNumbers.NotNumeric(Cell first) -> {
        String otherwise =
            mayBeTime(first)
                ? "; read dates and times with times(name)"
                : "; read text with text(name) and dates with times(name), or set missing_values if"
                    + " it marks a gap, or skiprows or max_rows if that line is no data";
        throw refusal(
            "is not numeric: %s is not a number%s"
                .formatted(first, Advice.forCell(first.text(), settings, otherwise)));
      }
    };
  }

  @Override
  public synchronized Texts texts() {
    if (texts == null) {
      TextCells cells = text.cells(index);
      text.requireDecoded(name, cells);
      texts = Texts.of(cells.codes(), restored(cells));
    }
    return texts;
  }

  @Override
  public synchronized Times times(@Nullable String pattern) {
    if (pattern != null) {
      return parse(new TimePattern(pattern));
    }
    if (times == null) {
      times = parse(settings.dateFormat);
    }
    return times;
  }

  /** A column that is spelled as ISO says needs no pattern, and so is not held to one. */
  private Times parse(@Nullable TimePattern pattern) {
    TextCells cells = text.cells(index);
    List<String> strings = restored(cells);
    boolean isIso =
        pattern != null
            && strings.stream().noneMatch(parser(pattern)::takes)
            && strings.stream().anyMatch(parser(null)::takes);
    return parser(isIso ? null : pattern)
        .parse(cells.codes(), strings, code -> "at line " + cells.firstLine(code));
  }

  private List<String> restored(TextCells cells) {
    List<String> written = cells.strings();
    return new RowList<>(
        written.size(), code -> Formulas.restoreCell(written.get(code), settings.delimiter));
  }

  private boolean isCode(String cell) {
    return cell.chars().allMatch(Character::isDigit)
        || Numerals.isMissing(cell, settings.missingValues);
  }

  private boolean mayBeTime(Cell cell) {
    return cell.text().equals("NaT")
        || parser(null).takes(cell.text())
        || parser(settings.dateFormat).takes(cell.text());
  }

  private boolean holdsTimes() {
    text.cells(index); // a file that cannot be read again makes no column text
    try {
      times(null);
      return true;
    } catch (FileFormatException notAllTimes) {
      return false;
    }
  }

  private TimeParser parser(@Nullable TimePattern pattern) {
    return new TimeParser(
        text.source(),
        name,
        pattern,
        cell -> Numerals.isMissing(cell, settings.missingValues),
        "set date_format to");
  }

  private FileFormatException refusal(String problem) {
    return new FileFormatException(text.source(), "column " + Excerpts.quote(name) + " " + problem);
  }
}
