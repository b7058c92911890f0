package dev.fuselage.io;

import dev.fuselage.internal.io.csv.TextSettings;
import dev.fuselage.internal.io.table.TimePattern;
import dev.fuselage.type.DType;
import java.nio.charset.Charset;
import java.nio.charset.IllegalCharsetNameException;
import java.nio.charset.UnsupportedCharsetException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * How {@link Csv} reads and writes, under NumPy's names. Each method gives a changed copy.
 *
 * {@snippet :
 * Path file = Files.writeString(Files.createTempFile("prices", ".csv"), "Prices\n1.234,5;7\n");
 * CsvOptions german = CsvOptions.DEFAULT.delimiter(";").decimal(',').thousands('.').skiprows(1);
 * assert Csv.loadtxt(file, german).at(0).getDouble() == 1234.5;
 * }
 */
public final class CsvOptions {
  /** Nothing chosen. */
  public static final CsvOptions DEFAULT = new CsvOptions(new TextSettings());

  private final TextSettings settings;

  private CsvOptions(TextSettings settings) {
    this.settings = settings;
  }

  /** What separates cells. By default it is white space, or for a table what fits the file. */
  public CsvOptions delimiter(String delimiter) {
    if (delimiter.contains("\n") || delimiter.contains("\r")) {
      throw new IllegalArgumentException("the delimiter cannot hold a line break");
    }
    return change(copy -> copy.delimiter = delimiter);
  }

  /** What encloses a cell that holds delimiters. A table has {@code "}; loadtxt has none. */
  public CsvOptions quotechar(char quote) {
    return change(copy -> copy.quote = quote);
  }

  /** What starts a comment; {@code #} for loadtxt. Savetxt puts the first before its remarks. */
  public CsvOptions comments(String... markers) {
    List<String> kept = Arrays.stream(markers).filter(marker -> !marker.isEmpty()).toList();
    return change(copy -> copy.comments = kept);
  }

  /** How many lines to pass over at the start, blank ones and comments included. */
  public CsvOptions skiprows(long lines) {
    requireInRange("skiprows", lines, Long.MAX_VALUE);
    return change(copy -> copy.skipRows = lines);
  }

  /**
   * The line of a table that names its columns, counted from 1 at the start of the file. It takes
   * the place of {@link #skiprows}. By default it is found from the content.
   */
  public CsvOptions headerLine(long line) {
    if (line < 1) {
      throw new IllegalArgumentException("header_line must be at least 1, not " + line);
    }
    return change(copy -> copy.headerLine = line);
  }

  /** Whether each row of a table is known to start with a name that has no cell in the header. */
  public CsvOptions rowNames(boolean present) {
    return change(copy -> copy.hasRowNames = present);
  }

  /**
   * The labels of a table's rows of totals: a row that has one of them as whole words, in either
   * case, is left out. Without any label, every row is kept. By default such a row is refused.
   */
  public CsvOptions totals(String... labels) {
    List<String> kept = Arrays.stream(labels).filter(label -> !label.isBlank()).toList();
    return change(copy -> copy.totals = kept);
  }

  /** How many rows of data to read at most. */
  public CsvOptions maxRows(long rows) {
    requireInRange("max_rows", rows, Long.MAX_VALUE);
    return change(copy -> copy.maxRows = rows);
  }

  /** The columns that loadtxt reads, counted from 0, or from the end if negative. */
  public CsvOptions usecols(int... columns) {
    List<Integer> chosen = Arrays.stream(columns).boxed().toList();
    return change(copy -> copy.columns = chosen);
  }

  /**
   * The dtype that loadtxt gives; float64 by default. A struct takes a cell for each scalar. In a
   * table, float64 lets a column of floats round the whole numbers that it cannot hold.
   */
  public CsvOptions dtype(DType dtype) {
    return change(copy -> copy.dtype = dtype);
  }

  /** The fewest axes that loadtxt leaves: 0, 1 or 2. */
  public CsvOptions ndmin(int axes) {
    requireInRange("ndmin", axes, 2);
    return change(copy -> copy.minRank = axes);
  }

  /** The decimal mark. By default it is a point, or for a table what its cells prove. */
  public CsvOptions decimal(char mark) {
    return change(copy -> copy.decimal = mark);
  }

  /** The mark that groups thousands, beside spaces and apostrophes, which always may. */
  public CsvOptions thousands(char mark) {
    return change(copy -> copy.thousands = mark);
  }

  /** More cells that mark a gap, such as {@code -999}, or {@code NA} in a column of text. */
  public CsvOptions missingValues(String... cells) {
    List<String> missing = List.of(cells);
    return change(copy -> copy.missingValues = missing);
  }

  /** What stands for a table's gaps in place of NaN, so that whole numbers stay integers. */
  public CsvOptions fillingValues(long value) {
    return change(copy -> copy.filling = value);
  }

  /**
   * How a table spells the dates and times that are not ISO's: a pattern of {@link
   * java.time.format.DateTimeFormatter}, such as {@code dd/MM/yyyy HH:mm}, or one of Python's
   * {@code strptime}, such as {@code %d/%m/%Y}. It is strict, and its names are English. A year of
   * two digits is from 2000 to 2099 for {@code yy}, and from 1969 to 2068 for {@code %y}.
   */
  public CsvOptions dateFormat(String pattern) {
    TimePattern checked = new TimePattern(pattern);
    return change(copy -> copy.dateFormat = checked);
  }

  /** The text's encoding; UTF-8 by default. A byte-order mark overrides it. */
  public CsvOptions encoding(Charset encoding) {
    return change(copy -> copy.encoding = encoding);
  }

  /** Savetxt's Python formats: one for all cells, one for each column, or one for the whole row. */
  public CsvOptions fmt(String... formats) {
    List<String> given = List.of(formats);
    return change(copy -> copy.formats = given);
  }

  /**
   * What savetxt writes first. A cell that a spreadsheet would run gets an apostrophe before it.
   */
  public CsvOptions header(String text) {
    return change(copy -> copy.header = text);
  }

  /** What savetxt writes last, in the way of the {@link #header}. */
  public CsvOptions footer(String text) {
    return change(copy -> copy.footer = text);
  }

  /** What ends the lines that are written; a line feed by default. */
  public CsvOptions newline(String ending) {
    return change(copy -> copy.newline = ending);
  }

  /**
   * Sets a reading option from text, as a command line gives it: {@code with("max_rows", "10")}.
   * Commas separate the items of a list, and {@code \t} or {@code tab} is the tab.
   */
  public CsvOptions with(String name, String value) {
    try {
      return switch (name) {
        case "delimiter" -> delimiter(value.equals("\\t") || value.equals("tab") ? "\t" : value);
        case "quotechar" -> quotechar(character(name, value));
        case "comments" -> comments(value);
        case "skiprows" -> skiprows(Long.parseLong(value));
        case "header_line" -> headerLine(Long.parseLong(value));
        case "row_names" -> rowNames(flag(name, value));
        case "totals" -> totals(value.split(","));
        case "dtype" -> dtype(DType.named(value));
        case "filling_values" -> fillingValues(Long.parseLong(value));
        case "max_rows" -> maxRows(Long.parseLong(value));
        case "decimal" -> decimal(character(name, value));
        case "thousands" -> thousands(character(name, value));
        case "missing_values" -> missingValues(value.split(","));
        case "date_format" -> dateFormat(value);
        case "encoding" ->
            encoding(
                Charset.forName(
                    value.replaceFirst("(?i)-sig$", "").replaceFirst("(?i)^latin-", "latin")));
        default ->
            throw new IllegalArgumentException(
                "there is no CSV option '"
                    + name
                    + "'; the options are delimiter, quotechar, comments, skiprows, header_line,"
                    + " row_names, totals, max_rows, decimal, thousands, missing_values,"
                    + " filling_values, date_format, dtype and encoding");
      };
    } catch (NumberFormatException
        | IllegalCharsetNameException
        | UnsupportedCharsetException bad) {
      throw new IllegalArgumentException("'" + value + "' is not a valid " + name, bad);
    }
  }

  TextSettings settings() {
    return settings;
  }

  private CsvOptions change(Consumer<TextSettings> change) {
    TextSettings copy = settings.copy();
    change.accept(copy);
    return new CsvOptions(copy);
  }

  private static char character(String name, String value) {
    if (value.length() != 1) {
      throw new IllegalArgumentException(name + " must be one character, not '" + value + "'");
    }
    return value.charAt(0);
  }

  private static boolean flag(String name, String value) {
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException(name + " must be true or false, not '" + value + "'");
    }
    return Boolean.parseBoolean(value);
  }

  private static void requireInRange(String name, long value, long most) {
    if (value < 0 || value > most) {
      String range = most == Long.MAX_VALUE ? "at least 0" : "from 0 to " + most;
      throw new IllegalArgumentException(name + " must be " + range + ", not " + value);
    }
  }
}
