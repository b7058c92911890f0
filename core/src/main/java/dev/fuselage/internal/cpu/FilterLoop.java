package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.cpu.tile.Tiler;
import dev.fuselage.internal.cpu.tile.Tiling;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Nest;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Compacts on all cores in one pass. A thread packs a block's survivors into cache with no branch,
 * waits its turn to learn where they go, and copies them there.
 */
final class FilterLoop implements CpuKernel {
  private static final int BLOCK = Threshold.FILTER_BLOCK.intValue();

  private final Producer producer;
  private final List<Access> outputs;
  private final Tiling tiling;
  private final Pipeline pack;

  FilterLoop(Kernel.Filter filter) {
    this.producer = filter.producer();
    this.outputs = filter.writes();
    this.tiling =
        Tiler.choose(
            Nest.of(producer.shape(), 0, producer.inputs()),
            Tiler.Order.SEQUENTIAL,
            BLOCK,
            Tiler.Work.of(producer.function()));
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> results = Producers.begin(builder, producer);
    Value count = builder.parameter(ScalarType.I32);
    for (int i = 0; i < outputs.size(); i++) {
      builder.store(
          builder.constant(true), producer.tables().size() + i, count, results.get(i + 1));
    }
    Value next = count.add(results.getFirst().to(ScalarType.I32));
    this.pack =
        Pipeline.of(
            builder.build(List.of(next)), Producers.modes(tiling, producer, 1, Mode.CARRIED));
  }

  @Override
  public void run(@Nullable Binding[] slots, CpuContext context) {
    long[] stored = new long[1];
    Turns.run(
        context, tiling.keptBlocks(), turns -> newWorker(slots, context.tier(), turns, stored));
    if (stored[0] < outputs.getFirst().layout().size()) {
      throw Kernel.Filter.maskChanged();
    }
  }

  @Override
  public List<Pipeline> pipelines() {
    return List.of(pack);
  }

  @Override
  public String strategy() {
    return "chained " + tiling;
  }

  private LongConsumer newWorker(@Nullable Binding[] slots, Tier tier, Turns turns, long[] stored) {
    Walker walker = new Walker(tiling, slots);
    Frame frame = Producers.newFrame(pack, producer, walker, slots, tier);
    List<Region> targets = Producers.regions(outputs, slots);
    List<Region> packed = new ArrayList<>();
    for (Access output : outputs) {
      packed.add(
          new Region(
              Allocator.allocate(output.type(), tiling.lanes()), output.type(), Layout.SCALAR));
    }
    frame.bindTables(Lists.concat(Producers.regions(producer.tables(), slots), packed));
    int[] count = new int[1];
    frame.bind(producer.inputs().size(), count, 0);
    return block -> {
      walker.enter(block, 0);
      count[0] = 0;
      frame.run(walker.lanes());
      turns.await(block);
      long start = stored[0];
      stored[0] += count[0];
      turns.pass();
      for (int i = 0; i < targets.size(); i++) {
        append(packed.get(i), count[0], targets.get(i), start);
      }
    };
  }

  private static void append(Region packed, long count, Region target, long start) {
    Layout layout = target.layout();
    if (start + count > layout.size()) {
      throw Kernel.Filter.maskChanged();
    }
    Copies.run(
        packed.type(),
        packed.buffer(),
        0,
        packed.type().byteSize(),
        target.buffer(),
        layout.offset() + start * layout.stride(0),
        layout.stride(0),
        count);
  }
}
