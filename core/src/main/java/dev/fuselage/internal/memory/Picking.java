package dev.fuselage.internal.memory;

/** Copies the elements at listed places of a primitive array to a run of another. */
public final class Picking {
  private Picking() {}

  /** Element {@code to + i} of the target becomes the source's {@code base + places[first + i]}. */
  public static void copy(
      Object source, int base, int[] places, int first, int count, Object target, int to) {
    if (source instanceof double[] in) {
      pick(in, base, places, first, count, (double[]) target, to);
    } else if (source instanceof long[] in) {
      pick(in, base, places, first, count, (long[]) target, to);
    } else if (source instanceof float[] in) {
      pick(in, base, places, first, count, (float[]) target, to);
    } else if (source instanceof int[] in) {
      pick(in, base, places, first, count, (int[]) target, to);
    } else if (source instanceof boolean[] in) {
      pick(in, base, places, first, count, (boolean[]) target, to);
    } else if (source instanceof byte[] in) {
      pick(in, base, places, first, count, (byte[]) target, to);
    } else {
      pick((short[]) source, base, places, first, count, (short[]) target, to);
    }
  }

  private static void pick(
      double[] in, int base, int[] places, int first, int count, double[] out, int to) {
    for (int i = 0; i < count; i++) {
      out[to + i] = in[base + places[first + i]];
    }
  }

  private static void pick(
      long[] in, int base, int[] places, int first, int count, long[] out, int to) {
    for (int i = 0; i < count; i++) {
      out[to + i] = in[base + places[first + i]];
    }
  }

  private static void pick(
      float[] in, int base, int[] places, int first, int count, float[] out, int to) {
    for (int i = 0; i < count; i++) {
      out[to + i] = in[base + places[first + i]];
    }
  }

  private static void pick(
      int[] in, int base, int[] places, int first, int count, int[] out, int to) {
    for (int i = 0; i < count; i++) {
      out[to + i] = in[base + places[first + i]];
    }
  }

  private static void pick(
      boolean[] in, int base, int[] places, int first, int count, boolean[] out, int to) {
    for (int i = 0; i < count; i++) {
      out[to + i] = in[base + places[first + i]];
    }
  }

  private static void pick(
      byte[] in, int base, int[] places, int first, int count, byte[] out, int to) {
    for (int i = 0; i < count; i++) {
      out[to + i] = in[base + places[first + i]];
    }
  }

  private static void pick(
      short[] in, int base, int[] places, int first, int count, short[] out, int to) {
    for (int i = 0; i < count; i++) {
      out[to + i] = in[base + places[first + i]];
    }
  }
}
