package dev.fuselage.internal.cpu.sort;

import java.util.Arrays;

/**
 * Groups a range of keys in ordered bins: first assigns each key one, then deals them out.
 *
 * <p>Assigning, counting and moving are separate loops. In one, a count's load would often overtake
 * a store to it whose address is not known yet, and the processor would have to start again.
 */
final class Bins {
  /** Added to a small positive double, leaves the nearest whole number in its low bits. */
  private static final double ROUNDER = 0x1p52;

  private int[] binOfKey = new int[0];
  private int[] placeInBin = new int[0];

  /** Each bin's count, and then its start. One more follows the last. */
  private int[] starts = new int[0];

  private int binCount;

  /** Assigns by each key's distance from the least, without its low {@code shift} bits. */
  void assignByBits(long[] keys, int from, int to, Bounds bounds, int shift) {
    long min = bounds.min();
    int[] bins = prepare((int) ((bounds.max() - min) >>> shift) + 1, to);
    for (int i = from; i < to; i++) {
      bins[i] = (int) ((keys[i] - min) >>> shift);
    }
  }

  /** Assigns by equal steps of value, unless no double can measure such a step. */
  boolean assignByValue(long[] keys, int from, int to, Bounds bounds, FloatScale scale, int steps) {
    double least = scale.valueOf(bounds.min());
    double factor = steps / (scale.valueOf(bounds.max()) - least);
    if (!(factor > 0 && Double.isFinite(factor))) {
      return false;
    }
    int[] bins = prepare(steps + 1, to);
    for (int i = from; i < to; i++) {
      bins[i] = (int) Double.doubleToRawLongBits((scale.valueOf(keys[i]) - least) * factor + ROUNDER);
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

  int start(int bin) {
    return starts[bin];
  }

  int end(int bin) {
    return starts[bin + 1];
  }

  /** The bin that was dealt a position. */
  int holding(long position) {
    int low = 0;
    for (int left = binCount; left > 1; left -= left >> 1) {
      // By a mask, since a branch would be mispredicted half the time.
      low += (left >> 1) & (int) ((starts[low + (left >> 1)] - position - 1) >> 63);
    }
    return low;
  }

  private int[] prepare(int count, int keyCount) {
    binCount = count;
    if (starts.length <= count) {
      starts = new int[count + count / 2 + 1];
    }
    if (binOfKey.length < keyCount) {
      binOfKey = new int[keyCount + keyCount / 2];
      placeInBin = new int[binOfKey.length];
    }
    Arrays.fill(starts, 0, count, 0);
    return binOfKey;
  }

  private void tally(int from, int to) {
    int[] bins = binOfKey;
    int[] places = placeInBin;
    int[] counts = starts;
    for (int i = from; i < to; i++) {
      places[i] = counts[bins[i]]++;
    }
  }

  private boolean findStarts(int from, int roomy) {
    int[] counts = starts;
    int start = from;
    int room = 0;
    for (int bin = 0; bin < binCount; bin++) {
      int count = counts[bin];
      counts[bin] = start;
      room |= roomy - count;
      start += count;
    }
    counts[binCount] = start;
    return room < 0;
  }

  private void move(long[] keys, long[] target, int from, int to) {
    int[] bins = binOfKey;
    int[] places = placeInBin;
    int[] firsts = starts;
    for (int i = from; i < to; i++) {
      target[firsts[bins[i]] + places[i]] = keys[i];
    }
  }
}
