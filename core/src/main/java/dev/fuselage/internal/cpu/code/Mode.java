package dev.fuselage.internal.cpu.code;

/**
 * How a loop reads one parameter from its register. State parameters come last, and as many of the
 * function's last results are their next values.
 */
public enum Mode {
  /** Lane {@code i} is {@code array[offset + i]}. */
  STREAM,
  /** Every lane is {@code array[offset]}. */
  UNIFORM,
  /**
   * Lane {@code i} is {@code array[i] + array[offset]}: a fixed pattern, plus a base that moves.
   */
  POSITION,
  /** State, one for each lane. */
  ACCUMULATED,
  /** State that lanes share, modulo {@link #RING_LENGTH}. */
  RING,
  /** State that each lane hands to the next, which only scalar code can do. */
  CARRIED;

  /** A multiple of every vector length, so that sums do not depend on which is used. */
  public static final int RING_LENGTH = 64;

  boolean isState() {
    return this == ACCUMULATED || this == RING || this == CARRIED;
  }
}
