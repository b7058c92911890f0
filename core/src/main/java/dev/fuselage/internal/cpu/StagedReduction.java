package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.direct.DirectLoops;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reduction of few values that are too much work for a short loop. All threads compute them, and
 * then they are folded as a short loop folds them.
 */
record StagedReduction(List<Access> values, CpuKernel producing, CpuKernel folding)
    implements CpuKernel {
  static StagedReduction of(Kernel.Loop loop, Kernel.Reduction reduction, DirectLoops loops) {
    long[] shape = loop.producer().shape();
    int firstSlot = loop.firstFreeSlot();
    List<Access> values = new ArrayList<>();
    for (ScalarType type : reduction.fold().combiner().types()) {
      values.add(new Access(firstSlot + values.size(), type, Layout.dense(shape, type.byteSize())));
    }
    Kernel.Loop map = new Kernel.Loop(loop.producer(), Lists.concat(loop.outputs(), values), null);
    Kernel.Loop fold = new Kernel.Loop(Producer.copying(shape, values), List.of(), reduction);
    return new StagedReduction(values, PeeledLoop.of(map), ShortKernel.of(fold, loops));
  }

  @Override
  public void run(@Nullable Binding[] slots, CpuContext context) {
    try (Scratch scratch = new Scratch(slots, values.getFirst().slot(), values.size())) {
      for (Access field : values) {
        scratch.allocate(field.slot(), field.type(), field.layout().size());
      }
      producing.run(scratch.slots(), context);
      folding.run(scratch.slots(), context);
    }
  }

  @Override
  public List<Pipeline> pipelines() {
    return Lists.concat(producing.pipelines(), folding.pipelines());
  }

  @Override
  public String strategy() {
    return producing.strategy() + ", then " + folding.strategy();
  }
}
