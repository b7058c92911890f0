package dev.fuselage.internal.loop;

/**
 * How an operand of a {@link LoopNest} moves, in elements. Its step from row to row is an argument,
 * unless it repeats.
 *
 * @param perLane 0 if it is uniform, 1 if it is contiguous, another constant, or {@link #ANY}
 * @param perTerm a constant, or {@link #ANY}
 * @param isPosition whether it has no memory, and its value is its own index
 * @param repeats whether all rows have the same elements, so that those side by side share their
 *     loads
 */
public record Stepping(int perLane, int perTerm, boolean isPosition, boolean repeats) {
  /** A step that is an argument. */
  public static final int ANY = Integer.MIN_VALUE;

  public static final Stepping CONTIGUOUS = new Stepping(1, 0, false);

  public Stepping(int perLane, int perTerm, boolean isPosition) {
    this(perLane, perTerm, isPosition, false);
  }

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
        && isPosition == that.isPosition
        && repeats == that.repeats;
  }

  @Override
  public int hashCode() {
    return (perLane * 31 + perTerm) * 4 + (isPosition ? 1 : 0) + (repeats ? 2 : 0);
  }
}
