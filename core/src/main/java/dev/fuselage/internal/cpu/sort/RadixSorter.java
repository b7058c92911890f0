package dev.fuselage.internal.cpu.sort;

import java.util.Arrays;

/**
 * Sorts keys that fit in cache, on one thread, in scratch arrays of its own.
 *
 * <p>One pass deals the keys by their leading bits into about as many bins as there are keys. That
 * leaves nearly every key within two places of its own, and an insertion sort finishes the job. A
 * crowded bin is first sorted in the same way, by the bits in which its keys differ.
 */
final class RadixSorter {
  private static final int MOST_INSERTED = 24;

  /** More bins than 2^15 would leave the cache, so longer ranges take a coarse pass first. */
  private static final int MOST_BIN_BITS = 15;

  private static final int COARSE_BIN_BITS = 9;

  private long[] keys = new long[0];
  private long[] spare = new long[0];
  private int[] bins = new int[0];

  /** A stack of the starts and ends of crowded bins. */
  private int[] crowded = new int[16];

  private int crowdedCount;

  /** The array that {@link #sort} sorts, with room for {@code count} keys. Growing empties it. */
  long[] keys(int count) {
    if (keys.length < count) {
      keys = new long[Math.max(count, keys.length + keys.length / 2)];
      spare = new long[keys.length];
    }
    return keys;
  }

  /** An array as long as the keys, of which sorting a range spoils only that range. */
  long[] spare() {
    return spare;
  }

  void sort(int from, int to) {
    sort(keys, spare, from, to);
  }

  private void sort(long[] data, long[] other, int from, int to) {
    if (to - from <= MOST_INSERTED) {
      insert(data, data, from, to);
      return;
    }
    if (isSorted(data, from, to)) {
      return;
    }
    Bounds bounds = Bounds.of(data, from, to);
    int binBits = Integer.SIZE - Integer.numberOfLeadingZeros(to - from);
    int shift = Math.max(0, bounds.bits() - (binBits > MOST_BIN_BITS ? COARSE_BIN_BITS : binBits));
    int binCount = (int) ((bounds.max() - bounds.min()) >>> shift) + 1;
    if (bins.length < binCount) {
      bins = new int[2 * binCount];
    }
    int outerCrowded = crowdedCount;
    count(data, from, to, bounds.min(), shift, binCount);
    findStarts(from, binCount);
    deal(data, other, from, to, bounds.min(), shift);
    while (crowdedCount > outerCrowded) {
      crowdedCount -= 2;
      sort(other, data, crowded[crowdedCount], crowded[crowdedCount + 1]);
    }
    insert(other, data, from, to);
  }

  private static boolean isSorted(long[] data, int from, int to) {
    for (int i = from + 1; i < to; i++) {
      if (data[i - 1] > data[i]) {
        return false;
      }
    }
    return true;
  }

  private void count(long[] data, int from, int to, long min, int shift, int binCount) {
    int[] counts = bins;
    Arrays.fill(counts, 0, binCount, 0);
    for (int i = from; i < to; i++) {
      counts[(int) ((data[i] - min) >>> shift)]++;
    }
  }

  /** Turns each bin's count into its start, and notes the crowded ones. */
  private void findStarts(int from, int binCount) {
    int[] starts = bins;
    int start = from;
    for (int bin = 0; bin < binCount; bin++) {
      int count = starts[bin];
      starts[bin] = start;
      if (count > MOST_INSERTED) {
        pushCrowded(start, start + count);
      }
      start += count;
    }
  }

  private void pushCrowded(int from, int to) {
    if (crowdedCount == crowded.length) {
      crowded = Arrays.copyOf(crowded, 2 * crowdedCount);
    }
    crowded[crowdedCount++] = from;
    crowded[crowdedCount++] = to;
  }

  private void deal(long[] source, long[] target, int from, int to, long min, int shift) {
    int[] next = bins;
    for (int i = from; i < to; i++) {
      long key = source[i];
      target[next[(int) ((key - min) >>> shift)]++] = key;
    }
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
