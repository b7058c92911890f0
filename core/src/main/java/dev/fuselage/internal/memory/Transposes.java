package dev.fuselage.internal.memory;

/**
 * Copies a matrix between primitive arrays with its axes exchanged. Four rows move together, so the
 * source is read in order, and each visit to a line of the target writes four elements.
 */
public final class Transposes {
  private static final int ROWS_AT_ONCE = 4;

  /** The target's lines for this many columns stay in the first-level cache. */
  private static final int COLUMNS_AT_ONCE = 128;

  private Transposes() {}

  /**
   * Sets {@code target[to + column * toStep + row]} to {@code source[from + row * fromStep +
   * column]}.
   */
  public static void copy(
      Object source,
      int from,
      int fromStep,
      Object target,
      int to,
      int toStep,
      int rows,
      int columns) {
    for (int column = 0; column < columns; column += COLUMNS_AT_ONCE) {
      int count = Math.min(COLUMNS_AT_ONCE, columns - column);
      int row = 0;
      while (row < rows) {
        int start = from + row * fromStep + column;
        int place = to + column * toStep + row;
        if (row + ROWS_AT_ONCE <= rows
            && copyFourRows(source, start, fromStep, target, place, toStep, count)) {
          row += ROWS_AT_ONCE;
        } else {
          JavaArrays.copy(source, start, 1, target, place, toStep, count);
          row++;
        }
      }
    }
  }

  private static boolean copyFourRows(
      Object source, int from, int fromStep, Object target, int to, int toStep, int count) {
    switch (source) {
      case double[] in -> copy(in, from, fromStep, (double[]) target, to, toStep, count);
      case long[] in -> copy(in, from, fromStep, (long[]) target, to, toStep, count);
      case float[] in -> copy(in, from, fromStep, (float[]) target, to, toStep, count);
      case int[] in -> copy(in, from, fromStep, (int[]) target, to, toStep, count);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void copy(
      double[] in, int from, int fromStep, double[] out, int to, int toStep, int count) {
    for (int i = 0, place = to; i < count; i++, place += toStep) {
      out[place] = in[from + i];
      out[place + 1] = in[from + fromStep + i];
      out[place + 2] = in[from + 2 * fromStep + i];
      out[place + 3] = in[from + 3 * fromStep + i];
    }
  }

  private static void copy(
      long[] in, int from, int fromStep, long[] out, int to, int toStep, int count) {
    for (int i = 0, place = to; i < count; i++, place += toStep) {
      out[place] = in[from + i];
      out[place + 1] = in[from + fromStep + i];
      out[place + 2] = in[from + 2 * fromStep + i];
      out[place + 3] = in[from + 3 * fromStep + i];
    }
  }

  private static void copy(
      float[] in, int from, int fromStep, float[] out, int to, int toStep, int count) {
    for (int i = 0, place = to; i < count; i++, place += toStep) {
      out[place] = in[from + i];
      out[place + 1] = in[from + fromStep + i];
      out[place + 2] = in[from + 2 * fromStep + i];
      out[place + 3] = in[from + 3 * fromStep + i];
    }
  }

  private static void copy(
      int[] in, int from, int fromStep, int[] out, int to, int toStep, int count) {
    for (int i = 0, place = to; i < count; i++, place += toStep) {
      out[place] = in[from + i];
      out[place + 1] = in[from + fromStep + i];
      out[place + 2] = in[from + 2 * fromStep + i];
      out[place + 3] = in[from + 3 * fromStep + i];
    }
  }
}
