package dev.fuselage.internal.cpu.sort;

/** A sequence of keys that any number of threads may read. */
@FunctionalInterface
interface KeySource {
  /** Copies {@code count} keys, from {@code position} on, into {@code keys} at {@code at}. */
  void read(long position, long[] keys, int at, int count);

  default long get(long position) {
    long[] key = new long[1];
    read(position, key, 0, 1);
    return key[0];
  }

  /** In a sorted range, the first position whose key is above {@code key}; or else {@code to}. */
  default long firstAbove(long key, long from, long to) {
    long low = from;
    long high = to;
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (get(middle) > key) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
