package dev.fuselage.internal.lift;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Wraps;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds captured arrays through which a kernel would not see its own writes. Which arrays share
 * memory differs from call to call, so this is asked at each.
 */
final class Aliases {
  private Aliases() {}

  /** Why this call cannot be compiled, or null if it can. */
  static @Nullable Refusal among(List<Tables.Entry> tables, Source.Reader reader) {
    for (Tables.Entry written : tables) {
      if (written.isWritten()) {
        NdArray target = reader.read(written.source(), NdArray.class);
        for (Tables.Entry other : tables) {
          if (Tables.matrixOf(other.source(), reader) instanceof Object[] rows
              && Wraps.javaArrayOf(target) instanceof Object row
              && Arrays.asList(rows).contains(row)) {
            return new Refusal(
                other.place(),
                "reads a " + rows.getClass().getTypeName() + " and writes to one of its rows");
          }
          if (Wraps.overlapApart(target, reader.read(other.source(), NdArray.class))) {
            return new Refusal(
                other.place(), "writes to memory that it also uses through another wrap");
          }
        }
      }
    }
    return null;
  }
}
