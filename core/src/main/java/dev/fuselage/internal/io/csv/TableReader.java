package dev.fuselage.internal.io.csv;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.csv.ColumnBuilder.Mark;
import dev.fuselage.internal.io.table.Column;
import dev.fuselage.internal.io.table.Columns;
import dev.fuselage.internal.scalar.ScalarType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the columns under a header, and refuses rows that do not fit it. */
public final class TableReader {
  private final TableFile file;
  private final TextSettings settings;
  private final Header header;
  private final List<ColumnBuilder> builders = new ArrayList<>();
  private final Totals totals = new Totals();
  private final Values skippedLines = new Values(ScalarType.I64);
  private boolean quotesMayMark;
  private long rowCount;

  private TableReader(TableFile file, TextSettings settings, Header header) {
    this.file = file;
    this.settings = settings;
    this.header = header;
    this.quotesMayMark = header.quotesMatter();
    boolean marksAreStated = settings.decimal != null || settings.thousands != null;
    Numerals stated = marksAreStated ? Numerals.of(settings) : null;
    header.names().forEach(_ -> builders.add(new ColumnBuilder(settings, stated)));
  }

  public static Columns read(Path path, TextSettings options) throws IOException {
    TableFile file = new TableFile(path);
    TableShape shape = TableShape.find(file, options);
    try (InputStream in = file.openAndKeep()) {
      RowReader rows = new RowReader(file.name(), in, shape.settings());
      Header header = shape.header();
      rows.skipThrough(header == null ? 0 : header.row().line());
      if (header == null) {
        throw new FileFormatException(
            file.name(), "the file is empty: it has no header and no rows");
      }
      TableReader table = new TableReader(file, shape.settings(), header);
      table.checkHeader();
      table.readBody(rows);
      return table.finish();
    }
  }

  private void checkHeader() {
    Row names = header.row();
    if (String.join("", names.cells()).indexOf(0) > 0 && names.cell(0).indexOf(0) >= 0) {
      throw refusal("line " + names.line() + " has NUL characters" + Advice.encoding(settings));
    }
    if (settings.headerLine > 0 && names.line() != settings.headerLine) {
      throw refusal(
          "header_line is " + settings.headerLine + ", but that line is blank or a comment");
    }
    if (header.doubt() != null) {
      throw refusal(header.doubt());
    }
  }

  private void readBody(RowReader rows) throws IOException {
    List<String> labels = Objects.requireNonNullElse(settings.totals, List.of());
    Predicate<String> marksTotals = TotalLabels.anyOf(labels);
    boolean keepsTotals = settings.totals != null && labels.isEmpty();
    Row row;
    while (rowCount < settings.maxRows && (row = rows.next()) != null) {
      if (header.takesForComment(row)
          || (!labels.isEmpty() && row.cells().stream().anyMatch(marksTotals))) {
        skippedLines.add(row.line());
        continue;
      }
      checkWidth(row);
      for (int column = 0; column < builders.size(); column++) {
        builders.get(column).add(row.line(), row.cell(column));
      }
      // Whoever sets max_rows has chosen the last row.
      if (!keepsTotals && rowCount < settings.maxRows - 1 && !isMarkedAsData(row)) {
        totals.add(row, rowCount);
      }
      rowCount++;
    }
  }

  /** The writer quotes the numbers of a row that could be taken for totals, and of no other. */
  private boolean isMarkedAsData(Row row) {
    if (!quotesMayMark || !row.quotesItsNumbers()) {
      return false;
    }
    quotesMayMark =
        row.cell(0).isEmpty() || row.cells().stream().anyMatch(TotalLabels::hintsAtTotal);
    return quotesMayMark;
  }

  private void checkWidth(Row row) {
    if (row.width() < header.usedWidth() || row.usedWidth() > builders.size()) {
      String text = String.join(Objects.requireNonNullElse(settings.delimiter, " "), row.cells());
      throw refusal(
          "%s, but the header at line %d calls for %d: %s; mend the line, set max_rows=%d if the table ends there, or set delimiter, skiprows or header_line"
              .formatted(
                  row.describeWidth(),
                  header.row().line(),
                  builders.size(),
                  Excerpts.quote(text),
                  rowCount));
    }
  }

  private Columns finish() {
    Set<Mark> proven = EnumSet.noneOf(Mark.class);
    builders.forEach(builder -> proven.addAll(builder.provenMarks()));
    List<ColumnNumbers> numbers =
        builders.stream().map(builder -> builder.build(decimalMark(proven, builder))).toList();
    String problem =
        totals.problem(builders.stream().flatMap(b -> b.numbers(rowCount).stream()).toList());
    if (problem != null) {
      throw refusal(problem);
    }
    return new Columns(file.name(), namedColumns(numbers), rowCount, wording());
  }

  private List<Column> namedColumns(List<ColumnNumbers> numbers) {
    List<String> names = header.names();
    int[] named = IntStream.range(0, names.size()).filter(c -> !names.get(c).isEmpty()).toArray();
    BitSet notNumeric = new BitSet();
    IntStream.of(named)
        .filter(column -> numbers.get(column) instanceof ColumnNumbers.NotNumeric)
        .forEach(notNumeric::set);
    TableText.Body body = new TableText.Body(header, rowCount, skippedLines);
    TableText text = new TableText(file, settings, body, notNumeric);
    return IntStream.of(named)
        .<Column>mapToObj(c -> new CsvColumn(names.get(c), c, numbers.get(c), text))
        .toList();
  }

  private Columns.Wording wording() {
    return new Columns.Wording(
        "its header, at line " + header.row().line() + ",",
        header.names().stream().anyMatch(Advice::isMisdecoded)
            ? Advice.encoding(settings)
            : "; if those are not the names, set header_line, skiprows or delimiter",
        "; rename them, or use loadtxt with usecols");
  }

  /**
   * The mark for a column whose own cells prove none. Points are the rule where nothing speaks for
   * commas, as semicolons do; and commas elsewhere are weak proof in a file that they also
   * separate.
   */
  private @Nullable Mark decimalMark(Set<Mark> proven, ColumnBuilder column) {
    if (proven.isEmpty()) {
      return ";".equals(settings.delimiter) || column.doubtsComma() ? null : Mark.POINT;
    }
    if (proven.size() > 1) {
      return null;
    }
    boolean isWeak = ",".equals(settings.delimiter) && !column.doubtsComma();
    return proven.contains(Mark.POINT) ? Mark.POINT : isWeak ? null : Mark.COMMA;
  }

  private FileFormatException refusal(String problem) {
    return new FileFormatException(file.name(), problem);
  }
}
