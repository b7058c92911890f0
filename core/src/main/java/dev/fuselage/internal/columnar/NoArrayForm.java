package dev.fuselage.internal.columnar;

import dev.fuselage.error.DTypeException;

/** A column that is sound, but holds something that no array can. */
public final class NoArrayForm extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Takes what the column holds, such as "maps". */
  public NoArrayForm(String content) {
    super(content);
  }

  /** The exception for users, about a column of Arrow or Parquet. */
  public DTypeException in(String format, String column) {
    return new DTypeException(
        "the %s column '%s' holds %s, and so has no array form"
            .formatted(format, column, getMessage()));
  }
}
