package dev.fuselage.io;

import dev.fuselage.NdArray;
import dev.fuselage.internal.io.csv.MatrixReader;
import dev.fuselage.internal.io.csv.MatrixWriter;
import dev.fuselage.internal.io.csv.TableReader;
import dev.fuselage.internal.io.csv.TableWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * Arrays and tables in delimited text. Empty and {@code NA} numbers are NaN, and a file whose name
 * ends in {@code .gz} is compressed. What cannot be read for certain gives a {@link
 * dev.fuselage.error.FileFormatException} that names the line, the cell and the option that settles
 * it.
 *
 * {@snippet :
 * Path file = Files.createTempFile("squares", ".csv");
 * CsvOptions commas = CsvOptions.DEFAULT.delimiter(",");
 * Csv.savetxt(file, arange(6).reshape(3, 2), commas.fmt("%d").header("x,y"));
 * assert Csv.loadtxt(file, commas.usecols(1)).format().equals("[1. 3. 5.]");
 * assert Csv.readTable(file).get("x").format().equals("[0 2 4]");
 * }
 */
public final class Csv {
  private Csv() {}

  /** Reads rows of float64 that white space separates. */
  public static NdArray loadtxt(Path file) throws IOException {
    return loadtxt(file, CsvOptions.DEFAULT);
  }

  /** Reads rows of one dtype, split exactly as the options say. Axes of length 1 are dropped. */
  public static NdArray loadtxt(Path file, CsvOptions options) throws IOException {
    return MatrixReader.read(file, options.settings());
  }

  /** Reads rows from a stream, such as a resource or standard input, and leaves it open. */
  public static NdArray loadtxt(InputStream in, CsvOptions options) throws IOException {
    return MatrixReader.read("the stream", in, options.settings());
  }

  /**
   * Reads a file that has a header, finding its delimiter, its header and its decimal mark. If the
   * heap has no room for a copy, it is read again for text and times, and must not change till
   * then.
   */
  public static Table readTable(Path file) throws IOException {
    return readTable(file, CsvOptions.DEFAULT);
  }

  /** Reads a file that has a header, finding from its content what the options leave open. */
  public static Table readTable(Path file, CsvOptions options) throws IOException {
    return new Table(TableReader.read(file, options.settings()));
  }

  /**
   * Saves a table under its header, atomically. Numbers keep their values exactly, times are ISO's,
   * and gaps are empty. Text that a spreadsheet would run gets an apostrophe before it, which
   * {@link #readTable} takes away.
   */
  public static void writeTable(Path file, Table table) throws IOException {
    writeTable(file, table, CsvOptions.DEFAULT);
  }

  /** Saves a table with the options' delimiter, quotechar, decimal, newline and encoding. */
  public static void writeTable(Path file, Table table, CsvOptions options) throws IOException {
    TableWriter.write(file, table.columns(), options.settings());
  }

  /** Writes a table to a stream, and leaves it open. */
  public static void writeTable(OutputStream out, Table table, CsvOptions options)
      throws IOException {
    TableWriter.write(out, table.columns(), options.settings());
  }

  /**
   * Saves a 1-d or 2-d array with spaces between the cells, as float64 in digits enough to read
   * that back. As in NumPy, integers beyond 2^53 need the {@link CsvOptions#fmt format} {@code %d}.
   */
  public static void savetxt(Path file, NdArray array) throws IOException {
    savetxt(file, array, CsvOptions.DEFAULT);
  }

  /** Saves a 1-d or 2-d array, atomically. */
  public static void savetxt(Path file, NdArray array, CsvOptions options) throws IOException {
    MatrixWriter.write(file, array, options.settings());
  }

  /** Writes a 1-d or 2-d array to a stream, and leaves it open. */
  public static void savetxt(OutputStream out, NdArray array, CsvOptions options)
      throws IOException {
    MatrixWriter.write(out, array, options.settings());
  }
}
