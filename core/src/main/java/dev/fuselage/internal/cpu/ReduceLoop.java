package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.cpu.tile.Tiler;
import dev.fuselage.internal.cpu.tile.Tiling;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Nest;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Stores a producer's first results and reduces the rest, each total on one thread. */
final class ReduceLoop implements TiledLoop {
  private final Producer producer;
  private final int outputCount;
  private final Combiner combiner;
  private final Tiling tiling;
  private final boolean hasShortTotals;
  private final int totalLanes;
  private final Pipeline step;
  private final Accumulator.Code merger;
  private final Finisher finisher;

  ReduceLoop(Producer producer, List<Access> outputs, Kernel.Reduction reduction) {
    this.producer = producer;
    this.outputCount = outputs.size();
    this.combiner = reduction.fold().combiner();
    Nest nest = nestOf(producer, outputs, reduction);
    List<ScalarType> types = combiner.types();
    // A longer row would add too many floats in sequence to each lane of a ring.
    long longest = (long) Mode.RING.ringLength(types) * Accumulator.runLength(types);
    ScalarFunction function = stepFunction();
    boolean light = Grain.isLight(function);
    this.tiling =
        Tiler.choose(
            nest,
            Tiler.Order.FREE,
            (int) Math.min(Grain.lanes(producer), longest),
            new Tiler.Work(function.cost(), light));
    this.hasShortTotals = tiling.hasShortTotals(reduction.outputs().size());
    Mode state =
        hasShortTotals
            ? Mode.SHORT_RING
            : tiling.keptLanes() == 1 && tiling.lanes() > Mode.RING.ringLength(types)
                ? Mode.RING
                : Mode.ACCUMULATED;
    this.totalLanes = state == Mode.ACCUMULATED ? tiling.lanes() : state.ringLength(types);
    List<Mode> modes = Producers.modes(tiling, producer, types.size(), state);
    this.step =
        light && (hasShortTotals || (tiling.hasShortRows() && tiling.foldsRows()))
            ? Pipeline.ofShortRows(function, modes)
            : Pipeline.of(function, modes);
    this.merger = Accumulator.Code.of(combiner);
    this.finisher = Finisher.of(reduction.fold());
  }

  /** One thread's state. */
  final class Worker {
    private final Walker walker;
    private final CpuContext context;
    private final Accumulator accumulator;
    private final Frame frame;
    private final Frame finish;
    private final boolean foldsRows = tiling.foldsRows();

    Worker(Walker walker, @Nullable Binding[] slots, CpuContext context) {
      this.walker = walker;
      this.context = context;
      this.accumulator =
          new Accumulator(
              combiner,
              merger,
              totalLanes,
              Math.ceilDiv(tiling.lanes(), totalLanes),
              context.tier());
      this.frame = newFrame(walker, slots, context.tier());
      frame.bindAll(producer.inputs().size(), accumulator.totals());
      this.finish = newFinish(accumulator.totals(), tiling.keptLanes(), walker, context.tier());
    }

    /**
     * Stores the totals of a kept block, over the folded blocks from {@code from} to {@code to}.
     */
    void reduce(long keptBlock, long from, long to) {
      for (long block = from; block < to; block++) {
        context.checkInterrupt();
        walker.enter(keptBlock, block);
        do {
          if (block == from) {
            accumulator.reset();
          }
          do {
            int allowed = accumulator.stepsAllowed();
            accumulator.took(walker.run(frame, foldsRows ? allowed : 1));
          } while (walker.nextFoldedRow());
          if (block == to - 1) {
            accumulator.collapse(tiling.keptLanes());
            finish.run(walker.keptLanes());
          }
        } while (walker.nextKeptRow());
        walker.leave();
      }
      walker.storeTotals();
    }
  }

  @Override
  public LongConsumer newWorker(Walker walker, @Nullable Binding[] slots, CpuContext context) {
    if (hasShortTotals) {
      return newRowWorker(walker, slots, context.tier());
    }
    Worker worker = new Worker(walker, slots, context);
    long foldedBlocks = tiling.foldedBlocks();
    return block -> worker.reduce(block, 0, foldedBlocks);
  }

  @Override
  public Tiling tiling() {
    return tiling;
  }

  @Override
  public long blockWork() {
    return (long) ((double) tiling.blockSize() * tiling.foldedBlocks() * Grain.work(producer));
  }

  @Override
  public List<Pipeline> pipelines() {
    return List.of(step, merger.laneByLane(), finisher.pipeline());
  }

  private LongConsumer newRowWorker(Walker walker, @Nullable Binding[] slots, Tier tier) {
    int mostRows = Math.min(tiling.rows(), RowTotals.MOST_ROWS);
    RowTotals totals = new RowTotals(combiner, merger, totalLanes, mostRows, tier);
    Frame frame = newFrame(walker, slots, tier);
    Frame finish = newFinish(totals.totals(), mostRows, walker, tier);
    return block -> {
      walker.enter(block, 0);
      do {
        int rows = Math.min(walker.rowsLeft(), mostRows);
        totals.reduce(walker, frame, producer.inputs().size(), rows);
        walker.runAcrossLastRows(finish, rows);
      } while (walker.nextKeptRow());
      walker.leave();
      walker.storeTotals();
    };
  }

  private Frame newFrame(Walker walker, @Nullable Binding[] slots, Tier tier) {
    Frame frame = Producers.newFrame(step, producer, walker, slots, tier);
    int inputs = producer.inputs().size();
    walker.write(inputs, outputCount, frame, inputs + combiner.types().size());
    return frame;
  }

  private Frame newFinish(Object[] tuples, int lanes, Walker walker, Tier tier) {
    return finisher.newFrame(tuples, lanes, walker, producer.inputs().size() + outputCount, tier);
  }

  /** The loop, with its axes in the order of the first memory that it reads or writes all of. */
  private static Nest nestOf(Producer producer, List<Access> outputs, Kernel.Reduction reduction) {
    List<Input> operands = Producers.operands(producer, Lists.concat(outputs, reduction.outputs()));
    for (Input operand : Lists.concat(outputs, producer.inputs())) {
      if (operand instanceof Access access
          && access.layout().withoutRepeats().size() == producer.space().size()) {
        int[] order = access.layout().axesByStride();
        long axes = 0;
        for (int axis = 0; axis < order.length; axis++) {
          axes |= Shapes.has(reduction.axes(), order[axis]) ? 1L << axis : 0;
        }
        operands.replaceAll(each -> each.relaid(layout -> layout.permute(order)));
        return Nest.of(producer.space().permute(order).shape(), axes, operands);
      }
    }
    return Nest.of(producer.shape(), reduction.axes(), operands);
  }

  private ScalarFunction stepFunction() {
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> results = Producers.begin(builder, producer);
    List<Value> totals = builder.parameters(combiner.types());
    List<Value> next =
        builder.inline(
            combiner.function(),
            Lists.concat(totals, results.subList(outputCount, results.size())));
    return builder.build(Lists.concat(results.subList(0, outputCount), next));
  }
}
