package dev.fuselage.internal.columnar;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/** Lists that may have any length, as an axis where they all have the same. */
public final class Lists {
  private Lists() {}

  /**
   * The rows of {@code count} lists, each of which ends where the next starts. If all are null
   * there is no new axis, which {@link Batches#join} mends.
   */
  public static Cells of(Cells items, int count, IntPredicate isNull, IntToLongFunction start) {
    long length = -1;
    boolean hasNulls = false;
    long[] starts = new long[count];
    boolean[] valid = new boolean[count];
    for (int row = 0; row < count; row++) {
      valid[row] = !isNull.test(row);
      hasNulls |= !valid[row];
      if (valid[row]) {
        starts[row] = start.applyAsLong(row);
        long own = checkedLength(starts[row], start.applyAsLong(row + 1), items.length());
        length = length < 0 ? own : length;
        requireOneLength(length, own);
      }
    }
    if (length < 0) {
      return Cells.nulls(items.values().dtype(), count);
    }
    if (!hasNulls) {
      return items.grouped(starts[0], count, length);
    }
    NdArray positions = Nd.array(starts).reshape(count, 1).add(Nd.arange(length));
    return items.map(array -> array.take(positions, 0)).onlyIn(Nd.array(valid));
  }

  /** The length of a list or a text, which must lie in data of the given size. */
  public static long checkedLength(long start, long end, long size) {
    if (start < 0 || end < start || end > size) {
      throw new Damage("a value runs from %d to %d, in data of %d".formatted(start, end, size));
    }
    return end - start;
  }

  static void requireOneLength(long first, long other) {
    if (first != other) {
      throw new NoArrayForm(
          "lists of different lengths, such as %d and %d".formatted(first, other));
    }
  }
}
