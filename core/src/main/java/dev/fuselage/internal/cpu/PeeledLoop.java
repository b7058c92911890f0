package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.run.Description;
import dev.fuselage.internal.cpu.run.Scheduler;
import dev.fuselage.internal.loop.peel.Peeling;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.runtime.Binding;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the parts of one loop in turn. */
record PeeledLoop(List<BoundKernel> parts, BoundKernel largest) implements CpuKernel {
  /** The loop, peeled if that helps. */
  static CpuKernel of(Kernel.Loop loop, Scheduler scheduler) {
    List<Kernel.Loop> cut = Peeling.parts(loop);
    List<BoundKernel> parts = cut.stream().map(part -> BoundKernel.of(part, scheduler)).toList();
    Kernel.Loop largest =
        Collections.max(cut, Comparator.comparingLong(part -> part.producer().space().size()));
    return parts.size() == 1
        ? parts.getFirst()
        : new PeeledLoop(parts, parts.get(cut.indexOf(largest)));
  }

  @Override
  public void run(@Nullable Binding[] slots) {
    parts.forEach(part -> part.run(slots));
  }

  @Override
  public void describe(Description description) {
    description.add("the largest of " + parts.size() + " parts");
    largest.describe(description);
  }
}
