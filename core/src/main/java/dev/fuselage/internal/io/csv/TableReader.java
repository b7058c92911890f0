package dev.fuselage.internal.io.csv;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.InputFiles;
import dev.fuselage.internal.io.csv.ColumnBuilder.Mark;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the columns under a header, and refuses rows that do not fit it. */
public final class TableReader {
  private static final Pattern TOTALS = Pattern.compile("(?i)((grand |sub)?totals?|sum):?");

  private final String source;
  private final TextSettings settings;
  private final Row header;
  private final List<ColumnBuilder> builders = new ArrayList<>();
  private long rowCount;

  private TableReader(String source, TextSettings settings, Row header) {
    this.source = source;
    this.settings = settings;
    this.header = header;
    boolean marksAreStated = settings.decimal != null || settings.thousands != null;
    Numerals stated = marksAreStated ? Numerals.of(settings) : null;
    for (int column = 0; column < header.width(); column++) {
      // savetxt writes its header as a comment.
      String name = column == 0 ? header.cell(0).replaceFirst("^# +", "") : header.cell(column);
      builders.add(new ColumnBuilder(Formulas.restore(name), settings, stated));
    }
  }

  public static Columns read(Path file, TextSettings options) throws IOException {
    String source = file.toString();
    InputFiles.requireRegular(file);
    TableShape shape = TableShape.find(file, options);
    try (InputStream in = TextFiles.open(file)) {
      RowReader rows = new RowReader(source, in, shape.settings());
      Row header = shape.header();
      Row row = rows.next();
      if (header == null || row == null) {
        throw new FileFormatException(source, "the file is empty: it has no header and no rows");
      }
      while (row != null && row.line() < header.line()) {
        row = rows.next();
      }
      TableReader table = new TableReader(source, shape.settings(), header);
      table.checkHeader(shape.sample().getFirst());
      table.readBody(rows);
      return table.finish();
    }
  }

  private void checkHeader(Row first) {
    if (String.join("", header.cells()).indexOf(0) > 0 && header.cell(0).indexOf(0) >= 0) {
      throw refusal("line " + header.line() + " has NUL characters" + Advice.encoding(settings));
    }
    if (header.cells().stream().allMatch(Numerals::isNumber)) {
      String above =
          first.line() < header.line()
              ? " (" + first.describeWidth() + ", not " + header.width() + ")"
              : "";
      throw refusal(
          "no header found: line %d has numbers, not names%s; set delimiter, or use loadtxt for a file with no header"
              .formatted(header.line(), above));
    }
  }

  private void readBody(RowReader rows) throws IOException {
    Row last = null;
    Row row;
    while (rowCount < settings.maxRows && (row = rows.next()) != null) {
      if (row.usedWidth() == 1 && row.width() < header.usedWidth() && row.cell(0).startsWith("#")) {
        continue;
      }
      if (row.width() < header.usedWidth() || row.usedWidth() > header.width()) {
        throw refusal(
            "%s, but the header at line %d has %d: %s; mend the line, set max_rows=%d if the table ends there, or set delimiter or skiprows"
                .formatted(
                    row.describeWidth(),
                    header.line(),
                    header.width(),
                    Excerpts.quote(
                        String.join(
                            Objects.requireNonNullElse(settings.delimiter, " "), row.cells())),
                    rowCount));
      }
      for (int column = 0; column < builders.size(); column++) {
        builders.get(column).add(row.line(), row.cell(column));
      }
      rowCount++;
      last = row;
    }
    if (last != null && rowCount > 1 && settings.maxRows == Long.MAX_VALUE) {
      checkNotTotals(last);
    }
  }

  private void checkNotTotals(Row last) {
    String label = last.cells().stream().filter(cell -> !cell.isEmpty()).findFirst().orElseThrow();
    if (TOTALS.matcher(label).matches()) {
      throw refusal(
          "line %d, %s, looks like a row of totals; set max_rows=%d to leave it out, or max_rows=%d to keep it"
              .formatted(last.line(), Excerpts.quote(label), rowCount - 1, rowCount));
    }
  }

  private Columns finish() {
    Set<Mark> proven = EnumSet.noneOf(Mark.class);
    builders.forEach(builder -> proven.addAll(builder.provenMarks()));
    List<Column> columns = new ArrayList<>();
    for (ColumnBuilder builder : builders) {
      Column column = builder.build(decimalMark(proven, builder));
      if (!column.name().isEmpty()) {
        columns.add(column);
      }
    }
    return new Columns(source, header.line(), settings, columns, rowCount);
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
    return new FileFormatException(source, problem);
  }
}
