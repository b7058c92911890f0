package dev.fuselage.internal.cpu.sort;

/** The least and the greatest of some keys. */
record Bounds(long min, long max) {

  /** The bounds of a range of keys that is not empty. */
  static Bounds of(long[] keys, int from, int to) {
    // Each minimum waits for the one before, so two of them go twice as fast.
    long evenMin = keys[to - 1];
    long evenMax = evenMin;
    long oddMin = evenMin;
    long oddMax = evenMin;
    for (int i = from; i < to - 1; i += 2) {
      evenMin = Math.min(evenMin, keys[i]);
      evenMax = Math.max(evenMax, keys[i]);
      oddMin = Math.min(oddMin, keys[i + 1]);
      oddMax = Math.max(oddMax, keys[i + 1]);
    }
    return new Bounds(Math.min(evenMin, oddMin), Math.max(evenMax, oddMax));
  }

  /** The bounds of a sequence that is not empty, found on all threads. */
  static Bounds of(KeySource source, long length, Sorters sorters) {
    int chunks = sorters.chunkCount(length);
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

  Bounds union(Bounds other) {
    return new Bounds(Math.min(min, other.min), Math.max(max, other.max));
  }

  /** How many bits the distance from {@code min} to any key takes, as an unsigned number. */
  int bits() {
    return Long.SIZE - Long.numberOfLeadingZeros(max - min);
  }
}
