package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.cpu.tile.Tiler;
import dev.fuselage.internal.cpu.tile.Tiling;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Nest;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.Collections;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Scans a few long lines on all cores, in one pass over memory. A thread scans a block on its own
 * into cache, waits its turn to learn what came before the block, and then combines that with every
 * element as it stores them.
 */
final class ChainedScan implements CpuKernel {
  private static final int BLOCK = Threshold.SCAN_BLOCK.intValue();

  /** With this many lines, each thread can have its own. */
  private static final int MANY_LINES = 16;

  private final Kernel.Scan scan;
  private final List<ScalarType> types;
  private final Tiling tiling;
  private final Pipeline local;
  private final Pipeline extend;
  private final Pipeline store;

  private ChainedScan(Kernel.Scan scan, Nest nest) {
    Fold unfinished = Fold.of(scan.fold().combiner());
    this.scan = scan;
    this.types = scan.fold().combiner().types();
    this.tiling = Tiler.along(nest, Long.numberOfTrailingZeros(nest.foldedAxes()), BLOCK);
    this.local = ScanStep.of(scan.producer(), unfinished, scan.lastOnly(), tiling, true);
    this.extend = afterPrefix(unfinished);
    this.store = afterPrefix(scan.fold());
  }

  /** The scan, chained if its lines are few and long. */
  static CpuKernel of(Kernel.Scan scan) {
    Nest nest =
        Nest.of(
            scan.producer().shape(),
            1L << scan.axis(),
            Producers.operands(scan.producer(), scan.writes()));
    long length = nest.foldedSize();
    return scan.fold().combiner().associative()
            && length >= 8L * BLOCK
            && nest.space().size() / length < MANY_LINES
        ? new ChainedScan(scan, nest)
        : new ScanLoop(scan, nest);
  }

  @Override
  public void run(@Nullable Binding[] slots, CpuContext context) {
    Object[] carry = Tuples.allocate(types, 1);
    Turns.run(
        context,
        tiling.keptBlocks() * tiling.foldedBlocks(),
        turns -> new Worker(slots, context.tier(), turns, carry));
  }

  @Override
  public List<Pipeline> pipelines() {
    return List.of(local, store);
  }

  @Override
  public String strategy() {
    return "chained " + tiling;
  }

  /** Takes the counts, whether there is a prefix, the prefix, and a row of tuples. */
  private Pipeline afterPrefix(Fold fold) {
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> counts = Finisher.counts(fold, builder);
    Value hasPrefix = builder.parameter(ScalarType.BOOL);
    List<Value> combined =
        ScanStep.combine(
            fold.combiner(), hasPrefix, builder.parameters(types), builder.parameters(types));
    return Pipeline.of(
        builder.build(builder.inline(fold.finish(), Lists.concat(combined, counts))),
        Lists.concat(
            Collections.nCopies(counts.size() + 1 + types.size(), Mode.UNIFORM),
            Collections.nCopies(types.size(), Mode.STREAM)));
  }

  private final class Worker implements LongConsumer {
    private final Turns turns;
    private final Walker walker;
    private final boolean[] started = new boolean[1];
    private final boolean[] hasPrefix = new boolean[1];
    private final Object[] prefix = Tuples.allocate(types, 1);
    private final Object[] carry;
    private final Frame scanning;
    private final Frame extending;
    private final Frame storing;

    Worker(@Nullable Binding[] slots, Tier tier, Turns turns, Object[] carry) {
      Producer producer = scan.producer();
      this.turns = turns;
      this.carry = carry;
      this.walker = new Walker(tiling, slots);
      this.scanning = Producers.newFrame(local, producer, walker, slots, tier);
      this.extending = extend.newFrame(1, tier);
      this.storing = store.newFrame(BLOCK, tier);
      extending.bindTables(Producers.regions(producer.tables(), slots));
      storing.bindTables(Producers.regions(producer.tables(), slots));
      Object[] last = Tuples.allocate(types, 1);
      Object[] block = scan.lastOnly() ? last : Tuples.allocate(types, BLOCK);
      int firstOutput =
          ScanStep.bind(scanning, producer, Fold.of(scan.fold().combiner()), started, last);
      extending.bindAll(bindPrefix(extending, 0, last), carry);
      Finisher.bindCounts(scan.fold(), storing, 0);
      int firstResult = bindPrefix(storing, scan.fold().counts().size(), block);
      if (scan.lastOnly()) {
        walker.writeTotals(producer.inputs().size(), scan.writes().size(), storing, firstResult);
      } else {
        scanning.bindAll(firstOutput, block);
        walker.write(producer.inputs().size(), scan.writes().size(), storing, firstResult);
      }
    }

    @Override
    public void accept(long task) {
      long blocks = tiling.foldedBlocks();
      walker.enter(task / blocks, task % blocks);
      started[0] = false;
      hasPrefix[0] = task % blocks > 0;
      scanning.run(walker.lanes());
      turns.await(task);
      Tuples.copy(carry, prefix, 1);
      extending.run(1);
      turns.pass();
      if (!scan.lastOnly()) {
        storing.run(walker.lanes());
        walker.leave();
      } else if (task % blocks == blocks - 1) {
        storing.run(1);
        walker.storeTotals();
      }
    }

    private int bindPrefix(Frame frame, int flag, Object[] tuples) {
      frame.bind(flag, hasPrefix, 0);
      frame.bindAll(flag + 1, prefix);
      frame.bindAll(flag + 1 + prefix.length, tuples);
      return flag + 1 + 2 * prefix.length;
    }
  }
}
