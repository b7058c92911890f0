package dev.fuselage.internal.memory;

import dev.fuselage.internal.scalar.ScalarType;

/**
 * Copies one field of evenly spaced structs to a run of a Java array. Structs of mixed types lie in
 * a {@code long[]}, from which a shift takes any field that does not straddle a word.
 */
final class FieldReads {
  /** Other memory is read through so many bytes at a time, as its own loads are slow. */
  private static final int WINDOW = 8 << 10;

  /** A window would copy too much that is not wanted, for longer steps. */
  private static final int LONGEST_STEP = 256;

  private static final int FEWEST_IN_WINDOW = 16;

  private FieldReads() {}

  /** Fills {@code target} from index {@code to}, and tells so, unless the memory does not suit. */
  static boolean tryToRead(
      ScalarType type, Buffer source, long from, long step, Object target, int to, int count) {
    int size = type.byteSize();
    if (source.array() instanceof long[] words && ((from | step) & (size - 1)) == 0) {
      read(words, from, step, target, to, count);
      return true;
    }
    if (!source.hasSegment()
        || count < FEWEST_IN_WINDOW
        || step < 0
        || step > LONGEST_STEP
        || step % size != 0) {
      return false;
    }
    int most = (int) Math.min(count, WINDOW / Math.max(step, 1));
    long[] window = new long[(int) (most * step / Long.BYTES) + 2];
    Buffer scratch = Buffer.ofArray(window);
    for (int done = 0; done < count; done += most) {
      int length = Math.min(most, count - done);
      Copies.bytes(source, from + done * step, scratch, 0, (length - 1) * step + size);
      read(window, 0, step, target, to + done, length);
    }
    return true;
  }

  private static void read(long[] words, long from, long step, Object target, int to, int count) {
    if (target instanceof double[] out) {
      read(words, from, step, out, to, count);
    } else if (target instanceof float[] out) {
      read(words, from, step, out, to, count);
    } else if (target instanceof int[] out) {
      read(words, from, step, out, to, count);
    } else if (target instanceof short[] out) {
      read(words, from, step, out, to, count);
    } else if (target instanceof byte[] out) {
      read(words, from, step, out, to, count);
    } else if (target instanceof boolean[] out) {
      read(words, from, step, out, to, count);
    } else {
      read(words, from, step, (long[]) target, to, count);
    }
  }

  private static long bitsAt(long[] words, long offset) {
    return words[(int) (offset >> 3)] >>> (offset << 3);
  }

  private static void read(long[] words, long from, long step, double[] out, int to, int count) {
    long at = from;
    for (int i = 0; i < count; i++, at += step) {
      out[to + i] = Double.longBitsToDouble(bitsAt(words, at));
    }
  }

  private static void read(long[] words, long from, long step, long[] out, int to, int count) {
    long at = from;
    for (int i = 0; i < count; i++, at += step) {
      out[to + i] = bitsAt(words, at);
    }
  }

  private static void read(long[] words, long from, long step, float[] out, int to, int count) {
    long at = from;
    for (int i = 0; i < count; i++, at += step) {
      out[to + i] = Float.intBitsToFloat((int) bitsAt(words, at));
    }
  }

  private static void read(long[] words, long from, long step, int[] out, int to, int count) {
    long at = from;
    for (int i = 0; i < count; i++, at += step) {
      out[to + i] = (int) bitsAt(words, at);
    }
  }

  private static void read(long[] words, long from, long step, short[] out, int to, int count) {
    long at = from;
    for (int i = 0; i < count; i++, at += step) {
      out[to + i] = (short) bitsAt(words, at);
    }
  }

  private static void read(long[] words, long from, long step, byte[] out, int to, int count) {
    long at = from;
    for (int i = 0; i < count; i++, at += step) {
      out[to + i] = (byte) bitsAt(words, at);
    }
  }

  private static void read(long[] words, long from, long step, boolean[] out, int to, int count) {
    long at = from;
    for (int i = 0; i < count; i++, at += step) {
      out[to + i] = (byte) bitsAt(words, at) != 0;
    }
  }
}
