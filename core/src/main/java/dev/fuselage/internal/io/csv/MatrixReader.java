package dev.fuselage.internal.io.csv;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * NumPy's {@code loadtxt}: rows of numbers, split exactly as the options say. Under a struct dtype
 * a row is one element, with a cell for each of its scalars.
 */
public final class MatrixReader {
  private final String source;
  private final TextSettings settings;
  private final DType dtype;
  private final Element element;
  private final boolean isStruct;
  private final CellParser cells;
  private final Values values;
  private long rowCount;

  /** The first row, for as long as every row has ended in a bare delimiter. */
  private @Nullable Row openEnded;

  private MatrixReader(String source, TextSettings options) {
    this.source = source;
    this.settings = options.copy();
    settings.comments = Objects.requireNonNullElse(options.comments, List.of("#"));
    this.dtype = Objects.requireNonNullElse(options.dtype, DType.FLOAT64);
    this.element = DTypes.element(dtype);
    this.isStruct = dtype instanceof StructType;
    this.cells = new CellParser(source, options);
    this.values = new Values(isStruct ? ScalarType.I64 : typeAt(0));
  }

  public static ArrayHandle read(Path file, TextSettings options) throws IOException {
    try (InputStream in = TextFiles.open(file)) {
      return read(file.toString(), in, options);
    }
  }

  /** Reads from a stream, and leaves it open. */
  public static ArrayHandle read(String source, InputStream in, TextSettings options)
      throws IOException {
    MatrixReader matrix = new MatrixReader(source, options);
    return matrix.readAll(new RowReader(source, in, matrix.settings));
  }

  private ArrayHandle readAll(RowReader rows) throws IOException {
    List<Integer> chosen = settings.columns;
    Row first = settings.maxRows == 0 ? null : rows.next();
    if (first == null) {
      return toArray(chosen == null ? 1 : chosen.size());
    }
    checkNotDecimalCommas(first);
    int[] columns = columns(first);
    boolean endsInDelimiter = first.width() > 1 && first.usedWidth() < first.width();
    openEnded = chosen == null && !isStruct && endsInDelimiter ? first : null;
    for (Row row = first; row != null; row = ++rowCount < settings.maxRows ? rows.next() : null) {
      checkWidth(row, first);
      add(row, columns);
    }
    if (openEnded != null) {
      int scalars = element.fields().size();
      values.dropEndOfRows(columns.length * scalars, scalars);
    }
    return toArray(openEnded == null ? columns.length : columns.length - 1);
  }

  private int[] columns(Row first) {
    List<Integer> chosen = settings.columns;
    int count = chosen == null ? first.width() : chosen.size();
    if (isStruct && count != element.fields().size()) {
      String problem = chosen == null ? first.describeWidth() : "usecols has " + count + " columns";
      throw refusal(
          problem + ", but the dtype has " + element.fields().size() + " scalars",
          first,
          "; set usecols");
    }
    return IntStream.range(0, count).map(i -> chosen == null ? i : chosen.get(i)).toArray();
  }

  private void add(Row row, int[] columns) {
    Row earlier = openEnded;
    if (earlier != null && row.usedWidth() == row.width()) {
      openEnded = null; // it was a missing value, which not every dtype has
      cells.parse(earlier, earlier.width() - 1, typeAt(0), 0);
    }
    for (int i = 0; i < columns.length; i++) {
      int column = columns[i] < 0 ? columns[i] + row.width() : columns[i];
      if (column < 0 || column >= row.width()) {
        throw refusal(row.describeWidth() + ", but usecols asks for index " + columns[i], row, "");
      }
      if (dtype.isComplex()) {
        cells.addComplex(row, column, dtype, rowCount, values);
      } else if (openEnded != null && column == row.width() - 1) {
        values.add(typeAt(i).bitsOf(Double.NaN));
      } else {
        values.add(cells.parse(row, column, typeAt(i), rowCount));
      }
    }
  }

  private ScalarType typeAt(int position) {
    return element.fields().get(isStruct ? position : 0).type();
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
    long[] shape = {rowCount, isStruct ? 1 : width};
    if (settings.minRank < 2) {
      shape = Arrays.stream(shape).filter(extent -> extent != 1).toArray();
      shape = shape.length < settings.minRank ? new long[] {1} : shape;
    }
    return ArrayHandle.owning(
        dtype, shape, isStruct ? values.toStructs(element) : values.toBuffer(typeAt(0)));
  }

  private FileFormatException refusal(String problem, Row row, String otherwise) {
    return new FileFormatException(source, problem + Advice.forRow(row, settings, otherwise));
  }
}
