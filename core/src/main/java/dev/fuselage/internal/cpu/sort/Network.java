package dev.fuselage.internal.cpu.sort;

/**
 * Sorts many short rows at once by Batcher's odd-even merge network. Each wire holds one key of
 * every row, so a comparator is a loop with no branch, which C2 turns into vector code.
 */
final class Network {
  /** A longer row passes so many comparators that dealing it into bins is quicker. */
  static final int LONGEST_ROW = 128;

  /** With fewer rows, starting each comparator's loop costs more than running it. */
  static final int FEWEST_ROWS = 32;

  static final int MOST_ROWS = 256;

  private Network() {}

  /** Whether so many rows together are sorted sooner than one by one. */
  static boolean suits(long rows, long length) {
    return length <= LONGEST_ROW && rows >= Math.max(FEWEST_ROWS, length);
  }

  /** Puts the keys at each of the first {@code rows} indices in order, across some wires. */
  static void sort(long[][] wires, int length, int rows) {
    for (int run = 1; run < length; run *= 2) {
      for (int gap = run; gap > 0; gap /= 2) {
        for (int low = 0; low + gap < length; low++) {
          boolean isLower = ((low & gap) == 0) == (gap == run);
          boolean inOneMerge = (low ^ (low + gap)) < 2 * run;
          if (isLower && inOneMerge) {
            order(wires[low], wires[low + gap], rows);
          }
        }
      }
    }
  }

  private static void order(long[] low, long[] high, int rows) {
    for (int i = 0; i < rows; i++) {
      long a = low[i];
      long b = high[i];
      low[i] = Math.min(a, b);
      high[i] = Math.max(a, b);
    }
  }
}
