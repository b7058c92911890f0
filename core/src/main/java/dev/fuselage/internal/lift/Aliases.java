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
  static @Nullable Refusal among(List<Tables.Entry> tables, Reading reading) {
    for (int written = 0; written < tables.size(); written++) {
      if (tables.get(written).isWritten()) {
        for (int other = 0; other < tables.size(); other++) {
          if (conflict(reading.table(written), reading, other) instanceof String reason) {
            return new Refusal(tables.get(other).place(), reason);
          }
        }
      }
    }
    return null;
  }

  private static @Nullable String conflict(NdArray target, Reading reading, int other) {
    if (reading.matrixOf(other) instanceof Object[] rows
        && Wraps.javaArrayOf(target) instanceof Object row
        && Arrays.asList(rows).contains(row)) {
      return "reads a " + rows.getClass().getTypeName() + " and writes to one of its rows";
    }
    return Wraps.overlapApart(target, reading.table(other))
        ? "writes to memory that it also uses through another wrap"
        : null;
  }
}
