package dev.fuselage.internal.cpu;

import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;

/**
 * How finely work is cut. Nothing here looks at the machine, because the order of a float sum
 * follows from these sizes.
 */
public final class Grain {
  public static final long TASK_WORK = Threshold.TASK_WORK.value();

  /** A few tiles of this size fit in the first-level cache together. */
  private static final int TILE_BYTES = 4 << 10;

  /** Each operand may need a tile, and a function of wide records has very many. */
  private static final int ALL_TILES_BYTES = 16 << 20;

  /** A function this short is one stage with no tiles, so longer rows only save calls. */
  private static final int SHORT = 32;

  private static final int MEMORY_ACCESS = 4;

  private Grain() {}

  /** The longest row for a producer. */
  static int lanes(Producer producer) {
    int operands = 1 + producer.inputs().size() + producer.function().results().size();
    int affordable = Integer.highestOneBit(ALL_TILES_BYTES / Long.BYTES / operands);
    return Math.clamp(affordable, 2, lanesInCache(producer));
  }

  private static int lanesInCache(Producer producer) {
    ScalarFunction function = producer.function();
    if (function.loops()) {
      // One element may take any time, so even a short array is shared among threads.
      return Math.clamp(Long.highestOneBit(producer.space().size() / 32), 8, 256);
    }
    int widest = 1;
    long length = 0;
    for (Instruction instruction : function.instructions()) {
      widest = Math.max(widest, instruction.type().byteSize());
      length += instruction.operation() instanceof Primitive ? 1 : instruction.cost();
    }
    return TILE_BYTES / widest * (length <= SHORT ? 4 : 1);
  }

  /**
   * Whether a function is so little arithmetic that a call costs more, and no lane is rare or
   * fails.
   */
  public static boolean isLight(ScalarFunction function) {
    int length = 0;
    for (Instruction instruction : function.instructions()) {
      boolean dividesIntegers =
          (instruction.operation() == Primitive.DIV || instruction.operation() == Primitive.REM)
              && instruction.type().isInteger();
      if (dividesIntegers
          || !(instruction.isLeaf() || instruction.operation() instanceof Primitive)) {
        return false;
      }
      length += instruction.isLeaf() ? 0 : 1;
    }
    return length <= SHORT;
  }

  /** The work for one element, in additions. */
  static int work(Producer producer) {
    ScalarFunction function = producer.function();
    return work(
        function.cost(), producer.inputs().size() + function.results().size(), function.loops());
  }

  /** The same, from the cost of its arithmetic and the number of elements that it moves. */
  public static int work(int cost, int accesses, boolean loops) {
    int work = 1 + cost + MEMORY_ACCESS * accesses;
    return loops ? Math.max(work, (int) (TASK_WORK / 256)) : work;
  }

  static long blocksPerTask(long blockWork) {
    return Math.max(1, TASK_WORK / Math.max(blockWork, 1));
  }
}
