package dev.fuselage.internal.cpu.sort;

import java.util.Arrays;

/** Groups a range of keys in ordered bins: first assigns each key one, then deals them out. */
final class Bins {
  /** Added to a small positive double, leaves the nearest whole number in its low bits. */
  private static final double ROUNDER = 0x1p52;

  /** How many times wider the range of values may be than that of three of them. */
  private static final int WIDEST_RANGE = 64;

  private int[] binOfKey = new int[0];

  /** Each bin's count, then its start, and once keys are dealt its end. */
  private int[] marks = new int[0];

  private int binCount;

  /** Assigns by each key's distance from the least, without its low {@code shift} bits. */
  void assignByBits(long[] keys, int from, int to, Bounds bounds, int shift) {
    long min = bounds.min();
    int[] bins = prepare((int) ((bounds.max() - min) >>> shift) + 1, to);
    for (int i = from; i < to; i++) {
      bins[i] = (int) ((keys[i] - min) >>> shift);
    }
  }

  /** Assigns by equal steps of value, unless those would not spread the keys. */
  boolean assignByValue(long[] keys, int from, int to, Bounds bounds, FloatScale scale, int steps) {
    double least = scale.valueOf(bounds.min());
    double factor = steps / (scale.valueOf(bounds.max()) - least);
    // Of data that spans many orders of magnitude, or has an outlier, most would share one bin.
    double first = scale.valueOf(keys[from]);
    double second = scale.valueOf(keys[(from + to) >>> 1]);
    double third = scale.valueOf(keys[to - 1]);
    double spread = Math.abs(first - second) + Math.abs(second - third);
    if (!(spread * factor * WIDEST_RANGE > steps && Double.isFinite(factor))) {
      return false;
    }
    int[] bins = prepare(steps + 1, to);
    for (int i = from; i < to; i++) {
      bins[i] =
          (int) Double.doubleToRawLongBits((scale.valueOf(keys[i]) - least) * factor + ROUNDER);
    }
    return true;
  }

  /** Assigns the first {@code count} keys their buckets. */
  void assignByBucket(long[] keys, int count, Classifier classifier) {
    classifier.classify(keys, count, prepare(classifier.bucketCount(), count));
  }

  /**
   * Copies the keys that were assigned to the same range of {@code target}, bin after bin.
   *
   * @return whether any bin has more than {@code roomy} keys
   */
  boolean deal(long[] keys, long[] target, int from, int to, int roomy) {
    tally(from, to);
    boolean isCrowded = findStarts(from, roomy);
    move(keys, target, from, to);
    return isCrowded;
  }

  int count() {
    return binCount;
  }

  int end(int bin) {
    return marks[bin];
  }

  /** The bin that was dealt a position. */
  int holding(long position) {
    int low = 0;
    for (int left = binCount; left > 1; left -= left >> 1) {
      // By a mask, since a branch would be mispredicted half the time.
      low += (left >> 1) & (int) ((marks[low + (left >> 1) - 1] - position - 1) >> 63);
    }
    return low;
  }

  private int[] prepare(int count, int keyCount) {
    binCount = count;
    if (marks.length < count) {
      marks = new int[count + count / 2];
    }
    if (binOfKey.length < keyCount) {
      binOfKey = new int[keyCount + keyCount / 2];
    }
    Arrays.fill(marks, 0, count, 0);
    return binOfKey;
  }

  private void tally(int from, int to) {
    int[] bins = binOfKey;
    int[] counts = marks;
    for (int i = from; i < to; i++) {
      counts[bins[i]]++;
    }
  }

  private boolean findStarts(int from, int roomy) {
    int[] counts = marks;
    int start = from;
    int room = 0;
    for (int bin = 0; bin < binCount; bin++) {
      int count = counts[bin];
      counts[bin] = start;
      room |= roomy - count;
      start += count;
    }
    return room < 0;
  }

  private void move(long[] keys, long[] target, int from, int to) {
    int[] bins = binOfKey;
    int[] next = marks;
    for (int i = from; i < to; i++) {
      target[next[bins[i]]++] = keys[i];
    }
  }
}
