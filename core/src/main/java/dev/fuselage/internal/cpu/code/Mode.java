package dev.fuselage.internal.cpu.code;

import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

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
  /** State that lanes share, modulo {@link #ringLength}. Vector code keeps it in registers. */
  RING,

  /**
   * A ring of one vector at most, for rows so short that folding a longer one would outweigh them.
   */
  SHORT_RING,

  /** A ring of 16 whatever the types, of which one is at least 32 bits wide. */
  FIXED_RING,
  /** State that each lane hands to the next, which only scalar code can do. */
  CARRIED;

  /** The most lanes in any vector. */
  public static final int MOST_LANES = 64;

  public static final int FIXED_RING_LENGTH = 16;

  /**
   * A multiple of every length of a vector of such tuples, so that sums do not depend on which is
   * used. Two of the widest vectors hide an addition's latency; more would crowd the registers of a
   * machine with narrower ones.
   */
  public int ringLength(List<ScalarType> state) {
    if (this == FIXED_RING) {
      return FIXED_RING_LENGTH;
    }
    int widest = 1;
    for (ScalarType type : state) {
      widest = Math.max(widest, type.byteSize());
    }
    return MOST_LANES / widest * (this == RING && widest > 1 && state.size() <= 2 ? 2 : 1);
  }

  boolean isRing() {
    return this == RING || this == SHORT_RING || this == FIXED_RING;
  }

  boolean isState() {
    return this == ACCUMULATED || isRing() || this == CARRIED;
  }
}
