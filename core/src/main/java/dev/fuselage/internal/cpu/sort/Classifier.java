package dev.fuselage.internal.cpu.sort;

/**
 * Sends keys to buckets of about equal size, in order, without comparing them.
 *
 * <p>The range of keys is cut into equal cells, and a sample tells what share of the buckets each
 * cell deserves. Within a cell a key's bucket is interpolated.
 */
final class Classifier {
  private static final int CELL_BITS = 11;
  private static final int FRACTION_BITS = 16;

  /** The share of the buckets that ignores the sample, so that no bucket spans many cells. */
  private static final double EVEN_SHARE = 0.125;

  private final int bucketCount;
  private final long min;
  private final long max;

  /** Brings the leading bit of a key's distance from {@code min} to the top. */
  private final int shift;

  /** The bucket at which each cell begins, in fixed point. */
  private final int[] firstBuckets = new int[(1 << CELL_BITS) + 1];

  /** Keys beyond {@code bounds} will go with the nearest that are within them. */
  Classifier(long[] sample, Bounds bounds, int bucketCount) {
    this.bucketCount = bucketCount;
    min = bounds.min();
    max = bounds.max();
    shift = Long.SIZE - Math.max(bounds.bits(), 1);
    int[] counts = new int[1 << CELL_BITS];
    for (long key : sample) {
      counts[cell(scaled(key))]++;
    }
    int cellCount = cell(scaled(max)) + 1;
    long end = ((long) bucketCount << FRACTION_BITS) - 1;
    long perCell = (long) (EVEN_SHARE * (double) end / cellCount);
    long perSample = (long) ((1 - EVEN_SHARE) * (double) end / sample.length);
    long below = 0;
    for (int cell = 0; cell < cellCount; cell++) {
      below += perCell + perSample * counts[cell];
      firstBuckets[cell + 1] = (int) below;
    }
  }

  int bucketCount() {
    return bucketCount;
  }

  /** Finds the bucket of each key. */
  void classify(long[] keys, int count, int[] buckets) {
    int[] firsts = firstBuckets;
    for (int i = 0; i < count; i++) {
      long scaled = scaled(keys[i]);
      int cell = cell(scaled);
      long first = firsts[cell];
      long within = (scaled << CELL_BITS >>> Integer.SIZE) * (firsts[cell + 1] - first);
      buckets[i] = (int) (first + (within >>> Integer.SIZE)) >>> FRACTION_BITS;
    }
  }

  private long scaled(long key) {
    return (Math.min(Math.max(key, min), max) - min) << shift;
  }

  private static int cell(long scaled) {
    return (int) (scaled >>> (Long.SIZE - CELL_BITS));
  }
}
