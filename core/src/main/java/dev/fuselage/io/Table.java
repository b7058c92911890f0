package dev.fuselage.io;

import dev.fuselage.NdArray;
import dev.fuselage.Vec;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.table.Column;
import dev.fuselage.internal.io.table.Columns;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Named columns of one length, which hold numbers, text or times. A column that cannot be read
 * throws when it is asked for, and the others still open.
 *
 * {@snippet :
 * Path file = Files.writeString(Files.createTempFile("birds", ".csv"), "kind;seen;mass\ngull;2024-05-01;0,5\ntern;2024-05-03;NA\n");
 * Table birds = Csv.readTable(file);
 * assert birds.rowCount() == 2;
 * assert birds.get("mass").format().equals("[0.5 nan]");
 * assert birds.text("kind").strings().equals(List.of("gull", "tern"));
 * assert birds.times("seen").dates().get(1).getDayOfMonth() == 3;
 * assert birds.with("grams", birds.get("mass").mul(1000)).names().size() == 4;
 * }
 *
 * <p>A name finds the column that has it, or else the one whose name differs only in case, spacing
 * and a leading {@code #}. If there is none, a method throws {@link
 * java.util.NoSuchElementException}.
 */
public final class Table implements NamedArrays {
  private static final String IN_MEMORY = "the table";

  private final Columns columns;

  /** What a column holds, and so which method reads it. */
  public enum Kind {
    /** For {@link Table#get}. */
    NUMBERS,
    /** For {@link Table#text}. */
    TEXT,
    /** For {@link Table#times}. */
    TIMES,
    /** For none of them: each throws the reason. */
    UNSUPPORTED
  }

  /** The columns of some format, counted from 0, as its reader gives them to {@link Table#from}. */
  public interface Source {
    /** What messages call the table, such as its file's name. */
    String description();

    /** The name of each column. */
    List<String> names();

    /** The length of every column. */
    long rowCount();

    /** What a column holds. */
    Kind kind(int column);

    /**
     * Reads a column when it is first asked for, as an {@link NdArray}, a {@link TextColumn} or a
     * {@link TimeColumn}. For one that is {@link Kind#UNSUPPORTED} it throws the reason. Threads
     * may read different columns at once.
     */
    Object read(int column);
  }

  Table(Columns columns) {
    this.columns = columns;
  }

  /** A table of one column, to which {@link #with} adds more. */
  public static Table of(String name, Object values) {
    ColumnValues first = ColumnValues.of(name, values);
    return new Table(new Columns(IN_MEMORY, List.of(), first.rowCount(), Columns.Wording.PLAIN))
        .with(name, first.values());
  }

  /**
   * A table with a column for each component of the records. An enum is text, and the columns of a
   * nested record are named {@code outer.inner}.
   */
  public static Table of(Vec<? extends Record> records) {
    return RecordColumns.tableOf(records);
  }

  /** A table that reads each column of its source on demand, and keeps it. */
  public static Table from(Source source) {
    String description = source.description();
    long rowCount = source.rowCount();
    List<Column> all = new ArrayList<>();
    for (String name : source.names()) {
      int at = all.size();
      all.add(
          new SourceColumn(description, name, source.kind(at), rowCount, () -> source.read(at)));
    }
    return new Table(new Columns(description, all, rowCount, Columns.Wording.PLAIN));
  }

  /**
   * A table with one more column, or with this one in place of that of exactly the same name.
   *
   * @param values a {@link TextColumn}, a {@link TimeColumn}, a list or an array of what those
   *     take, or anything that {@code Nd.asarray} takes, whose first axis is the rows
   */
  public Table with(String name, Object values) {
    ColumnValues given = ColumnValues.of(Objects.requireNonNull(name, "name"), values);
    if (given.rowCount() != rowCount()) {
      throw new IllegalArgumentException(
          "column %s has %d rows, but the table has %d"
              .formatted(Excerpts.quote(name), given.rowCount(), rowCount()));
    }
    return new Table(
        columns.with(new SourceColumn(IN_MEMORY, name, given.kind(), rowCount(), given::values)));
  }

  @Override
  public List<String> names() {
    return columns.names();
  }

  /** What a column holds. In a text file, that is the first of numbers, times and text to fit. */
  public Kind kind(String name) {
    return columns.named(name).kind();
  }

  /**
   * A column of numbers. In a text file a column of integers is int64, or uint64 if it needs that;
   * one with fractions or missing cells is float64, with NaN for the gaps.
   *
   * @throws dev.fuselage.error.FileFormatException for text or times, naming the first cell that is
   *     not a number, and for a column in which float64 would round a whole number
   */
  @Override
  public NdArray get(String name) {
    return columns.named(name).numbers();
  }

  /** A column of text, or any column of a text file as it is written there. */
  public TextColumn text(String name) {
    return new TextColumn(columns.named(name).texts());
  }

  /** A column of times, or of text that spells them as ISO 8601 or the stated date format does. */
  public TimeColumn times(String name) {
    return new TimeColumn(columns.named(name).times(null));
  }

  /**
   * A column of text that spells times in this way. One that holds times already is given as it is.
   *
   * @param pattern as {@link CsvOptions#dateFormat} takes it, such as {@code dd/MM/yyyy}
   */
  public TimeColumn times(String name, String pattern) {
    return new TimeColumn(columns.named(name).times(Objects.requireNonNull(pattern, "pattern")));
  }

  /**
   * The rows as records. Each component comes from the column of its name, or else from the one
   * with the same letters and digits in any case, so {@code adjClose} finds {@code Adj Close}.
   * Other columns are not read. A gap is NaN in a float and an empty string in text. A {@code char}
   * takes text of one character.
   *
   * @throws dev.fuselage.error.FileFormatException for any other gap, and for a cell that its
   *     component cannot hold, naming the column and the row
   */
  public <R extends Record> Vec<R> toVec(Class<R> type) {
    return TableRecords.read(this, type);
  }

  /** The number of rows. In a text file it is those below the header, without blank ones. */
  public long rowCount() {
    return columns.rowCount();
  }

  Columns columns() {
    return columns;
  }

  @Override
  public String toString() {
    return "Table(" + rowCount() + " rows, columns " + Excerpts.list(names()) + ")";
  }
}
