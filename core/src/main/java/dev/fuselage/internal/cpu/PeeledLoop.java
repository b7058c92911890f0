package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.peel.Peeling;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.runtime.Binding;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the parts of one loop in turn. */
record PeeledLoop(List<CpuKernel> parts, CpuKernel largest) implements CpuKernel {
  /** The loop, peeled if that helps. */
  static CpuKernel of(Kernel.Loop loop) {
    List<Kernel.Loop> loops = Peeling.parts(loop);
    if (loops.size() == 1) {
      return whole(loops.getFirst());
    }
    List<CpuKernel> parts = loops.stream().map(PeeledLoop::whole).toList();
    Kernel.Loop largest =
        Collections.max(loops, Comparator.comparingLong(part -> part.producer().space().size()));
    return new PeeledLoop(parts, parts.get(loops.indexOf(largest)));
  }

  @Override
  public void run(@Nullable Binding[] slots, CpuContext context) {
    parts.forEach(part -> part.run(slots, context));
  }

  @Override
  public List<Pipeline> pipelines() {
    return Stream.concat(Stream.of(largest), parts.stream())
        .flatMap(part -> part.pipelines().stream())
        .distinct()
        .toList();
  }

  @Override
  public String strategy() {
    return parts.size() + " parts, the largest in " + largest.strategy();
  }

  private static CpuKernel whole(Kernel.Loop loop) {
    return loop.reduction() instanceof Kernel.Reduction reduction
        ? ChunkedReduction.of(loop, reduction)
        : MapLoop.of(loop.producer(), loop.outputs());
  }
}
