package dev.fuselage.internal.cpu.sort;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sorts keys that fit in cache, on one thread, in scratch arrays of its own.
 *
 * <p>One pass deals the keys into about as many bins as there are keys. That leaves nearly every
 * key within two places of its own, and an insertion sort finishes the job. A crowded bin is first
 * sorted in the same way. Floats are dealt by value, but only once, since that need not narrow
 * their range by much. Otherwise keys are dealt by the leading bits in which they differ.
 */
final class RadixSorter {
  private static final int MOST_INSERTED = 24;

  /** More bins than 2^15 would leave the cache, so longer ranges take a coarse pass first. */
  private static final int MOST_BIN_BITS = 15;

  private static final int COARSE_BIN_BITS = 9;

  /** When only some bins will be sorted, there may be this many bits fewer of them. */
  private static final int SPARED_BIN_BITS = 2;

  private final Bins bins = new Bins();
  private long[] keys = new long[0];
  private long[] spare = new long[0];
  private long[][] wires = new long[0][];

  /** A stack of the starts and ends of bins that are still to be sorted. */
  private int[] pending = new int[16];

  private int pendingCount;

  /** The array that {@link #sort} sorts, with room for {@code count} keys. Growing empties it. */
  long[] keys(int count) {
    if (keys.length < count) {
      keys = new long[Math.max(count, keys.length + keys.length / 2)];
      spare = new long[keys.length];
    }
    return keys;
  }

  int capacity() {
    return keys.length;
  }

  /** An array as long as the keys, of which sorting a range spoils only that range. */
  long[] spare() {
    return spare;
  }

  Bins bins() {
    return bins;
  }

  /** At least {@code count} wires for a {@link Network}. */
  long[][] wires(int count) {
    if (wires.length < count) {
      wires = new long[count][Network.MOST_ROWS];
    }
    return wires;
  }

  /**
   * Puts the right key at each wanted position of a range, and the others on the right side of it.
   *
   * @param scale null unless the keys stand for floats
   */
  void sort(int from, int to, @Nullable FloatScale scale, Ranks wanted) {
    sort(keys, spare, from, to, scale, wanted);
  }

  private void sort(
      long[] data, long[] other, int from, int to, @Nullable FloatScale scale, Ranks wanted) {
    if (to - from <= MOST_INSERTED) {
      insert(data, data, from, to);
      return;
    }
    if (isSorted(data, from, to)) {
      return;
    }
    Bounds bounds = Bounds.of(data, from, to);
    int binTarget = wanted.isAll() ? to - from : (to - from) >> SPARED_BIN_BITS;
    int binBits = Integer.SIZE - Integer.numberOfLeadingZeros(binTarget);
    boolean isExact = bounds.bits() <= Math.min(binBits, MOST_BIN_BITS);
    if (binBits > MOST_BIN_BITS) {
      binBits = COARSE_BIN_BITS;
      binTarget = 1 << binBits;
    }
    boolean isByValue =
        !isExact
            && scale != null
            && scale.bends(bounds)
            && bins.assignByValue(data, from, to, bounds, scale, binTarget);
    if (!isByValue) {
      bins.assignByBits(data, from, to, bounds, isExact ? 0 : bounds.bits() - binBits);
    }
    boolean isCrowded = bins.deal(data, other, from, to, MOST_INSERTED);
    int outerPending = pendingCount;
    if (!isExact && !wanted.isAll()) {
      pushWanted(from, to, wanted);
    } else if (!isExact && isCrowded) {
      pushCrowded(from);
    }
    while (pendingCount > outerPending) {
      pendingCount -= 2;
      int start = pending[pendingCount];
      sort(other, data, start, pending[pendingCount + 1], isByValue ? null : scale, wanted);
    }
    if (isExact || !wanted.isAll()) {
      System.arraycopy(other, from, data, from, to - from);
    } else {
      insert(other, data, from, to);
    }
  }

  private static boolean isSorted(long[] data, int from, int to) {
    for (int i = from + 1; i < to; i++) {
      if (data[i - 1] > data[i]) {
        return false;
      }
    }
    return true;
  }

  private void pushCrowded(int from) {
    int start = from;
    for (int bin = 0; bin < bins.count(); bin++) {
      int end = bins.end(bin);
      if (end - start > MOST_INSERTED) {
        push(start, end);
      }
      start = end;
    }
  }

  private void pushWanted(int from, int to, Ranks wanted) {
    long position = wanted.next(from);
    while (position < to) {
      int bin = bins.holding(position);
      push(bin == 0 ? from : bins.end(bin - 1), bins.end(bin));
      position = wanted.next(bins.end(bin));
    }
  }

  private void push(int from, int to) {
    if (pendingCount == pending.length) {
      pending = Arrays.copyOf(pending, 2 * pendingCount);
    }
    pending[pendingCount++] = from;
    pending[pendingCount++] = to;
  }

  /**
   * An insertion sort into {@code target}, which may be {@code source}. The two greatest keys so
   * far stay in registers, so a key that moves two places or fewer costs no mispredicted branch.
   */
  private static void insert(long[] source, long[] target, int from, int to) {
    if (to - from < 2) {
      return;
    }
    long first = Math.max(source[from], source[from + 1]);
    long second = Math.min(source[from], source[from + 1]);
    long third = Long.MIN_VALUE;
    for (int i = from + 2; i < to; i++) {
      long key = source[i];
      long lesser = Math.min(key, first);
      first = Math.max(key, first);
      long least = Math.min(lesser, second);
      second = Math.max(lesser, second);
      if (least >= third) {
        target[i - 2] = least;
        third = least;
      } else {
        int at = i - 2;
        for (; at > from && target[at - 1] > least; at--) {
          target[at] = target[at - 1];
        }
        target[at] = least;
      }
    }
    target[to - 2] = second;
    target[to - 1] = first;
  }
}
