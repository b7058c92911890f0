package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.tile.Tiler;
import dev.fuselage.internal.cpu.tile.Tiling;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Nest;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.runtime.Binding;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Stores a producer's results. */
final class MapLoop implements TiledLoop {
  private final Producer producer;
  private final int outputCount;
  private final Tiling tiling;
  private final Pipeline pipeline;

  private MapLoop(Producer producer, List<Access> outputs, Tiler.Order order) {
    this.producer = producer;
    this.outputCount = outputs.size();
    Nest nest = Nest.of(producer.shape(), 0, Producers.operands(producer, outputs));
    boolean light = Grain.isLight(producer.function());
    this.tiling =
        Tiler.choose(
            nest, order, Grain.lanes(producer), new Tiler.Work(producer.function().cost(), light));
    List<Mode> modes = tiling.modes(producer.inputs().size());
    this.pipeline =
        light && tiling.hasShortRows()
            ? Pipeline.ofShortRows(producer.function(), modes)
            : Pipeline.of(producer.function(), modes, producer.changingTables());
  }

  /** The loop that follows the memory of its first output. */
  static MapLoop of(Producer producer, List<Access> outputs) {
    if (outputs.isEmpty() || producer.space().rank() < 2) {
      return new MapLoop(producer, outputs, Tiler.Order.FREE);
    }
    int[] order = outputs.getFirst().layout().axesByStride();
    UnaryOperator<Layout> permute = layout -> layout.permute(order);
    return new MapLoop(producer.relaid(permute), Access.relaid(outputs, permute), Tiler.Order.FREE);
  }

  /** The loop for a function with no results, whose blocks and lanes are in C order. */
  static MapLoop inOrder(Producer producer) {
    return new MapLoop(producer, List.of(), Tiler.Order.SEQUENTIAL);
  }

  /** Runs the blocks from {@code from} to {@code to} in order, on this thread. */
  void runHere(long from, long to, @Nullable Binding[] slots, CpuContext context) {
    LongConsumer worker = newWorker(new Walker(tiling, slots), slots, context);
    for (long block = from; block < to; block++) {
      context.checkInterrupt();
      worker.accept(block);
    }
  }

  @Override
  public LongConsumer newWorker(Walker walker, @Nullable Binding[] slots, CpuContext context) {
    Frame frame = Producers.newFrame(pipeline, producer, walker, slots, context.tier());
    int inputs = producer.inputs().size();
    walker.write(inputs, outputCount, frame, inputs);
    return block -> {
      walker.enter(block, 0);
      do {
        walker.run(frame, Integer.MAX_VALUE);
      } while (walker.nextKeptRow());
      walker.leave();
    };
  }

  @Override
  public Tiling tiling() {
    return tiling;
  }

  @Override
  public long blockWork() {
    return tiling.blockSize() * Grain.work(producer);
  }

  @Override
  public List<Pipeline> pipelines() {
    return List.of(pipeline);
  }
}
