package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.runtime.Binding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes or combines values at computed places, in C order and on one thread. */
record ScatterLoop(MapLoop loop) implements CpuKernel {
  /** The scatter, in chunks if that helps. */
  static CpuKernel of(Kernel.Scatter scatter) {
    long chunks = ChunkedScatter.chunksFor(scatter);
    return chunks > 1 && scatter.combiner() instanceof Combiner combiner
        ? new ChunkedScatter(scatter, combiner, chunks)
        : new ScatterLoop(MapLoop.inOrder(scatter.storingInto(scatter.writes())));
  }

  @Override
  public void run(@Nullable Binding[] slots, CpuContext context) {
    loop.runHere(0, loop.tiling().keptBlocks(), slots, context);
  }

  @Override
  public List<Pipeline> pipelines() {
    return loop.pipelines();
  }

  @Override
  public String strategy() {
    return "one thread in " + loop.strategy();
  }
}
