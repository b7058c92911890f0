package dev.fuselage.internal.cpu.emit;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.loop.Unrolling;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Picking;
import dev.fuselage.internal.scalar.ScalarType;
import org.jspecify.annotations.Nullable;

/**
 * Collects the lanes of a vector from a table, for vector code to load as one run. Any lane may be
 * switched off and point anywhere, so one that lies outside the table reads its first element.
 */
final class Gatherer {
  private static final int MOST_LANES = Unrolling.WIDEST;

  /** Where vector code leaves each lane's offset, in bytes. */
  final long[] offsets = new long[MOST_LANES];

  private final int[] places = new int[MOST_LANES];
  private final @Nullable Object[] runs = new Object[ScalarType.values().length];

  /** The elements from one offset, at a step in bytes. */
  Object alongRamp(TableMemory table, long first, long slope, int count) {
    for (int lane = 0; lane < count; lane++) {
      offsets[lane] = first + lane * slope;
    }
    return atOffsets(table, count);
  }

  /** The elements at the first few {@link #offsets}. */
  Object atOffsets(TableMemory table, int count) {
    Object run = runs[table.type.ordinal()];
    if (run == null) {
      run = JavaArrays.allocate(table.type, MOST_LANES);
      runs[table.type.ordinal()] = run;
    }
    int shift = table.type.sizeShift();
    long lowBits = 0;
    for (int lane = 0; lane < count; lane++) {
      long at = table.origin + offsets[lane];
      places[lane] = at >= 0 && at >> shift < table.length ? (int) (at >> shift) : 0;
      lowBits |= at;
    }
    if (table.length > 0 && (lowBits & ((1L << shift) - 1)) == 0) {
      Picking.copy(requireNonNull(table.elements), 0, places, 0, count, run, 0);
    } else {
      for (int lane = 0; lane < count; lane++) {
        JavaArrays.set(run, lane, table.getIfInside(offsets[lane]));
      }
    }
    return run;
  }
}
