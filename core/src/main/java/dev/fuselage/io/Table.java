package dev.fuselage.io;

import dev.fuselage.NdArray;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.csv.Columns;
import java.util.List;

/**
 * The columns of a text file, by the names in its header. A column of integers is int64, or uint64
 * if it needs that; one with fractions or missing cells is float64, with NaN for the gaps.
 *
 * {@snippet :
 * Path file = Files.writeString(Files.createTempFile("birds", ".csv"), "kind;mass\ngull;0,5\ntern;NA\n");
 * Table birds = Csv.readTable(file);
 * assert birds.rowCount() == 2;
 * assert birds.get("mass").format().equals("[0.5 nan]");
 * }
 */
public final class Table implements NamedArrays {
  private final Columns columns;

  Table(Columns columns) {
    this.columns = columns;
  }

  @Override
  public List<String> names() {
    return columns.names();
  }

  /**
   * The column of that name, or else the one whose name differs only in case, spacing and a leading
   * {@code #}.
   *
   * @throws dev.fuselage.error.FileFormatException for a column of text, naming the first cell that
   *     is not a number, and for one in which float64 would round a whole number
   */
  @Override
  public NdArray get(String name) {
    return columns.numbers(name);
  }

  /** The number of rows below the header, without blank ones. */
  public long rowCount() {
    return columns.rowCount();
  }

  @Override
  public String toString() {
    return "Table(" + rowCount() + " rows, columns " + Excerpts.list(names()) + ")";
  }
}
