package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.CpuContext;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.cpu.sort.Sorts;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.runtime.ShortLoops;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/** The CPU's short loops. */
public final class DirectLoops implements ShortLoops {
  private static final long SMALL = Threshold.SMALL.value();
  private static final long MIDDLING = Threshold.MIDDLING.value();
  private static final long PEELED = Threshold.PEELED.value();

  /** Up to this much work, in additions, a second thread would arrive too late to help. */
  private static final long ONE_THREADS_WORK = 2 * Threshold.TASK_WORK.value();

  /** From this many rows, and multiplications, one matrix product repays packing its operands. */
  private static final int FEWEST_PACKED_ROWS = 6;

  private static final int FEWEST_PACKED_TERMS = 1 << 13;

  /** With fewer lanes in each call of a scan, a plan's tiles are quicker. */
  private static final int FEWEST_SCANNED_LANES = 16;

  private final int threads;
  private final Tier tier;

  public DirectLoops(int threads, Tier tier) {
    this.threads = threads;
    this.tier = tier;
  }

  @Override
  public boolean suits(ScalarFunction function, long size) {
    if (size <= SMALL || size >= MIDDLING) {
      return size <= SMALL;
    }
    // One element of a loop may take any time, and a plan may turn table accesses into streams.
    boolean wantsThreads =
        threads > 1 && (function.loops() || size * function.cost() > ONE_THREADS_WORK);
    return !wantsThreads && !(function.usesTables() && size >= PEELED);
  }

  @Override
  public boolean suitsScan(long[] shape, int axis) {
    long width = Shapes.size(shape, -2L << axis);
    return Shapes.size(shape) <= SMALL || (width > 1 ? width : shape[axis]) >= FEWEST_SCANNED_LANES;
  }

  @Override
  public ShortLoop map(ScalarFunction function, long[] shape, LoopOperands operands) {
    return FlatMap.orSweep(SharedCode.of(function), shape, operands, tier);
  }

  @Override
  public ShortLoop reduce(
      ScalarFunction function, long[] shape, long axes, Fold fold, LoopOperands operands) {
    return new Folder(SharedCode.of(function), shape, axes, fold, operands, tier);
  }

  @Override
  public ShortLoop scan(
      ScalarFunction function, long[] shape, int axis, Fold fold, LoopOperands operands) {
    return new Scanner(SharedCode.of(function), shape, axis, fold, operands, tier);
  }

  @Override
  public ShortLoop filter(ScalarFunction function, long[] shape, LoopOperands operands) {
    return new Compaction(SharedCode.of(function), shape, operands, tier);
  }

  @Override
  public ShortLoop multiply(ScalarType type, LoopOperands operands) {
    if (SharedProduct.of(type, operands, threads, tier) instanceof SharedProduct shared) {
      return shared;
    }
    int rows = Multiplier.rows(operands.layout(0));
    int columns = Multiplier.columns(operands.layout(1));
    if (rows < FEWEST_PACKED_ROWS
        || columns == 1
        || rows * columns * Multiplier.depth(operands.layout(0)) < FEWEST_PACKED_TERMS) {
      return new Multiplier(type, operands, tier);
    }
    return new PackedProduct(type, operands, tier);
  }

  @Override
  public void sort(Algorithm algorithm, List<Region> operands, Region output) {
    // Memory off the heap may be confined to this thread.
    boolean isShared = operands.getFirst().array() != null && operands.getLast().array() != null;
    Sorts.run(
        algorithm, operands, output, CpuContext.of(isShared ? threads : 1, tier != Tier.NEVER));
  }
}
