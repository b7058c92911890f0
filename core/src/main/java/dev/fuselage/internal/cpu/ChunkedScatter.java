package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Combines many values into a small target on all cores. Each chunk of them goes into a private
 * copy, and the copies are merged in order. Their number depends on sizes alone.
 *
 * <p>A copy has one spare element, which takes the values that are skipped. So vector code finds
 * every index, and leaves scalar code a load and a store with no branch.
 */
final class ChunkedScatter implements CpuKernel {
  private static final int MOST_CHUNKS = 64;

  /** Values for each element of a private copy, below which filling and merging it do not pay. */
  private static final int VALUES_PER_ELEMENT = 16;

  private final Combiner combiner;
  private final long chunks;
  private final Layout target;
  private final List<Access> copies = new ArrayList<>();
  private final MapLoop loop;
  private final MapLoop merge;

  ChunkedScatter(Kernel.Scatter scatter, Combiner combiner, long chunks) {
    this.combiner = combiner;
    this.chunks = chunks;
    this.target = scatter.writes().getFirst().layout();
    for (ScalarType type : combiner.types()) {
      copies.add(
          new Access(
              scatter.firstFreeSlot() + copies.size(),
              type,
              Layout.dense(target.shape(), type.byteSize())));
    }
    this.loop = MapLoop.inOrder(combiningIntoCopies(scatter.producer()));
    this.merge =
        MapLoop.of(
            new Producer(
                Layout.dense(target.shape(), 1),
                merging(),
                Lists.concat(scatter.writes(), copies),
                List.of()),
            scatter.writes());
  }

  /** How many chunks would pay; fewer than 2 if the values must be taken in order. */
  static long chunksFor(Kernel.Scatter scatter) {
    Combiner combiner = scatter.combiner();
    long values = scatter.producer().space().size();
    long targetSize = scatter.writes().getFirst().layout().size();
    // A short loop combines in order, and this must give its bits.
    if (combiner == null
        || values < Threshold.MIDDLING.value()
        || !combiner.commutes()
        || targetSize == 0
        || targetSize >= JavaArrays.MAX_LENGTH) {
      return 1;
    }
    long tasks = values / (Grain.TASK_WORK / Grain.work(scatter.producer()) + 1);
    return Math.min(Math.min(values / VALUES_PER_ELEMENT / targetSize, tasks), MOST_CHUNKS);
  }

  @Override
  public void run(@Nullable Binding[] slots, CpuContext context) {
    long blocks = loop.tiling().keptBlocks();
    Turns.run(
        context,
        chunks,
        2,
        turns ->
            chunk -> {
              try (Scratch scratch = new Scratch(slots, copies.getFirst().slot(), copies.size())) {
                startCopies(scratch);
                loop.runHere(
                    chunk * blocks / chunks,
                    (chunk + 1) * blocks / chunks,
                    scratch.slots(),
                    context);
                turns.await(chunk);
                merge.runHere(0, merge.tiling().keptBlocks(), scratch.slots(), context);
                turns.pass();
              }
            });
  }

  @Override
  public List<Pipeline> pipelines() {
    return loop.pipelines();
  }

  @Override
  public String strategy() {
    return chunks + " private copies in " + loop.strategy();
  }

  private void startCopies(Scratch scratch) {
    long count = target.size() + 1;
    for (int i = 0; i < copies.size(); i++) {
      ScalarType type = copies.get(i).type();
      Buffer identity = Allocator.allocate(type, 1);
      identity.set(type, 0, combiner.identity().get(i));
      Copies.run(
          type,
          identity,
          0,
          0,
          scratch.allocate(copies.get(i).slot(), type, count),
          0,
          type.byteSize(),
          count);
    }
  }

  private Producer combiningIntoCopies(Producer producer) {
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> results = Producers.begin(builder, producer);
    Value spare = builder.parameter(ScalarType.I64);
    Value wanted = results.getFirst().ge(0);
    Value element =
        results.getFirst().to(ScalarType.U64).div(Math.max(target.stride(0), 1)).to(ScalarType.I64);
    Value index = wanted.select(element, spare).to(ScalarType.I32);
    Value always = builder.constant(true);
    int firstTable = producer.tables().size();
    List<Value> operands = new ArrayList<>();
    for (Access copy : copies) {
      operands.add(builder.load(always, firstTable + operands.size(), copy.type(), index));
    }
    operands.addAll(results.subList(1, results.size()));
    List<Value> combined = builder.inline(combiner.function(), operands, wanted, table -> table);
    for (int i = 0; i < combined.size(); i++) {
      builder.store(always, firstTable + i, index, combined.get(i));
    }
    return new Producer(
        producer.space(),
        builder.build(List.of()),
        Lists.concat(producer.inputs(), List.of(new Input.Scalar(ScalarType.I64, target.size()))),
        Lists.concat(producer.tables(), copies));
  }

  /** Leaves untouched elements bit for bit: they may be another view's, and of another type. */
  private ScalarFunction merging() {
    int fields = combiner.types().size();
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
}
