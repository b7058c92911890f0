package dev.fuselage.internal.cpu.schedule;

import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.memory.Threshold;

/**
 * The order in which a reduction combines the terms of one result.
 *
 * <p>The terms are cut into blocks. Within a block they are dealt to a ring of slots, each of which
 * combines its own in turn, from the identity. If there are several blocks, their totals are the
 * terms of another reduction, in the {@link #above} order.
 *
 * <p>For floats the ring has 16 slots. Its total is that, in turn, of {@code (s[i] + s[i + 4]) +
 * (s[i + 8] + s[i + 12])} for {@code i} from 0 to 3. The order follows from the number of terms and
 * their type alone. So a result's bits depend neither on the machine, nor on the results beside it,
 * nor on the step between the terms of an axis. No chain is long, so the error grows with the
 * logarithm of the length.
 *
 * @param turns the terms of each slot in a full block
 */
public record SumOrder(int slots, int turns) {
  /** A multiple of every machine's vectors of floats. */
  public static final int SLOTS = 16;

  /** The slots that are combined in pairs. */
  public static final int QUARTET = 4;

  /** So many terms need no ring, which costs more than it saves unless it has two turns. */
  public static final int MOST_IN_TURN = 2 * SLOTS - 1;

  public static final int TURNS = Threshold.RING_TURNS.intValue();

  /** The terms in one chain of a matrix product's multiply-adds. */
  public static final int CHAIN = 256;

  public static final SumOrder OF_PRODUCTS = new SumOrder(1, CHAIN);

  private static final SumOrder RING = new SumOrder(SLOTS, TURNS);

  /** Doubles have digits to spare for longer chains, which read longer runs of memory. */
  private static final SumOrder RING_OF_DOUBLES = new SumOrder(SLOTS, 4 * TURNS);

  /** Errors of like terms add up, level by level, so later levels have shorter chains. */
  private static final SumOrder RING_OF_TOTALS = new SumOrder(SLOTS, Math.max(TURNS / 4, 1));

  private static final SumOrder IN_TURN = new SumOrder(1, MOST_IN_TURN);

  public static SumOrder ofFloats(long terms, boolean areDoubles) {
    return terms <= MOST_IN_TURN ? IN_TURN : areDoubles ? RING_OF_DOUBLES : RING;
  }

  /**
   * The quickest order for a combiner that gives one result in all of them.
   *
   * @param lanes in the step's vectors
   * @param fields in a total, each of which takes registers
   * @param neighbours how many results have their terms side by side in memory
   */
  public static SumOrder ofAny(long terms, int lanes, int fields, long neighbours) {
    long width = (long) Math.max(Tuning.CHAINS / fields, 1) * lanes;
    // Each slot is one more term for scalar code, so it should save several.
    long slots = neighbours >= width ? 1 : Math.min(Long.highestOneBit(terms / 8), width);
    return new SumOrder(slots < lanes && neighbours == 1 ? 1 : (int) Math.max(slots, 1), 8 * TURNS);
  }

  /** The order for the totals of a float sum's blocks. */
  public SumOrder above() {
    return slots == 1 ? this : RING_OF_TOTALS;
  }

  public int block() {
    return slots * turns;
  }
}
