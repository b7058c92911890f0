package dev.fuselage.internal.io.csv;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts the cells of a matrix to scalars, or says which option would let it. */
final class CellParser {
  /** The sign that starts an imaginary part, and not an exponent. */
  private static final Pattern IMAGINARY =
      Pattern.compile("(?i)((?:^|(?<![e+])\\+?[-+])(?:[^-+]|(?<=e)[-+])*+)(?<=j)$");

  private final String source;
  private final TextSettings settings;
  private final Numerals numerals;

  CellParser(String source, TextSettings settings) {
    this.source = source;
    this.settings = settings;
    this.numerals = Numerals.of(settings);
  }

  /** The bits of a cell, in a row that has {@code rowsBefore} rows of data above it. */
  long parse(Row row, int column, ScalarType type, long rowsBefore) {
    String cell = row.cell(column);
    String plain = settings.missingValues.contains(cell) ? null : numerals.plain(cell);
    if (plain != null) {
      return type.isFloat()
          ? type.bitsOf(Numerals.toDouble(plain))
          : integer(plain, row, column, type);
    }
    if (!Numerals.isMissing(cell, settings.missingValues)) {
      throw notANumber(row, column, DTypes.of(type), rowsBefore);
    }
    if (!type.isFloat()) {
      throw refusal(row, column, DTypes.of(type), "; a missing value needs a float dtype");
    }
    return type.bitsOf(Double.NaN);
  }

  /** Adds both parts of a cell such as {@code (1+2j)}, {@code 2j} or {@code 1}. */
  void addComplex(Row row, int column, DType dtype, long rowsBefore, Values parts) {
    String cell = row.cell(column);
    String text =
        cell.startsWith("(") && cell.endsWith(")") ? cell.substring(1, cell.length() - 1) : cell;
    Matcher end = IMAGINARY.matcher(text);
    String real = Numerals.isMissing(text, settings.missingValues) ? "nan" : text;
    String imaginary = "0";
    if (end.find()) {
      real = end.start() == 0 ? "0" : text.substring(0, end.start());
      imaginary = text.substring(end.start(), text.length() - 1).replace("+-", "-");
    }
    for (String part : List.of(real, imaginary)) {
      String plain = numerals.plain(part);
      if (plain == null) {
        throw notANumber(row, column, dtype, rowsBefore);
      }
      parts.add(DTypes.scalar(dtype.realType()).bitsOf(Numerals.toDouble(plain)));
    }
  }

  private long integer(String plain, Row row, int column, ScalarType type) {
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
        throw refusal(row, column, DTypes.of(type), "; use a float dtype");
      }
    }
    throw refusal(row, column, DTypes.of(type), "; it is out of range");
  }

  private FileFormatException notANumber(Row row, int column, DType dtype, long rowsBefore) {
    String cell = row.cell(column);
    String otherwise =
        rowsBefore == 0
            ? "; set skiprows=%d if the line is a title or a header, or usecols to leave text out"
                .formatted(row.line())
            : "; set usecols to leave text out, missing_values if it marks a gap, or max_rows=%d if the data ends there"
                .formatted(rowsBefore);
    String advice =
        Numerals.isNumber(cell) || Advice.isMisdecoded(cell)
            ? Advice.forCell(cell, settings, otherwise)
            : Advice.forRow(row, settings, otherwise);
    return refusal(row, column, dtype, advice);
  }

  private FileFormatException refusal(Row row, int column, DType dtype, String advice) {
    return new FileFormatException(
        source,
        "could not convert %s to %s at line %d, column %d%s"
            .formatted(Excerpts.quote(row.cell(column)), dtype, row.line(), column + 1, advice));
  }
}
