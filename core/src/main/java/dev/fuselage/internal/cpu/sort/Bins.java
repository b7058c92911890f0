package dev.fuselage.internal.cpu.sort;

import java.util.Arrays;

/** Groups a range of keys in ordered bins: first counts them, then deals them out. */
final class Bins {
  /** Added to a small positive double, leaves the nearest whole number in its low bits. */
  private static final double ROUNDER = 0x1p52;

  private int[] binOfKey = new int[0];

  /** Each bin's count, then its start, and once keys are dealt its end. */
  private int[] marks = new int[0];

  private int binCount;

  /** Counts keys by their distance from the least, without its low {@code shift} bits. */
  void countByBits(long[] keys, int from, int to, Bounds bounds, int shift) {
    long min = bounds.min();
    clear((int) ((bounds.max() - min) >>> shift) + 1, to);
    int[] bins = binOfKey;
    int[] counts = marks;
    for (int i = from; i < to; i++) {
      int bin = (int) ((keys[i] - min) >>> shift);
      bins[i] = bin;
      counts[bin]++;
    }
  }

  /** Counts keys in equal steps of value, unless no double can measure such a step. */
  boolean countByValue(long[] keys, int from, int to, Bounds bounds, FloatScale scale, int steps) {
    double least = scale.valueOf(bounds.min());
    double factor = steps / (scale.valueOf(bounds.max()) - least);
    if (!(factor > 0 && Double.isFinite(factor))) {
      return false;
    }
    clear(steps + 1, to);
    int[] bins = binOfKey;
    int[] counts = marks;
    for (int i = from; i < to; i++) {
      int bin =
          (int) Double.doubleToRawLongBits((scale.valueOf(keys[i]) - least) * factor + ROUNDER);
      bins[i] = bin;
      counts[bin]++;
    }
    return true;
  }

  /** Counts the first {@code count} keys by their buckets. */
  void countByBucket(long[] keys, int count, Classifier classifier) {
    clear(classifier.bucketCount(), count);
    classifier.classify(keys, count, binOfKey, marks);
  }

  /**
   * Copies the keys that were counted to the same range of {@code target}, bin after bin.
   *
   * @return whether any bin has more than {@code roomy} keys
   */
  boolean deal(long[] keys, long[] target, int from, int to, int roomy) {
    boolean isCrowded = findStarts(from, roomy);
    scatter(keys, target, from, to);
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

  private void clear(int count, int keyCount) {
    binCount = count;
    if (marks.length < count) {
      marks = new int[count + count / 2];
    }
    if (binOfKey.length < keyCount) {
      binOfKey = new int[keyCount + keyCount / 2];
    }
    Arrays.fill(marks, 0, count, 0);
  }

  private boolean findStarts(int from, int roomy) {
    int[] starts = marks;
    int start = from;
    int room = 0;
    for (int bin = 0; bin < binCount; bin++) {
      int count = starts[bin];
      starts[bin] = start;
      room |= roomy - count;
      start += count;
    }
    return room < 0;
  }

  private void scatter(long[] keys, long[] target, int from, int to) {
    int[] bins = binOfKey;
    int[] next = marks;
    for (int i = from; i < to; i++) {
      target[next[bins[i]]++] = keys[i];
    }
  }
}
