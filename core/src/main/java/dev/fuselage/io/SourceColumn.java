package dev.fuselage.io;

import dev.fuselage.NdArray;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.table.Column;
import dev.fuselage.internal.io.table.Texts;
import dev.fuselage.internal.io.table.TimeParser;
import dev.fuselage.internal.io.table.TimePattern;
import dev.fuselage.internal.io.table.Times;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column whose kind is known beforehand. Its values are read when first asked for, and kept. */
final class SourceColumn implements Column {
  private final String source;
  private final String name;
  private final Table.Kind kind;
  private final long rowCount;
  private final Supplier<Object> reader;
  private @Nullable Object values;

  SourceColumn(
      String source, String name, Table.Kind kind, long rowCount, Supplier<Object> reader) {
    this.source = source;
    this.name = name;
    this.kind = kind;
    this.rowCount = rowCount;
    this.reader = reader;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Table.Kind kind() {
    return kind;
  }

  @Override
  public NdArray numbers() {
    return (NdArray) read(Table.Kind.NUMBERS);
  }

  @Override
  public Texts texts() {
    return ((TextColumn) read(Table.Kind.TEXT)).texts();
  }

  @Override
  public Times times(@Nullable String pattern) {
    if (kind != Table.Kind.TEXT) {
      return ((TimeColumn) read(Table.Kind.TIMES)).times();
    }
    Texts texts = texts();
    TimePattern spelling = pattern == null ? null : new TimePattern(pattern);
    return new TimeParser(source, name, spelling, _ -> false, "give times(name, pattern)")
        .parse(texts.codes(), texts.labels(), code -> "in row " + firstRow(texts.codes(), code));
  }

  private synchronized Object read(Table.Kind wanted) {
    if (kind != wanted && kind != Table.Kind.UNSUPPORTED) {
      throw refusal(
          switch (kind) {
            case TEXT -> "holds text; read it with text(name)";
            case TIMES -> "holds times; read it with times(name)";
            default -> "holds numbers; read it with get(name)";
          });
    }
    if (values == null) {
      ColumnValues read = ColumnValues.of(name, reader.get());
      if (read.kind() != kind || read.rowCount() != rowCount) {
        throw refusal(
            "has %d rows of %s, where %d of %s were expected"
                .formatted(read.rowCount(), read.kind(), rowCount, kind));
      }
      values = read.values();
    }
    return values;
  }

  private static int firstRow(int[] codes, int code) {
    return IntStream.range(0, codes.length).filter(row -> codes[row] == code).findFirst().orElse(0);
  }

  private FileFormatException refusal(String problem) {
    return new FileFormatException(source, "column " + Excerpts.quote(name) + " " + problem);
  }
}
