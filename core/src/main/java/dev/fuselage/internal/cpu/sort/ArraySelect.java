package dev.fuselage.internal.cpu.sort;

import org.jspecify.annotations.Nullable;

/** {@link Quickselect} on one thread, in arrays that fit in cache. */
final class ArraySelect extends Quickselect {
  private static final int MOST_INSERTED = 12;

  private final long[] keys;
  private final long @Nullable [] positions;

  /** Where the arrays begin in the whole sequence. */
  private final long start;

  ArraySelect(long[] ranks, long[] keys, long @Nullable [] positions, long start) {
    super(ranks);
    this.keys = keys;
    this.positions = positions;
    this.start = start;
  }

  @Override
  long key(long position) {
    return keys[index(position)];
  }

  @Override
  Bounds bounds(long from, long to) {
    return Bounds.of(keys, index(from), index(to));
  }

  @Override
  long split(long from, long to, Pivot pivot) {
    if (pivot.leavesFewLow()) {
      return start + splitOffLow(index(from), index(to), pivot.key());
    }
    if (pivot.leavesFewHigh()) {
      return start + splitOffHigh(index(from), index(to), pivot.key());
    }
    return start + splitEvenly(index(from), index(to), pivot.key());
  }

  @Override
  boolean tryToFinish(long from, long to) {
    if (to - from > MOST_INSERTED) {
      return false;
    }
    for (int next = index(from) + 1; next < index(to); next++) {
      for (int i = next; i > index(from) && isBefore(i, i - 1); i--) {
        swap(i, i - 1);
      }
    }
    return true;
  }

  @Override
  void breakTies(long from, long to) {
    if (positions != null) {
      new ArraySelect(ranks, positions, null, start).select(from, to);
    }
  }

  private int splitOffLow(int from, int to, long pivot) {
    int cut = from;
    for (int i = from; i < to; i++) {
      if (keys[i] <= pivot) {
        swap(i, cut++);
      }
    }
    return cut;
  }

  private int splitOffHigh(int from, int to, long pivot) {
    int cut = to;
    for (int i = to - 1; i >= from; i--) {
      if (keys[i] > pivot) {
        swap(i, --cut);
      }
    }
    return cut;
  }

  /** Takes no branch: a high key is swapped too, with another high one. */
  private int splitEvenly(int from, int to, long pivot) {
    int cut = from;
    for (int i = from; i < to; i++) {
      long key = keys[i];
      swap(i, cut);
      // The sign of pivot - key, or where that may overflow the sign of the pivot.
      cut += (int) (((~pivot | key) & ((pivot ^ key) | ~(pivot - key))) >>> 63);
    }
    return cut;
  }

  private boolean isBefore(int a, int b) {
    return keys[a] < keys[b]
        || (keys[a] == keys[b] && positions != null && positions[a] < positions[b]);
  }

  private void swap(int a, int b) {
    swap(keys, a, b);
    if (positions != null) {
      swap(positions, a, b);
    }
  }

  private static void swap(long[] values, int a, int b) {
    long held = values[a];
    values[a] = values[b];
    values[b] = held;
  }

  private int index(long position) {
    return (int) (position - start);
  }
}
