package dev.fuselage.internal.cpu.sort;

/** The least and the greatest of some keys. */
record Bounds(long min, long max) {

  /** The bounds of a range of keys that is not empty. */
  static Bounds of(long[] keys, int from, int to) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      min = Math.min(min, keys[i]);
      max = Math.max(max, keys[i]);
    }
    return new Bounds(min, max);
  }

  /** The bounds of a sequence that is not empty, found on all threads. */
  static Bounds of(KeySource source, long length, Sorters sorters) {
    int chunks = Sorters.chunkCount(length);
    long[] extremes = new long[2 * chunks];
    sorters.forEachChunk(
        source,
        length,
        (chunk, count, sorter) -> {
          Bounds bounds = of(sorter.keys(count), 0, count);
          extremes[2 * chunk] = bounds.min;
          extremes[2 * chunk + 1] = bounds.max;
        });
    return of(extremes, 0, extremes.length);
  }

  /** How many bits the distance from {@code min} to any key takes, as an unsigned number. */
  int bits() {
    return Long.SIZE - Long.numberOfLeadingZeros(max - min);
  }
}
