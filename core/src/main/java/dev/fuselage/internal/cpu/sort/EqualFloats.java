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
    return Long.compareUnsigned(key - min, max - min) <= 0;
  }

  /** Where these keys begin once a row is sorted. */
  long startIn(Row input, long length) {
    long[] keys = new long[(int) Math.min(length, TILE)];
    long below = 0;
    for (long position = 0; position < length; position += keys.length) {
      int count = (int) Math.min(keys.length, length - position);
      input.read(position, keys, 0, count);
      for (int i = 0; i < count; i++) {
        below += keys[i] < min ? 1 : 0;
      }
    }
    return below;
  }

  /** Writes these keys of a row in the order that they have there. */
  void copy(Row input, long length, KeySink sink) {
    long[] keys = new long[(int) Math.min(length, TILE)];
    long written = 0;
    for (long position = 0; position < length; position += keys.length) {
      int count = (int) Math.min(keys.length, length - position);
      input.read(position, keys, 0, count);
      int kept = 0;
      for (int i = 0; i < count; i++) {
        if (contains(keys[i])) {
          keys[kept++] = keys[i];
        }
      }
      sink.write(written, keys, kept);
      written += kept;
    }
  }
}
