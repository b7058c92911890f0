package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Simd;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.cpu.direct.DirectLoops;
import dev.fuselage.internal.cpu.matmul.Gemm;
import dev.fuselage.internal.cpu.sort.Sorts;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.cpu.unplanned.CpuLoop;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.ShortLoops;
import dev.fuselage.internal.runtime.UnplannedLoop;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.List;

/** Runs kernels on the CPU's threads and SIMD lanes. */
public final class CpuBackend implements Backend {
  private final int threads;
  private final Tier tier;
  private final DirectLoops loops;

  public CpuBackend(int threads, Tier tier) {
    this.threads = threads;
    this.tier = Simd.permitted(tier);
    this.loops = new DirectLoops(threads, this.tier);
  }

  @Override
  public Executable prepare(Kernel kernel) {
    return new CpuExecutable(choose(kernel), List.copyOf(kernel.slots()), threads, tier);
  }

  @Override
  public ShortLoops shortLoops() {
    return loops;
  }

  @Override
  public UnplannedLoop prepareLoop(ScalarFunction function, int rank) {
    return new CpuLoop(function, rank, threads, tier);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof CpuBackend that && threads == that.threads && tier == that.tier;
  }

  @Override
  public int hashCode() {
    return 31 * threads + tier.ordinal();
  }

  @Override
  public String toString() {
    return "%s, %d %s, %s"
        .formatted(
            System.getProperty("os.arch"),
            threads,
            threads == 1 ? "thread" : "threads",
            tier == Tier.NEVER ? "no SIMD" : Simd.bitSize() + "-bit SIMD");
  }

  private CpuKernel choose(Kernel kernel) {
    if (kernel instanceof Kernel.Fused fused && fused.producer().space().size() == 0) {
      return kernel instanceof Kernel.Loop loop
              && loop.reduction() instanceof Kernel.Reduction reduction
          ? choose(reduction.ofNothing())
          : HandWritten.NOTHING;
    }
    return switch (kernel) {
      case Kernel.Loop loop -> loop(loop);
      case Kernel.Scan scan -> ChainedScan.of(scan);
      case Kernel.Filter filter -> new FilterLoop(filter);
      case Kernel.Scatter scatter -> ScatterLoop.of(scatter);
      case Kernel.Banded banded -> new BandedLoops(banded);
      case Kernel.Call call ->
          call.output().layout().size() == 0 ? HandWritten.NOTHING : algorithm(call);
    };
  }

  private CpuKernel loop(Kernel.Loop loop) {
    if (ShortKernel.takes(loop, loops)) {
      return ShortKernel.of(loop, loops);
    }
    return loop.reduction() instanceof Kernel.Reduction reduction
            && loop.producer().space().size() < Threshold.MIDDLING.value()
        ? StagedReduction.of(loop, reduction, loops)
        : PeeledLoop.of(loop);
  }

  private CpuKernel algorithm(Kernel.Call call) {
    Access first = call.reads().getFirst();
    Access output = call.output();
    return switch (call.algorithm()) {
      case Algorithm.Sort _, Algorithm.Argsort _, Algorithm.Select _ ->
          new HandWritten(
              Sorts.describe(call.algorithm()),
              (slots, context) ->
                  Sorts.run(
                      call.algorithm(),
                      call.reads().stream().map(read -> Walker.regionOf(read, slots)).toList(),
                      Walker.regionOf(output, slots),
                      context));
      case Algorithm.Matmul _
          when Algorithm.Matmul.isShort(
              output.layout().size(), first.layout().extent(first.layout().rank() - 1)) ->
          ShortKernel.ofProduct(call, loops);
      case Algorithm.Matmul _ ->
          new HandWritten(
              "a blocked matrix product",
              (slots, context) ->
                  Gemm.multiply(
                      Walker.regionOf(first, slots),
                      Walker.regionOf(call.reads().getLast(), slots),
                      Walker.regionOf(output, slots),
                      context));
      case Algorithm.ArgsortBy sort -> new ComparatorSort(call, sort);
    };
  }
}
