package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.jit.Contest;
import dev.fuselage.internal.cpu.jit.Promotion;
import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.cpu.machine.Tier;

/** The choice between the scalar and the vector column loops, which wait for the JIT. */
final class ColumnTiers {
  private static final ColumnLoops SCALAR = new ColumnLoops();
  private static final Promotion PROMOTION = new Promotion();

  /** A multiply-add with its loads, in additions. */
  private static final int TERM_WORK = 4;

  private ColumnTiers() {}

  /** The quicker loops, for so many multiply-adds. */
  static ColumnLoops fastest(long terms, Tier tier) {
    if (tier == Tier.NEVER || Simd.bitSize() < VectorColumnLoops.BITS) {
      return SCALAR;
    }
    if (tier == Tier.ALWAYS || PROMOTION.isWon()) {
      return Vectors.LOOPS;
    }
    if (PROMOTION.isDueAfter(terms * TERM_WORK)) {
      PROMOTION.start(new OnZeros());
    }
    return SCALAR;
  }

  /** Loaded only where the Vector API is. */
  private static final class Vectors {
    static final ColumnLoops LOOPS = new VectorColumnLoops();
  }

  private static final class OnZeros implements Contest {
    private static final int LENGTH = 203;
    private static final int COUNT = 10;

    private final double[] zeros = new double[4 * LENGTH];
    private int calls;

    @Override
    public void runScalar() {
      run(SCALAR, COUNT, LENGTH);
    }

    @Override
    public void runVector() {
      run(Vectors.LOOPS, COUNT, LENGTH);
    }

    @Override
    public void callVector() {
      run(Vectors.LOOPS, 0, 0);
    }

    @Override
    public void rehearse() {
      for (int count = 1; count < COUNT; count++) {
        run(Vectors.LOOPS, count, calls++ % (3 * ColumnLoops.SLOTS));
      }
    }

    private void run(ColumnLoops loops, int count, int length) {
      loops.dot(zeros, 0, 1, count, length, zeros, 0, 1, zeros, 2 * LENGTH, 1);
      loops.combine(zeros, 0, 1, count, length, zeros, 0, 1, 1, zeros, 2 * LENGTH);
      if (count > 0) {
        loops.dotAndCombine(
            zeros, 0, 1, length & -ColumnLoops.GROUP, zeros, 0, zeros, 2 * LENGTH, zeros);
      }
    }
  }
}
