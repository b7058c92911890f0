package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.cpu.tile.Tiler;
import dev.fuselage.internal.cpu.tile.Tiling;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Pool;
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
  /** A larger block outweighs making a worker, and would keep large tiles alive. */
  private static final long LARGEST_KEPT_BLOCK = 1 << 13;

  private final Producer producer;
  private final int outputCount;
  private final Tiling tiling;
  private final Pipeline pipeline;
  private final long blockWork;
  private final Pool<Worker> idle = new Pool<>();

  private MapLoop(Producer producer, List<Access> outputs, Tiler.Order order) {
    this.producer = producer;
    this.outputCount = outputs.size();
    Nest nest = Nest.of(producer.shape(), 0, Producers.operands(producer, outputs));
    boolean light = Grain.isLight(producer.function());
    this.tiling =
        Tiler.choose(
            nest, order, Grain.lanes(producer), new Tiler.Work(producer.function().cost(), light));
    this.blockWork = tiling.blockSize() * Grain.work(producer);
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

  @Override
  public void run(@Nullable Binding[] slots, CpuContext context) {
    if (tiling.keptBlocks() <= Grain.blocksPerTask(blockWork)) {
      runHere(0, tiling.keptBlocks(), slots, context);
      context.checkInterrupt();
    } else {
      TiledLoop.super.run(slots, context);
    }
  }

  /** Runs the blocks from {@code from} to {@code to} in order, on this thread. */
  void runHere(long from, long to, @Nullable Binding[] slots, CpuContext context) {
    Worker worker = idle.take();
    if (worker == null || !worker.rebind(slots)) {
      worker = new Worker(new Walker(tiling, slots), slots, context.tier());
    }
    for (long block = from; block < to; block++) {
      context.checkInterrupt();
      worker.accept(block);
    }
    if (tiling.blockSize() <= LARGEST_KEPT_BLOCK) {
      worker.unbind();
      idle.giveBack(worker);
    }
  }

  @Override
  public LongConsumer newWorker(Walker walker, @Nullable Binding[] slots, CpuContext context) {
    return new Worker(walker, slots, context.tier());
  }

  @Override
  public Tiling tiling() {
    return tiling;
  }

  @Override
  public long blockWork() {
    return blockWork;
  }

  @Override
  public List<Pipeline> pipelines() {
    return List.of(pipeline);
  }

  /** One thread's state, which runs the block of a given number. */
  private final class Worker implements LongConsumer {
    private final Walker walker;
    private final Frame frame;

    Worker(Walker walker, @Nullable Binding[] slots, Tier tier) {
      this.walker = walker;
      this.frame = Producers.newFrame(pipeline, producer, walker, slots, tier);
      int inputs = producer.inputs().size();
      walker.write(inputs, outputCount, frame, inputs);
    }

    @Override
    public void accept(long block) {
      walker.enter(block, 0);
      do {
        walker.run(frame, Integer.MAX_VALUE);
      } while (walker.nextKeptRow());
      walker.leave();
    }

    boolean rebind(@Nullable Binding[] slots) {
      if (!producer.tables().isEmpty()) {
        frame.bindTables(Producers.regions(producer.tables(), slots));
      }
      return walker.rebind(slots);
    }

    void unbind() {
      walker.unbind();
      frame.unbindTables();
    }
  }
}
