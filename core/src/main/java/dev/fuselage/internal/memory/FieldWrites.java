package dev.fuselage.internal.memory;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Copies a run of a Java array to one field of evenly spaced structs in a {@code long[]}. Each loop
 * makes its own segment, so that the JIT knows its class.
 */
final class FieldWrites {
  private FieldWrites() {}

  /** Stores no more than the field's own bytes, as other threads may be writing beside it. */
  static void write(Object source, int from, long[] words, long to, long step, int count) {
    if (source instanceof double[] in) {
      write(in, from, words, to, step, count);
    } else if (source instanceof float[] in) {
      write(in, from, words, to, step, count);
    } else if (source instanceof int[] in) {
      write(in, from, words, to, step, count);
    } else if (source instanceof short[] in) {
      write(in, from, words, to, step, count);
    } else if (source instanceof byte[] in) {
      write(in, from, words, to, step, count);
    } else if (source instanceof boolean[] in) {
      write(in, from, words, to, step, count);
    } else {
      write((long[]) source, from, words, to, step, count);
    }
  }

  private static void write(double[] in, int from, long[] words, long to, long step, int count) {
    MemorySegment out = MemorySegment.ofArray(words);
    for (int i = 0; i < count; i++) {
      out.set(ValueLayout.JAVA_DOUBLE_UNALIGNED, to + i * step, in[from + i]);
    }
  }

  private static void write(long[] in, int from, long[] words, long to, long step, int count) {
    MemorySegment out = MemorySegment.ofArray(words);
    for (int i = 0; i < count; i++) {
      out.set(ValueLayout.JAVA_LONG_UNALIGNED, to + i * step, in[from + i]);
    }
  }

  private static void write(float[] in, int from, long[] words, long to, long step, int count) {
    MemorySegment out = MemorySegment.ofArray(words);
    for (int i = 0; i < count; i++) {
      out.set(ValueLayout.JAVA_FLOAT_UNALIGNED, to + i * step, in[from + i]);
    }
  }

  private static void write(int[] in, int from, long[] words, long to, long step, int count) {
    MemorySegment out = MemorySegment.ofArray(words);
    for (int i = 0; i < count; i++) {
      out.set(ValueLayout.JAVA_INT_UNALIGNED, to + i * step, in[from + i]);
    }
  }

  private static void write(short[] in, int from, long[] words, long to, long step, int count) {
    MemorySegment out = MemorySegment.ofArray(words);
    for (int i = 0; i < count; i++) {
      out.set(ValueLayout.JAVA_SHORT_UNALIGNED, to + i * step, in[from + i]);
    }
  }

  private static void write(byte[] in, int from, long[] words, long to, long step, int count) {
    MemorySegment out = MemorySegment.ofArray(words);
    for (int i = 0; i < count; i++) {
      out.set(ValueLayout.JAVA_BYTE, to + i * step, in[from + i]);
    }
  }

  private static void write(boolean[] in, int from, long[] words, long to, long step, int count) {
    MemorySegment out = MemorySegment.ofArray(words);
    for (int i = 0; i < count; i++) {
      out.set(ValueLayout.JAVA_BOOLEAN, to + i * step, in[from + i]);
    }
  }
}
