package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.schedule.Slabs;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Combines many values into a small target on all cores. Each chunk of them goes into a private
 * copy, and the copies are merged in order. Their number depends on sizes alone.
 *
 * <p>A copy has one spare element, which takes the values that are skipped. So there is no branch
 * around a load and a store.
 */
public final class ChunkedScatter implements Loop {
  private static final int MOST_CHUNKS = 64;
  private static final int SHORTEST_CHUNK = Threshold.SCRATCH_SLAB.intValue() * 2;

  /** Values for each element of a private copy, below which filling and merging it do not pay. */
  private static final int VALUES_PER_ELEMENT = 16;

  private final Combiner combiner;
  private final List<ScalarType> types;
  private final int inputCount;
  private final int targetSize;
  private final long[] targetSteps;
  private final SlabLoop chunks;

  /** The operands are the producer's inputs, and then the targets. */
  public ChunkedScatter(
      Kernel.Scatter scatter, Combiner combiner, LoopOperands operands, CpuContext context) {
    Producer producer = scatter.producer();
    Layout target = scatter.writes().getFirst().layout();
    this.combiner = combiner;
    this.types = combiner.types();
    this.inputCount = producer.inputs().size();
    this.targetSize = (int) target.size();
    this.targetSteps = new long[types.size()];
    Arrays.setAll(targetSteps, field -> operands.step(inputCount + field, types.get(field), -1));
    LoopBody combining = LoopBody.of(combiningIntoCopies(producer, Math.max(target.stride(0), 1)));
    LoopBody merging = LoopBody.of(merging());
    List<Axis> axes =
        Axis.merged(Scheduler.axesOf(producer.shape(), -1, operands, combining.types, inputCount));
    long size = producer.space().size();
    this.chunks =
        new SlabLoop(
            Slabs.cut(axes, Math.ceilDiv(size, chunksFor(scatter)), 0),
            Double.MAX_VALUE,
            context.threads(),
            (slab, own) -> new Chunk(combining, merging, slab, own, context.tier()));
  }

  /** How many chunks would pay; fewer than 2 if the values must be taken in order. */
  public static long chunksFor(Kernel.Scatter scatter) {
    Combiner combiner = scatter.combiner();
    long values = scatter.producer().space().size();
    long targetSize = scatter.writes().getFirst().layout().size();
    // A short loop combines in order, and this must give its bits.
    if (combiner == null
        || values < Threshold.MIDDLING.value()
        || !combiner.commutes()
        || targetSize == 0
        || targetSize >= JavaArrays.MAX_LENGTH / 2) {
      return 1;
    }
    return Math.min(
        Math.min(values / VALUES_PER_ELEMENT / targetSize, Math.ceilDiv(values, SHORTEST_CHUNK)),
        MOST_CHUNKS);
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

  /** Takes the producer's inputs, and then the spare element's index. */
  private ScalarFunction combiningIntoCopies(Producer producer, long stride) {
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> results =
        builder.inline(producer.function(), builder.parameters(producer.function().parameters()));
    Value spare = builder.parameter(ScalarType.I64);
    Value wanted = results.getFirst().ge(0);
    Value element = results.getFirst().to(ScalarType.U64).div(stride).to(ScalarType.I64);
    Value index = wanted.select(element, spare).to(ScalarType.I32);
    Value always = builder.constant(true);
    int firstTable = producer.tables().size();
    List<Value> operands = new ArrayList<>();
    for (ScalarType type : types) {
      operands.add(builder.load(always, firstTable + operands.size(), type, index));
    }
    operands.addAll(results.subList(1, results.size()));
    List<Value> combined = builder.inline(combiner.function(), operands, wanted, table -> table);
    for (int i = 0; i < combined.size(); i++) {
      builder.store(always, firstTable + i, index, combined.get(i));
    }
    return builder.build(List.of());
  }

  /** Leaves untouched elements bit for bit: they may be another view's, and of another type. */
  private ScalarFunction merging() {
    int fields = types.size();
    return ScalarFunction.of(
        combiner.function().parameters(),
        (f, x) -> {
          Value touched = f.constant(false);
          for (int i = 0; i < fields; i++) {
            Value partial = x.get(fields + i);
            Value identity = f.fromBits(partial.type(), combiner.identity().get(i));
            touched =
                touched.or(
                    partial.type().isFloat()
                        ? partial.bits().ne(identity.bits())
                        : partial.ne(identity));
          }
          List<Value> merged = new ArrayList<>();
          for (Value combined : f.inline(combiner.function(), x)) {
            merged.add(touched.select(combined, x.get(merged.size())));
          }
          return merged;
        });
  }

  private final class Chunk implements Slab.Work {
    private final int fields = types.size();
    private final long[] spare = {targetSize};
    private final Loop combining;
    private final Loop merging;

    Chunk(LoopBody combine, LoopBody merge, List<Axis> axes, LoopOperands operands, Tier tier) {
      List<Axis> own = axes.stream().map(axis -> axis.withOperands(inputCount, 1, 0)).toList();
      this.combining = Sweep.map(combine, own, operands.withRoom(inputCount, 1), true, tier);
      long[] steps = new long[3 * fields];
      for (int field = 0; field < fields; field++) {
        steps[field] = targetSteps[field];
        steps[fields + field] = 1;
        steps[2 * fields + field] = targetSteps[field];
      }
      this.merging =
          Sweep.map(
              merge, List.of(new Axis(targetSize, steps)), mergeOperands(operands), false, tier);
    }

    @Override
    public void run(LoopOperands operands, Slab slab) {
      LoopOperands merged = mergeOperands(operands);
      List<Region> tables = new ArrayList<>(operands.tables());
      for (int field = 0; field < fields; field++) {
        Object copy = JavaArrays.allocate(types.get(field), targetSize + 1);
        JavaArrays.fill(copy, 0, targetSize + 1, combiner.identity().get(field));
        merged.set(fields + field, copy, 0);
        tables.add(new Region(Buffer.ofArray(copy), types.get(field), Layout.SCALAR));
      }
      LoopOperands own = operands.withRoom(inputCount, 1);
      own.set(inputCount, spare, 0);
      own.setTables(tables);
      combining.run(own);
      slab.awaitTurn();
      merging.run(merged);
      slab.passTurn();
    }

    @Override
    public void describe(LoopOperands operands, Description description) {
      combining.describe(operands, description);
    }

    /** The targets, the copies, and the targets again. */
    private LoopOperands mergeOperands(LoopOperands operands) {
      LoopOperands all = operands.withRoom(0, 3 * fields);
      all.setMemory(0, operands, inputCount, fields);
      all.setMemory(2 * fields, operands, inputCount, fields);
      return all;
    }
  }
}
