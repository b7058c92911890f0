package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.table.IsoTimes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the header among the first rows of a table. It is the first line that could name the
 * columns, and it gives way only to a line that cannot be data: one that has words above numbers.
 */
final class HeaderFinder {
  private static final Pattern YEAR = Pattern.compile("[12]\\d{3}");

  private final TextSettings settings;
  private final List<Row> sample;

  private final int commonWidth;

  /** The table's width, without the columns at its end that are always empty. */
  private final int width;

  /** How many of its columns hold something. */
  private final long filled;

  HeaderFinder(TextSettings settings, List<Row> sample, int commonWidth) {
    this.settings = settings;
    this.commonWidth = commonWidth;
    this.sample = sample.stream().map(this::withoutHashCell).toList();
    int[] used = IntStream.range(0, commonWidth).filter(this::isUsed).toArray();
    this.width = used.length == 0 ? 1 : used[used.length - 1] + 1;
    this.filled = used.length;
  }

  Header find() {
    int at = 0;
    if (settings.headerLine == 0) {
      at = IntStream.range(0, sample.size()).filter(this::couldName).findFirst().orElse(0);
      for (int next = nextRival(at); givesWay(at, next); next = nextRival(at)) {
        at = next;
      }
    }
    Row row = sample.get(at);
    String doubt = settings.headerLine == 0 ? doubtOfNames(at) : null;
    if (doubt == null && isShort(row) && !settings.hasRowNames) {
      doubt = doubtOfRowNames(at);
    }
    return new Header(row, isShort(row) || settings.hasRowNames, hasBareCells(at + 1), doubt);
  }

  /** Split at white space, the marker of savetxt's header is a cell too many. */
  private Row withoutHashCell(Row row) {
    if (settings.delimiter != null || !row.cell(0).equals("#") || row.width() != commonWidth + 1) {
      return row;
    }
    List<String> cells = new ArrayList<>(row.cells().subList(1, row.width()));
    cells.set(0, "# " + cells.getFirst());
    return new Row(row.line(), cells, false, Row.NO_QUOTES);
  }

  /** Not so a title, which fills its first cell alone or is much narrower than the table. */
  private boolean couldName(int at) {
    Row row = sample.get(at);
    if (row.width() < width) {
      return isShort(row) && row.filledCount() == row.usedWidth() && !isComment(row);
    }
    return isFull(row) || (row.usedWidth() > 1 && !hasValues(row));
  }

  private boolean givesWay(int at, int next) {
    Row row = sample.get(at);
    if (next == sample.size() || (namesEveryColumn(row) && !isComment(row))) {
      return false;
    }
    Row names = sample.get(next);
    if (isShort(row) && isShort(names)) {
      return !hasValues(names);
    }
    // Under R's header a blank first cell is no row name, so there it is a blank column name.
    int from = isShort(row) ? 1 : 0;
    return !hasValues(names)
        && firstWithNumbers(next + 1)
            .filter(data -> IntStream.range(from, width).noneMatch(c -> isUnnamed(c, names, data)))
            .isPresent();
  }

  private static boolean isUnnamed(int column, Row names, Row data) {
    return names.cell(column).isEmpty() && Numerals.isNumber(data.cell(column));
  }

  /** Whether it has one cell less than the rows, not counting delimiters that end every line. */
  private boolean isShort(Row row) {
    return row.usedWidth() == width - 1 && row.width() < commonWidth;
  }

  /** The first name may be blank, as over an index. */
  private boolean namesEveryColumn(Row row) {
    return row.usedWidth() == width
        && IntStream.range(1, width).noneMatch(c -> row.cell(c).isEmpty() && isUsed(c));
  }

  private @Nullable String doubtOfNames(int at) {
    Row row = sample.get(at);
    if (timeAboveTime(at) instanceof String time) {
      return "no header found: line %d has %s above another time, so it may be data; add a header, or set header_line=%1$d if those are the names"
          .formatted(row.line(), Excerpts.quote(time));
    }
    List<String> numbers = row.cells().stream().filter(Numerals::isNumber).toList();
    if (numbers.isEmpty() || (row.quotesItsNumbers() && hasBareCells(at + 1))) {
      return null;
    }
    if (!row.cell(0).isEmpty() && row.cells().stream().allMatch(c -> c.isEmpty() || isValue(c))) {
      return "no header found: line %d has numbers, such as %s, not names; set header_line=%1$d if they are the names, or delimiter, or use loadtxt for a file with no header"
          .formatted(row.line(), Excerpts.quote(numbers.getFirst()));
    }
    Optional<String> datum = numbers.stream().filter(YEAR.asMatchPredicate().negate()).findFirst();
    Optional<Row> rival =
        sample.subList(0, at).stream()
            .filter(r -> r.filledCount() > 1 && !isComment(r))
            .findFirst();
    return datum.isEmpty() || rival.isEmpty()
        ? null
        : "no header found: line %d does not name %d columns, and line %d has %s, which may be data; mend the first, or set header_line=%3$d"
            .formatted(rival.get().line(), width, row.line(), Excerpts.quote(datum.get()));
  }

  /** A date may name a column of numbers, but hardly one of dates, unless quotes set it apart. */
  private @Nullable String timeAboveTime(int at) {
    Row row = sample.get(at);
    if (at + 1 == sample.size() || isShort(row)) {
      return null;
    }
    Row next = sample.get(at + 1);
    return IntStream.range(0, row.width())
        .filter(c -> !row.isQuoted(c) || next.isQuoted(c))
        .filter(c -> IsoTimes.isTime(row.cell(c)) && IsoTimes.isTime(next.cell(c)))
        .mapToObj(row::cell)
        .findFirst()
        .orElse(null);
  }

  /** Rows are also one cell too long if a name is missing, or a comma has split a number. */
  private @Nullable String doubtOfRowNames(int at) {
    Row header = sample.get(at);
    List<Row> rows = sample.stream().skip(at + 1).filter(row -> row.width() >= width).toList();
    if (rows.stream().allMatch(row -> row.startsQuoted() && header.startsQuoted())
        || (rows.stream().noneMatch(row -> Numerals.isNumber(row.cell(0)))
            && mostEndInValues(rows)
            && !rows.stream().allMatch(this::maySplitNumber))) {
      return null;
    }
    Row first = rows.getFirst();
    return "%s, but the header at line %d has %d; set row_names=true if %s is that row's name, or header_line if line %2$d is a title, or add the name that it lacks, or quote the numbers that hold commas"
        .formatted(
            first.describeWidth(), header.line(), header.width(), Excerpts.quote(first.cell(0)));
  }

  /** Text or blanks at the end are as likely notes, in a last column that has no name. */
  private boolean mostEndInValues(List<Row> rows) {
    return rows.stream().filter(row -> isValue(row.cell(width - 1))).count() * 2 > rows.size();
  }

  private boolean maySplitNumber(Row row) {
    return ",".equals(settings.delimiter)
        && IntStream.range(1, row.width())
            .filter(c -> !row.cell(c).isEmpty() && !row.cell(c - 1).isEmpty())
            .anyMatch(c -> Numerals.isNumber(row.cell(c - 1) + "," + row.cell(c)));
  }

  /** The next line that is full, or that is short under a short one, and so no row of it. */
  private int nextRival(int after) {
    boolean isShort = isShort(sample.get(after));
    return IntStream.range(after + 1, sample.size())
        .filter(at -> isFull(sample.get(at)) || (isShort && isShortOfWords(at)))
        .findFirst()
        .orElse(sample.size());
  }

  private boolean isShortOfWords(int at) {
    return isShort(sample.get(at)) && couldName(at) && !hasValues(sample.get(at));
  }

  private Optional<Row> firstWithNumbers(int from) {
    return sample.stream()
        .skip(from)
        .filter(row -> row.width() >= width && row.cells().stream().anyMatch(Numerals::isNumber))
        .findFirst();
  }

  /** Whether it is as wide as the table, and fills most of it. */
  private boolean isFull(Row row) {
    return row.width() >= width
        && (row.filledCount() * 2 > filled
            || (row.cell(0).isEmpty() && row.filledCount() == Math.max(1, filled - 1)));
  }

  /** A {@code #} that a delimiter follows is a name. */
  private boolean isComment(Row row) {
    return row.startsWithHash()
        && (row.cell(0).length() > 1 || row.usedWidth() == 1 || settings.delimiter == null);
  }

  private boolean hasValues(Row row) {
    return row.cells().stream().anyMatch(this::isValue);
  }

  private boolean isValue(String cell) {
    return Numerals.isNumber(cell)
        || (!cell.isEmpty() && Numerals.isMissing(cell, settings.missingValues));
  }

  /** Whether quotes are a choice from this row on, and not what every cell has. */
  private boolean hasBareCells(int from) {
    return sample.stream()
        .skip(from)
        .filter(row -> row.width() >= width && !isComment(row))
        .flatMap(Row::bareCells)
        .anyMatch(cell -> !Numerals.isMissing(cell, settings.missingValues));
  }

  private boolean isUsed(int column) {
    return sample.stream().anyMatch(row -> !row.cell(column).isEmpty());
  }
}
