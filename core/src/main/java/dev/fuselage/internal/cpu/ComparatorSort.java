package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.run.Description;
import dev.fuselage.internal.cpu.run.Scheduler;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.MergeSort;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the stable order of rows of tuples, by a {@link MergeSort}. */
final class ComparatorSort implements CpuKernel {
  private static final long LONGEST_SEGMENT = 1024;

  private final int firstSlot;
  private final List<Access> copies = new ArrayList<>();
  private final List<BoundKernel> passes = new ArrayList<>();

  ComparatorSort(Kernel.Call call, Algorithm.ArgsortBy sort, Scheduler scheduler) {
    this.firstSlot = call.firstFreeSlot();
    long[] shape = call.output().layout().shape();
    for (Kernel.Loop loop :
        MergeSort.loops(call, sort, LONGEST_SEGMENT, type -> newCopy(type, shape))) {
      passes.add(BoundKernel.of(loop, scheduler));
    }
  }

  @Override
  public void run(@Nullable Binding[] slots) {
    @Nullable Binding[] all = Arrays.copyOf(slots, firstSlot + copies.size());
    List<Buffer> buffers = new ArrayList<>();
    for (Access copy : copies) {
      buffers.add(Allocator.allocate(copy.type(), copy.layout().size()));
      all[copy.slot()] = new Binding(buffers.getLast(), 0);
    }
    passes.forEach(pass -> pass.run(all));
    buffers.forEach(Allocator::release);
  }

  @Override
  public void describe(Description description) {
    description.add("a merge sort of " + (passes.size() - 2) + " passes");
    passes.get(1).describe(description);
  }

  private Access newCopy(ScalarType type, long[] shape) {
    copies.add(new Access(firstSlot + copies.size(), type, Layout.dense(shape, type.byteSize())));
    return copies.getLast();
  }
}
