package dev.fuselage.internal.memory;

/** Copies evenly spaced elements. Each type has a method, so that the JIT compiles few. */
final class StridedRuns {
  private StridedRuns() {}

  static void copy(
      Object source, int from, int fromStep, Object target, int to, int toStep, int count) {
    if (source instanceof double[] in) {
      run(in, from, fromStep, (double[]) target, to, toStep, count);
    } else if (source instanceof long[] in) {
      run(in, from, fromStep, (long[]) target, to, toStep, count);
    } else if (source instanceof float[] in) {
      run(in, from, fromStep, (float[]) target, to, toStep, count);
    } else if (source instanceof int[] in) {
      run(in, from, fromStep, (int[]) target, to, toStep, count);
    } else if (source instanceof boolean[] in) {
      run(in, from, fromStep, (boolean[]) target, to, toStep, count);
    } else if (source instanceof byte[] in) {
      run(in, from, fromStep, (byte[]) target, to, toStep, count);
    } else {
      run((short[]) source, from, fromStep, (short[]) target, to, toStep, count);
    }
  }

  private static void run(
      double[] in, int from, int fromStep, double[] out, int to, int toStep, int count) {
    if (toStep == 1) {
      for (int i = 0, j = from; i < count; i++, j += fromStep) {
        out[to + i] = in[j];
      }
    } else {
      for (int i = 0, j = from, k = to; i < count; i++, j += fromStep, k += toStep) {
        out[k] = in[j];
      }
    }
  }

  private static void run(
      long[] in, int from, int fromStep, long[] out, int to, int toStep, int count) {
    if (toStep == 1) {
      for (int i = 0, j = from; i < count; i++, j += fromStep) {
        out[to + i] = in[j];
      }
    } else {
      for (int i = 0, j = from, k = to; i < count; i++, j += fromStep, k += toStep) {
        out[k] = in[j];
      }
    }
  }

  private static void run(
      float[] in, int from, int fromStep, float[] out, int to, int toStep, int count) {
    if (toStep == 1) {
      for (int i = 0, j = from; i < count; i++, j += fromStep) {
        out[to + i] = in[j];
      }
    } else {
      for (int i = 0, j = from, k = to; i < count; i++, j += fromStep, k += toStep) {
        out[k] = in[j];
      }
    }
  }

  private static void run(
      int[] in, int from, int fromStep, int[] out, int to, int toStep, int count) {
    if (toStep == 1) {
      for (int i = 0, j = from; i < count; i++, j += fromStep) {
        out[to + i] = in[j];
      }
    } else {
      for (int i = 0, j = from, k = to; i < count; i++, j += fromStep, k += toStep) {
        out[k] = in[j];
      }
    }
  }

  private static void run(
      boolean[] in, int from, int fromStep, boolean[] out, int to, int toStep, int count) {
    if (toStep == 1) {
      for (int i = 0, j = from; i < count; i++, j += fromStep) {
        out[to + i] = in[j];
      }
    } else {
      for (int i = 0, j = from, k = to; i < count; i++, j += fromStep, k += toStep) {
        out[k] = in[j];
      }
    }
  }

  private static void run(
      byte[] in, int from, int fromStep, byte[] out, int to, int toStep, int count) {
    if (toStep == 1) {
      for (int i = 0, j = from; i < count; i++, j += fromStep) {
        out[to + i] = in[j];
      }
    } else {
      for (int i = 0, j = from, k = to; i < count; i++, j += fromStep, k += toStep) {
        out[k] = in[j];
      }
    }
  }

  private static void run(
      short[] in, int from, int fromStep, short[] out, int to, int toStep, int count) {
    if (toStep == 1) {
      for (int i = 0, j = from; i < count; i++, j += fromStep) {
        out[to + i] = in[j];
      }
    } else {
      for (int i = 0, j = from, k = to; i < count; i++, j += fromStep, k += toStep) {
        out[k] = in[j];
      }
    }
  }
}
