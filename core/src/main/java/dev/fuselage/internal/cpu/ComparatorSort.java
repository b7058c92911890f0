package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.MergeSort;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the stable order of rows of tuples, by a {@link MergeSort}. */
final class ComparatorSort implements CpuKernel {
  private static final long LONGEST_SEGMENT = 1024;

  private final int firstSlot;
  private final List<Access> copies = new ArrayList<>();
  private final List<MapLoop> passes = new ArrayList<>();

  ComparatorSort(Kernel.Call call, Algorithm.ArgsortBy sort) {
    this.firstSlot = call.firstFreeSlot();
    long[] shape = call.output().layout().shape();
    for (Kernel.Loop loop :
        MergeSort.loops(call, sort, LONGEST_SEGMENT, type -> newCopy(type, shape))) {
      passes.add(MapLoop.of(loop.producer(), loop.outputs()));
    }
  }

  @Override
  public void run(@Nullable Binding[] slots, CpuContext context) {
    try (Scratch scratch = new Scratch(slots, firstSlot, copies.size())) {
      for (Access copy : copies) {
        scratch.allocate(copy.slot(), copy.type(), copy.layout().size());
      }
      passes.forEach(pass -> pass.run(scratch.slots(), context));
    }
  }

  @Override
  public List<Pipeline> pipelines() {
    return passes.get(1).pipelines();
  }

  @Override
  public String strategy() {
    return "a merge sort of " + (passes.size() - 2) + " passes";
  }

  private Access newCopy(ScalarType type, long[] shape) {
    copies.add(new Access(firstSlot + copies.size(), type, Layout.dense(shape, type.byteSize())));
    return copies.getLast();
  }
}
