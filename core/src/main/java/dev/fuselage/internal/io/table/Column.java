package dev.fuselage.internal.io.table;

import dev.fuselage.NdArray;
import dev.fuselage.io.Table;
import org.jspecify.annotations.Nullable;

/** One column of a table. Each way to read it throws the reason if it does not apply. */
public interface Column {
  String name();

  Table.Kind kind();

  /** The kind that loses nothing when it is written as text. */
  default Table.Kind kindToWrite() {
    return kind();
  }

  NdArray numbers();

  Texts texts();

  /** Its times. Text is read by the pattern, if one is given. */
  Times times(@Nullable String pattern);
}
