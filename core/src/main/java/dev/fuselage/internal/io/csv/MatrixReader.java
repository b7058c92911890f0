package dev.fuselage.internal.io.csv;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** NumPy's {@code loadtxt}: rows of numbers of one dtype, split exactly as the options say. */
public final class MatrixReader {
  private final String source;
  private final TextSettings settings;
  private final DType dtype;
  private final ScalarType type;
  private final Numerals numerals;
  private final Values values;
  private long rowCount;

  /** The first row, for as long as every row has ended in a bare delimiter. */
  private @Nullable Row openEnded;

  private MatrixReader(String source, TextSettings options) {
    this.source = source;
    this.settings = options.copy();
    settings.comments = Objects.requireNonNullElse(options.comments, List.of("#"));
    this.dtype = Objects.requireNonNullElse(options.dtype, DType.FLOAT64);
    this.type = DTypes.scalar(dtype);
    this.numerals = Numerals.of(options);
    this.values = new Values(type);
  }

  public static ArrayHandle read(Path file, TextSettings options) throws IOException {
    MatrixReader matrix = new MatrixReader(file.toString(), options);
    try (InputStream in = TextFiles.open(file);
        RowReader rows = new RowReader(matrix.source, in, matrix.settings)) {
      return matrix.readAll(rows);
    }
  }

  private ArrayHandle readAll(RowReader rows) throws IOException {
    List<Integer> chosen = settings.columns;
    Row first = settings.maxRows == 0 ? null : rows.next();
    if (first == null) {
      return toArray(chosen == null ? 1 : chosen.size());
    }
    checkNotDecimalCommas(first);
    int[] columns =
        chosen == null
            ? IntStream.range(0, first.width()).toArray()
            : chosen.stream().mapToInt(Integer::intValue).toArray();
    openEnded = chosen == null && first.usedWidth() < first.width() ? first : null;
    for (Row row = first; row != null; row = ++rowCount < settings.maxRows ? rows.next() : null) {
      checkWidth(row, first);
      add(row, columns);
    }
    if (openEnded != null) {
      values.dropLastColumn(columns.length);
    }
    return toArray(openEnded == null ? columns.length : columns.length - 1);
  }

  private void add(Row row, int[] columns) {
    Row earlier = openEnded;
    if (earlier != null && row.usedWidth() == row.width()) {
      openEnded = null;
      parse(earlier, earlier.width() - 1); // it was a missing value, which not every dtype has
    }
    for (int wanted : columns) {
      int column = wanted < 0 ? wanted + row.width() : wanted;
      if (column < 0 || column >= row.width()) {
        String problem = row.describeWidth() + ", but usecols asks for index " + wanted;
        throw refusal(problem, row, "");
      }
      values.add(openEnded != null && column == row.width() - 1 ? nan() : parse(row, column));
    }
  }

  private long parse(Row row, int column) {
    String cell = row.cell(column);
    String plain = settings.missingValues.contains(cell) ? null : numerals.plain(cell);
    if (plain != null) {
      return type.isFloat() ? type.bitsOf(Numerals.toDouble(plain)) : integer(plain, row, column);
    }
    if (!Numerals.isMissing(cell, settings.missingValues)) {
      String otherwise =
          rowCount == 0
              ? "; set skiprows=%d if the line is a title or a header, or usecols to leave text out"
                  .formatted(row.line())
              : "; set usecols to leave text out, missing_values if it marks a gap, or max_rows=%d"
                      .formatted(rowCount)
                  + " if the data ends there";
      String problem = unconvertible(row, column);
      throw Numerals.isNumber(cell) || Advice.isMisdecoded(cell)
          ? new FileFormatException(source, problem + Advice.forCell(cell, settings, otherwise))
          : refusal(problem, row, otherwise);
    }
    if (!type.isFloat()) {
      throw new FileFormatException(
          source, unconvertible(row, column) + "; a missing value needs a float dtype");
    }
    return nan();
  }

  private long integer(String plain, Row row, int column) {
    try {
      boolean negative = plain.startsWith("-");
      long value =
          type == ScalarType.U64 && !negative
              ? Long.parseUnsignedLong(plain)
              : Long.parseLong(plain);
      if (type == ScalarType.BOOL
          || (type.canonical(value) == value && !(type.isUnsigned() && negative && value != 0))) {
        return type.bitsOf(value);
      }
    } catch (NumberFormatException notALong) {
      if (!Numerals.isInteger(plain)) {
        throw new FileFormatException(source, unconvertible(row, column) + "; use a float dtype");
      }
    }
    throw new FileFormatException(source, unconvertible(row, column) + "; it is out of range");
  }

  private long nan() {
    return type.bitsOf(Double.NaN);
  }

  /** With usecols, rows may differ in width, unless quotes that were ignored are the reason. */
  private void checkWidth(Row row, Row first) {
    if (row.width() != first.width()
        && (settings.columns == null || hasIgnoredQuotes(row) || hasIgnoredQuotes(first))) {
      String problem =
          "the number of columns changed: " + first.describeWidth() + ", " + row.describeWidth();
      throw refusal(
          problem,
          hasIgnoredQuotes(first) ? first : row,
          "; set usecols to choose columns, or skiprows or max_rows to leave lines out");
    }
  }

  private boolean hasIgnoredQuotes(Row row) {
    return settings.quote == null && row.cells().stream().anyMatch(cell -> cell.startsWith("\""));
  }

  /** Split at commas, {@code 1,5;2,5} starts and ends with good numbers that are wrong. */
  private void checkNotDecimalCommas(Row row) {
    if (",".equals(settings.delimiter) && row.width() > 1) {
      List<String> others = Arrays.asList(String.join(",", row.cells()).split("[;\t]"));
      if (others.size() > 1
          && (Numerals.isNumber(others.getFirst()) || Numerals.isNumber(others.getLast()))
          && others.stream().allMatch(cell -> !cell.contains(",") || Numerals.isNumber(cell))) {
        throw refusal("the commas of line " + row.line() + " look like decimal marks", row, "");
      }
    }
  }

  private ArrayHandle toArray(int width) {
    long[] shape = {rowCount, width};
    if (settings.minRank < 2) {
      shape = Arrays.stream(shape).filter(extent -> extent != 1).toArray();
      shape = shape.length < settings.minRank ? new long[] {1} : shape;
    }
    return ArrayHandle.owning(dtype, shape, values.toBuffer(type));
  }

  private String unconvertible(Row row, int column) {
    return "could not convert %s to %s at line %d, column %d"
        .formatted(Excerpts.quote(row.cell(column)), dtype, row.line(), column + 1);
  }

  private FileFormatException refusal(String problem, Row row, String otherwise) {
    String advice = Advice.forRow(row, settings);
    return new FileFormatException(source, problem + (advice.isEmpty() ? otherwise : advice));
  }
}
