package dev.fuselage.internal.cpu.sort;

import dev.fuselage.internal.scalar.ScalarType;
import org.jspecify.annotations.Nullable;

/**
 * Splits doubles where they lie, which saves making keys of them and back. It makes the swaps that
 * {@link ArraySelect} would.
 *
 * @param first where in the array the row begins
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record DoubleSplit(double[] values, int first, double limit) {
  private static final long INFINITY = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);

  /** Null unless the dense row is in a {@code double[]}, and compares with the pivot as keys do. */
  static @Nullable DoubleSplit of(Row row, Quickselect.Pivot pivot) {
    long[] bits = {pivot.key()};
    row.codec().decode(bits, 1);
    double limit = Double.longBitsToDouble(bits[0]);
    return row.type() == ScalarType.F64
            && row.array() instanceof double[] values
            && limit != 0
            && Double.isFinite(limit)
        ? new DoubleSplit(values, (int) (row.offset() / Double.BYTES), limit)
        : null;
  }

  /** Puts the values up to the limit first in a range of the row, and tells where they end. */
  long split(long start, int count, Quickselect.Pivot pivot) {
    int from = first + (int) start;
    int to = from + count;
    long cut =
        pivot.leavesFewLow()
            ? splitOffLow(from, to)
            : pivot.leavesFewHigh() ? splitOffHigh(from, to) : splitEvenly(from, to);
    return cut - first;
  }

  private int splitOffLow(int from, int to) {
    int cut = from;
    for (int i = from; i < to; i++) {
      if (values[i] <= limit) {
        swap(i, cut++);
      }
    }
    return cut;
  }

  private int splitOffHigh(int from, int to) {
    int cut = to;
    for (int i = to - 1; i >= from; i--) {
      boolean isLow = values[i] <= limit;
      if (!isLow) {
        swap(i, --cut);
      }
    }
    return cut;
  }

  private int splitEvenly(int from, int to) {
    int cut = from;
    for (int i = from; i < to; i++) {
      long room = Double.doubleToRawLongBits(limit - values[i]);
      swap(i, cut);
      // 1 if the room is neither negative nor NaN.
      cut += (int) ((~room & (room - INFINITY - 1)) >>> 63);
    }
    return cut;
  }

  private void swap(int a, int b) {
    double held = values[a];
    values[a] = values[b];
    values[b] = held;
  }
}
