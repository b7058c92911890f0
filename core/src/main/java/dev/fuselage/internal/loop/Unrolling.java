package dev.fuselage.internal.loop;

/**
 * What one pass of a {@link LoopNest} takes side by side, each part with totals in registers of its
 * own. No choice here changes a result.
 *
 * @param vectors how many in each row
 * @param lanes in each vector; 1 for scalar code
 */
public record Unrolling(int rows, int vectors, int lanes) {
  public static final Unrolling NONE = new Unrolling(1, 1, 1);

  /** The most lanes of one row in a pass. */
  public static final int WIDEST = 256;

  /** The lanes of one row that a pass takes, a power of two. */
  public int width() {
    return vectors * lanes;
  }

  @Override
  public String toString() {
    String along =
        lanes == 1 ? "scalar" : (vectors == 1 ? "vector of " : vectors + " vectors of ") + lanes;
    return rows == 1 ? along : rows + " rows x " + along;
  }
}
