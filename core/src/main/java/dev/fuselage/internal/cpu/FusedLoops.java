package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.machine.Processor;
import dev.fuselage.internal.cpu.run.Repetition;
import dev.fuselage.internal.cpu.run.Scheduler;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.plan.FusedLoop;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.LoopFusion;
import dev.fuselage.internal.plan.PlacedLoop;
import dev.fuselage.internal.scalar.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** Chooses the code for a compiled loop whose lanes never read one another. */
final class FusedLoops {
  private FusedLoops() {}

  /** The loop as one kernel, or null if it should run step by step. */
  static @Nullable CpuKernel of(PlacedLoop placed, Scheduler scheduler) {
    FusedLoop loop = LoopFusion.of(placed, columns -> columns > 1 && Processor.HAS_FMA);
    if (loop == null) {
      return null;
    }
    ScalarFunction function = loop.step().function();
    if (placed.iteration().isCounted() && !loop.initial().isEmpty()) {
      LoopBody step = LoopBody.ofStep(function, loop.initial().size());
      return new BoundKernel(
          Lists.concat(loop.step().inputs(), loop.initial()),
          Lists.concat(loop.outputs(), loop.last()),
          loop.step().tables(),
          all -> Repetition.of(loop, step, all, scheduler.context()));
    }
    // A scalar loop cannot be cut into stages, so with a heavy step it would lose its vectors.
    boolean isQuick =
        loop.initial().isEmpty() || loop.lanes().length == 0 || LoopBody.of(function).isLight();
    return isQuick ? BoundKernel.of(loop.asMap(), scheduler) : null;
  }
}
