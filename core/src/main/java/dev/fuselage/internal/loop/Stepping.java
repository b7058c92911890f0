package dev.fuselage.internal.loop;

/**
 * How an operand of a {@link LoopNest} moves, in elements. Its step from row to row is always an
 * argument.
 *
 * @param perLane 0 if it is uniform, 1 if it is contiguous, another constant, or {@link #ANY}
 * @param perTerm a constant, or {@link #ANY}
 * @param isPosition whether it has no memory, and its value is its own index
 */
public record Stepping(int perLane, int perTerm, boolean isPosition) {
  /** A step that is an argument. */
  public static final int ANY = Integer.MIN_VALUE;

  public static final Stepping CONTIGUOUS = new Stepping(1, 0, false);

  /** Whether it has one value for a whole row. */
  public boolean isFixed() {
    return perLane == 0 && perTerm == 0;
  }

  // Written out because a record's own methods are linked on first use, which delays first results.
  @Override
  public boolean equals(Object other) {
    return other instanceof Stepping that
        && perLane == that.perLane
        && perTerm == that.perTerm
        && isPosition == that.isPosition;
  }

  @Override
  public int hashCode() {
    return (perLane * 31 + perTerm) * 2 + (isPosition ? 1 : 0);
  }
}
