package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.error.DeviceException;
import dev.fuselage.gpu.internal.code.KernelWriter;
import dev.fuselage.gpu.internal.code.Launch;
import dev.fuselage.gpu.internal.code.Skeleton;
import dev.fuselage.gpu.internal.driver.Capabilities;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Custom;
import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.graph.Fourier;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Recurrence;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;

/**
 * The launches that carry out one of the planner's kernels, and the scratch memory between them.
 */
public final class Recipe {
  /** Beyond this many groups, each work-item strides over several indices. */
  private static final long MOST_GROUPS = 1 << 20;

  private final Capabilities device;
  private final GroupBudget budget;
  private final IntToLongFunction origins;
  private final List<Launch> launches = new ArrayList<>();
  private final Map<Integer, Long> scratchBytes = new HashMap<>();
  private int nextSlot;

  private Recipe(
      Capabilities device, GroupBudget budget, IntToLongFunction origins, int firstFreeSlot) {
    this.device = device;
    this.budget = budget;
    this.origins = origins;
    this.nextSlot = firstFreeSlot;
  }

  /** The recipe for a kernel whose slots start at these bytes of their buffers. */
  public static Recipe of(
      Kernel kernel, Capabilities device, GroupBudget budget, IntToLongFunction origins) {
    Recipe recipe = new Recipe(device, budget, origins, kernel.firstFreeSlot());
    recipe.add(kernel);
    return recipe;
  }

  public List<Launch> launches() {
    return launches;
  }

  /** The size of each slot that only these launches use. */
  public Map<Integer, Long> scratchBytes() {
    return scratchBytes;
  }

  void add(Kernel kernel) {
    if (kernel instanceof Kernel.Fused fused && fused.producer().space().size() == 0) {
      if (kernel instanceof Kernel.Loop loop
          && loop.reduction() instanceof Kernel.Reduction reduction) {
        add(reduction.ofNothing());
      }
      return;
    }
    switch (kernel) {
      case Kernel.Loop loop when loop.reduction() instanceof Kernel.Reduction reduction ->
          Reductions.add(this, loop, reduction);
      case Kernel.Loop loop -> Maps.add(this, loop.producer(), loop.outputs());
      case Kernel.Scan scan -> Scans.add(this, scan);
      case Kernel.Filter filter -> Filters.add(this, filter);
      case Kernel.Scatter scatter -> Scatters.add(this, scatter);
      case Kernel.AddAt adds -> Maps.add(this, adds.producer(), List.of());
      case Kernel.Banded _ -> throw new IllegalArgumentException("a GPU plans no bands");
      case Kernel.Call call when call.storesNothing() -> {}
      case Kernel.Call call -> addCall(call);
    }
  }

  private void addCall(Kernel.Call call) {
    switch (call.algorithm()) {
      case Algorithm.Matmul _ -> Products.add(this, call);
      case Recurrence filter -> Recurrences.add(this, call, filter);
      case Algorithm.Ordering _ -> Sorts.add(this, call);
      case Fourier fourier -> Fouriers.add(this, call, fourier);
      case Iteration _ -> throw new IllegalArgumentException("a loop is prepared by itself");
      case Custom custom -> CustomCalls.add(this, call, custom);
      case Factorisation _ -> throw new IllegalArgumentException("the host does factorisations");
    }
  }

  void add(Launch launch) {
    launches.add(launch);
  }

  /** Adds a launch whose work-items stride over {@code count} indices. */
  void addStriding(KernelWriter kernel, Skeleton skeleton, long count) {
    add(kernel.finish(skeleton, Math.clamp(Math.ceilDiv(count, groupSize()), 1, MOST_GROUPS)));
  }

  KernelWriter newKernel(int groupSize, long largestCount) {
    return new KernelWriter(device, this::originOf, groupSize, largestCount);
  }

  /** New dense memory. */
  Access scratch(ScalarType type, long... shape) {
    scratchBytes.put(nextSlot, Shapes.size(shape) * type.byteSize());
    return new Access(nextSlot++, type, Layout.dense(shape, type.byteSize()));
  }

  List<Access> scratch(List<ScalarType> types, long... shape) {
    return types.stream().map(type -> scratch(type, shape)).toList();
  }

  boolean isAligned(Access access) {
    return access.layout().shifted(originOf(access.slot())).isAligned(access.type().byteSize());
  }

  Capabilities device() {
    return device;
  }

  long localBytes() {
    return budget.localBytes();
  }

  int groupSize() {
    return groupSize(_ -> 0);
  }

  /** The largest power of 4 within the budget, given the local memory for a group of each size. */
  int groupSize(LongUnaryOperator localBytes) {
    for (int size = GroupBudget.USUAL_GROUP; size > 0; size /= 4) {
      if (size <= budget.workItems() && localBytes.applyAsLong(size) <= localBytes()) {
        return size;
      }
    }
    throw new DeviceException(
        "a work-item needs %d bytes of local memory, and %s has %d for it; use smaller records"
            .formatted(localBytes.applyAsLong(1), device.name(), localBytes()));
  }

  private long originOf(int slot) {
    return scratchBytes.containsKey(slot) ? 0 : origins.applyAsLong(slot);
  }
}
