package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.schedule.Slabs;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a function that adds to a table, on all cores. Each chunk of the indices adds to a private
 * table in order, and those are added to the target in order. Their number depends on sizes alone.
 */
public final class ChunkedAdditions implements Loop {
  private static final int MOST_CHUNKS = 64;

  /** A chunk's least work, in additions. */
  private static final long SMALLEST_CHUNK = Threshold.MIDDLING.value() * 16;

  /** Work for each element of a private table, below which clearing and merging it do not pay. */
  private static final int WORK_PER_ELEMENT = 128;

  private final ScalarType type;
  private final int inputCount;
  private final int target;
  private final int targetSize;
  private final SlabLoop chunks;

  /** The operands are the producer's inputs, and then the target. */
  public ChunkedAdditions(Kernel.AddAt kernel, LoopOperands operands, CpuContext context) {
    Producer producer = kernel.producer();
    this.type = kernel.target().type();
    this.inputCount = producer.inputs().size();
    this.target = producer.tables().indexOf(kernel.target());
    this.targetSize = (int) kernel.target().layout().size();
    LoopBody adding = LoopBody.of(inOrder(producer.function()));
    LoopBody merging =
        LoopBody.of(
            ScalarFunction.of(List.of(type, type), (_, x) -> List.of(x.get(0).add(x.get(1)))));
    List<Axis> axes =
        Axis.merged(Scheduler.axesOf(producer.shape(), -1, operands, adding.types, inputCount));
    this.chunks =
        new SlabLoop(
            Slabs.cut(axes, Math.ceilDiv(producer.space().size(), chunksFor(kernel)), 0),
            Double.MAX_VALUE,
            context.threads(),
            (slab, own) -> new Chunk(adding, merging, slab, own, context.tier()));
  }

  /** How many chunks would pay. */
  public static long chunksFor(Kernel.AddAt kernel) {
    long size = kernel.producer().space().size();
    long targetSize = kernel.target().layout().size();
    double work = (double) size * kernel.producer().function().cost();
    return targetSize == 0 || targetSize >= JavaArrays.MAX_LENGTH / 2
        ? 1
        : Math.min(
            (long) (work / Math.max(SMALLEST_CHUNK, WORK_PER_ELEMENT * targetSize)),
            Math.min(size, MOST_CHUNKS));
  }

  /** The function with a load and a store for each atomic addition, for one thread. */
  public static ScalarFunction inOrder(ScalarFunction function) {
    return function.replacingEachInLoops(
        (builder, instruction, x) -> {
          if (!(instruction.operation() instanceof Operation.Atomic atomic)) {
            return builder.copy(instruction, x);
          }
          Value old = builder.load(x.get(0), atomic.table(), instruction.type(), x.get(1));
          builder.store(x.get(0), atomic.table(), x.get(1), old.add(x.get(2)));
          return old;
        });
  }

  @Override
  public void run(LoopOperands operands) {
    chunks.run(operands);
  }

  @Override
  public void describe(LoopOperands operands, Description description) {
    chunks.describe(operands, description);
    description.add("into private copies");
  }

  private final class Chunk implements Slab.Work {
    private final Loop adding;
    private final Loop merging;

    Chunk(LoopBody add, LoopBody merge, List<Axis> axes, LoopOperands operands, Tier tier) {
      long step = operands.step(inputCount, type, -1);
      this.adding = Sweep.map(add, axes, operands, true, tier);
      Axis all = new Axis(targetSize, new long[] {step, 1, step});
      Object placeholder = JavaArrays.allocate(type, 0);
      this.merging =
          Sweep.map(merge, List.of(all), mergeOperands(operands, placeholder), false, tier);
    }

    @Override
    public void run(LoopOperands operands, Slab slab) {
      Object copy = JavaArrays.allocate(type, targetSize);
      List<Region> tables = new ArrayList<>(operands.tables());
      tables.set(target, new Region(Buffer.ofArray(copy), type, Layout.SCALAR));
      LoopOperands own = operands.withRoom(inputCount, 0);
      own.setTables(tables);
      adding.run(own);
      slab.awaitTurn();
      merging.run(mergeOperands(operands, copy));
      slab.passTurn();
    }

    @Override
    public void describe(LoopOperands operands, Description description) {
      adding.describe(operands, description);
    }

    /** The target, the copy, and the target again. */
    private LoopOperands mergeOperands(LoopOperands operands, Object copy) {
      LoopOperands all = operands.withRoom(0, 3);
      all.setMemory(0, operands, inputCount, 1);
      all.set(1, copy, 0);
      all.setMemory(2, operands, inputCount, 1);
      return all;
    }
  }
}
