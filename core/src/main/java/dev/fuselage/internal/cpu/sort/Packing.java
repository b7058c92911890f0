package dev.fuselage.internal.cpu.sort;

/**
 * How a key and its position share one long, so that sorting longs sorts keys stably.
 *
 * <p>The position takes the low bits. The rest hold the leading bits of the key's distance from
 * {@code min}: all of them, unless keys are wide and far apart. Keys that tie in those are sorted
 * again by the {@link #next} bits.
 *
 * @param keyBits how many low bits of that distance may differ among the keys at hand
 */
record Packing(long min, int keyBits, int positionBits) {

  static Packing of(Bounds bounds, long length) {
    return new Packing(bounds.min(), bounds.bits(), Long.SIZE - Long.numberOfLeadingZeros(length));
  }

  /** Whether no bit of a key is left out, so that a tie is between equal keys. */
  boolean isExact() {
    return droppedBits() == 0;
  }

  /** The packing for keys that tie in this one. */
  Packing next() {
    return new Packing(min, droppedBits(), positionBits);
  }

  long positionMask() {
    return (1L << positionBits) - 1;
  }

  /** Packs a range of keys in place, with the positions that count up from {@code first}. */
  void pack(long[] keys, int from, int to, long first) {
    for (int i = from; i < to; i++) {
      keys[i] = leadingBits(keys[i]) | (first - from + i);
    }
  }

  /** Packs the first {@code count} keys, all with one position. */
  void packColumn(long[] keys, long[] packed, int count, long position) {
    for (int i = 0; i < count; i++) {
      packed[i] = leadingBits(keys[i]) | position;
    }
  }

  /** Packs a range of keys into the same range of their positions. */
  void packInto(long[] positions, long[] keys, int from, int to) {
    for (int i = from; i < to; i++) {
      positions[i] |= leadingBits(keys[i]);
    }
  }

  /** Leaves only the positions. */
  void unpack(long[] packed, int from, int to) {
    long mask = positionMask();
    for (int i = from; i < to; i++) {
      packed[i] &= mask;
    }
  }

  /** The bits above {@code keyBits} may stay, since all keys at hand share them. */
  private long leadingBits(long key) {
    return (key - min) >>> droppedBits() << positionBits & Long.MAX_VALUE;
  }

  int droppedBits() {
    return Math.max(0, keyBits + positionBits - (Long.SIZE - 1));
  }
}
