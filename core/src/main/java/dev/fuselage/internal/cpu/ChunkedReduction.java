package dev.fuselage.internal.cpu;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.tile.Tiling;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A reduction with too few totals to keep the cores busy. The folded axes are cut into chunks,
 * whose number depends on sizes alone, and a second loop reduces the chunks' totals.
 */
final class ChunkedReduction implements CpuKernel {
  private static final int ENOUGH_TASKS = 128;

  /** With fewer values than this for each total, a chunk's totals cost too much to store. */
  private static final int SHORTEST_CHUNK = 128;

  private final List<ScalarType> types;
  private final int firstSlot;
  private final int firstTotal;
  private final long chunks;
  private final long totalCount;
  private final ReduceLoop partial;
  private final ReduceLoop whole;

  private ChunkedReduction(Kernel.Loop loop, Kernel.Reduction reduction, long chunks) {
    Fold fold = reduction.fold();
    long[] keptShape = reduction.outputs().getFirst().layout().shape();
    this.types = fold.combiner().types();
    this.firstSlot = loop.firstFreeSlot();
    this.firstTotal = loop.producer().inputs().size() + loop.outputs().size();
    this.chunks = chunks;
    this.totalCount = Shapes.size(keptShape);
    this.partial =
        new ReduceLoop(
            loop.producer(),
            loop.outputs(),
            new Kernel.Reduction(reduction.axes(), Fold.of(fold.combiner()), partials(keptShape)));
    long[] shape = {chunks, totalCount};
    List<Access> totals =
        Access.relaid(
            reduction.outputs(),
            layout -> requireNonNull(layout.reshape(new long[] {1, totalCount})));
    this.whole =
        new ReduceLoop(
            Producer.copying(shape, partials(shape)),
            List.of(),
            new Kernel.Reduction(1, fold, totals));
  }

  /** The loop, in chunks if that helps. */
  static CpuKernel of(Kernel.Loop loop, Kernel.Reduction reduction) {
    ReduceLoop plain = new ReduceLoop(loop.producer(), loop.outputs(), reduction);
    Tiling tiling = plain.tiling();
    long chunks =
        Math.min(
            Math.min(ENOUGH_TASKS / tiling.keptBlocks(), plain.blockWork() / Grain.TASK_WORK),
            Math.min(tiling.foldedBlocks(), tiling.nest().foldedSize() / SHORTEST_CHUNK));
    if (chunks < 2) {
      return plain;
    }
    ChunkedReduction chunked = new ChunkedReduction(loop, reduction, chunks);
    return chunked.partial.tiling().foldedBlocks() >= chunks ? chunked : plain;
  }

  @Override
  public void run(@Nullable Binding[] slots, CpuContext context) {
    try (Scratch scratch = new Scratch(slots, firstSlot, types.size())) {
      for (int i = 0; i < types.size(); i++) {
        scratch.allocate(firstSlot + i, types.get(i), chunks * totalCount);
      }
      context.forEachWith(
          chunks * partial.tiling().keptBlocks(), () -> newWorker(scratch.slots(), context));
      whole.run(scratch.slots(), context);
    }
  }

  @Override
  public List<Pipeline> pipelines() {
    return Lists.concat(partial.pipelines(), whole.pipelines());
  }

  @Override
  public String strategy() {
    return chunks + " chunks in " + partial.strategy();
  }

  private LongConsumer newWorker(@Nullable Binding[] slots, CpuContext context) {
    Walker walker = new Walker(partial.tiling(), slots);
    ReduceLoop.Worker worker = partial.new Worker(walker, slots, context);
    long keptBlocks = partial.tiling().keptBlocks();
    long foldedBlocks = partial.tiling().foldedBlocks();
    return task -> {
      long chunk = task / keptBlocks;
      for (int i = 0; i < types.size(); i++) {
        walker.shift(firstTotal + i, chunk * totalCount * types.get(i).byteSize());
      }
      worker.reduce(
          task % keptBlocks, chunk * foldedBlocks / chunks, (chunk + 1) * foldedBlocks / chunks);
    };
  }

  private List<Access> partials(long[] shape) {
    List<Access> accesses = new ArrayList<>();
    for (ScalarType type : types) {
      accesses.add(
          new Access(firstSlot + accesses.size(), type, Layout.dense(shape, type.byteSize())));
    }
    return accesses;
  }
}
