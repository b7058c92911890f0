package dev.fuselage.internal.cpu.sort;

import java.util.BitSet;

/**
 * A range of keys whose floats count as equal: the zeros, or the NaNs. Other equal keys are the
 * same bits, so only among these does the stability of a sort show.
 */
record EqualFloats(long min, long max) {
  private static final int TILE = 2048;

  static EqualFloats zeros(KeyCodec codec) {
    return new EqualFloats(codec.negativeZero(), codec.negativeZero() + 1);
  }

  static EqualFloats nans(KeyCodec codec) {
    return new EqualFloats(codec.infinity() + 1, Long.MAX_VALUE);
  }

  /** Which of the rows that a network has sorted hold both zeros, or different NaNs. */
  static BitSet mixedRows(KeyCodec codec, long[][] wires, int length, int rows) {
    BitSet mixed = new BitSet();
    if (codec.isFloat()) {
      long zero = codec.negativeZero();
      long infinity = codec.infinity();
      for (int wire = 1; wire < length; wire++) {
        long[] low = wires[wire - 1];
        long[] high = wires[wire];
        for (int i = 0; i < rows; i++) {
          if (low[i] == zero ? high[i] == zero + 1 : low[i] > infinity && low[i] != high[i]) {
            mixed.set(i);
          }
        }
      }
    }
    return mixed;
  }

  boolean contains(long key) {
    return maskOf(key) != 0;
  }

  /** Whether a row has any of these keys but {@code known}. */
  boolean hasOther(Row input, long length, long known) {
    long[] others = {0};
    forEachTile(input, length, (_, keys, count) -> others[0] |= differences(keys, count, known));
    return others[0] != 0;
  }

  /** Where these keys begin once a row is sorted. */
  long startIn(Row input, long length) {
    long[] below = {0};
    forEachTile(
        input,
        length,
        (_, keys, count) -> {
          for (int i = 0; i < count; i++) {
            below[0] += keys[i] < min ? 1 : 0;
          }
        });
    return below[0];
  }

  /** Writes these keys of a row in the order that they have there. */
  void copy(Row input, long length, KeySink sink) {
    long[] written = {0};
    forEachTile(
        input,
        length,
        (_, keys, count) -> {
          int kept = 0;
          for (int i = 0; i < count; i++) {
            long key = keys[i];
            keys[kept] = key;
            kept -= (int) maskOf(key);
          }
          sink.write(written[0], keys, kept);
          written[0] += kept;
        });
  }

  private long differences(long[] keys, int count, long known) {
    long bits = 0;
    for (int i = 0; i < count; i++) {
      bits |= (keys[i] ^ known) & maskOf(keys[i]);
    }
    return bits;
  }

  /** All ones for one of these keys, and otherwise 0. It takes no branch, as half may be NaN. */
  private long maskOf(long key) {
    long distance = key - min;
    return ((distance | (max - min - distance)) >>> 63) - 1;
  }

  private static void forEachTile(Row input, long length, KeySink visitor) {
    long[] keys = new long[(int) Math.min(length, TILE)];
    for (long position = 0; position < length; position += keys.length) {
      int count = (int) Math.min(keys.length, length - position);
      input.read(position, keys, 0, count);
      visitor.write(position, keys, count);
    }
  }
}
