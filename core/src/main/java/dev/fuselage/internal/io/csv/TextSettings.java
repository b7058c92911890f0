package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.io.table.TimePattern;
import dev.fuselage.type.DType;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values behind the public options, where null means that the caller has not chosen. Only a
 * fresh {@link #copy} is ever changed.
 */
public final class TextSettings {
  public @Nullable String delimiter;
  public @Nullable Character quote;
  public @Nullable Character decimal;
  public @Nullable Character thousands;
  public @Nullable List<String> comments;
  public @Nullable List<Integer> columns;
  public @Nullable List<String> formats;
  public @Nullable List<String> totals;
  public @Nullable DType dtype;
  public @Nullable Long filling;
  public @Nullable TimePattern dateFormat;
  public List<String> missingValues = List.of();
  public Charset encoding = StandardCharsets.UTF_8;
  public long skipRows;
  public long headerLine;
  public boolean hasRowNames;
  public long maxRows = Long.MAX_VALUE;
  public int minRank;
  public String header = "";
  public String footer = "";
  public String newline = "\n";

  public TextSettings copy() {
    TextSettings copy = new TextSettings();
    copy.delimiter = delimiter;
    copy.quote = quote;
    copy.decimal = decimal;
    copy.thousands = thousands;
    copy.comments = comments;
    copy.columns = columns;
    copy.formats = formats;
    copy.totals = totals;
    copy.dtype = dtype;
    copy.filling = filling;
    copy.dateFormat = dateFormat;
    copy.missingValues = missingValues;
    copy.encoding = encoding;
    copy.skipRows = skipRows;
    copy.headerLine = headerLine;
    copy.hasRowNames = hasRowNames;
    copy.maxRows = maxRows;
    copy.minRank = minRank;
    copy.header = header;
    copy.footer = footer;
    copy.newline = newline;
    return copy;
  }

  /** The number that stands for a gap in a table, in Java's spelling. */
  String gap() {
    return filling == null ? "NaN" : filling.toString();
  }

  void requireDecimalApartFrom(String delimiter) {
    if (delimiter.indexOf(decimalMark()) >= 0) {
      throw new IllegalArgumentException(
          "the delimiter '" + delimiter + "' holds the decimal mark; set another, such as ';'");
    }
  }

  /** The decimal mark: a point, unless that is taken to group thousands. */
  char decimalMark() {
    return decimal != null ? decimal : thousands != null && thousands == '.' ? ',' : '.';
  }
}
