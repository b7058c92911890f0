package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes or combines values at computed places, as if in C order. Many values for a small target
 * are cut into chunks, each combined into a private copy; their number depends on sizes alone.
 */
final class ScatterLoop implements CpuKernel {
  private static final int MOST_CHUNKS = 64;

  /** Values for each element of a private copy, below which filling and merging it do not pay. */
  private static final int VALUES_PER_ELEMENT = 16;

  private final List<Access> targets;
  private final List<Long> identity;
  private final int firstSlot;
  private final long chunks;
  private final MapLoop loop;
  private final @Nullable MapLoop merge;

  ScatterLoop(Kernel.Scatter scatter) {
    Producer producer = scatter.producer();
    Combiner combiner = scatter.combiner();
    long values = producer.space().size();
    this.targets = scatter.writes();
    this.identity = combiner == null ? List.of() : combiner.identity();
    this.firstSlot = scatter.firstFreeSlot();
    long targetSize = Math.max(targets.getFirst().layout().size(), 1);
    long affordable =
        Math.min(
            values / VALUES_PER_ELEMENT / targetSize,
            values / (Grain.TASK_WORK / Grain.work(producer) + 1));
    this.chunks =
        identity.isEmpty() || targets.getFirst().end() > JavaArrays.MAX_LENGTH
            ? 1
            : Math.clamp(affordable, 1, MOST_CHUNKS);
    List<Access> written = chunks > 1 ? copies() : targets;
    this.loop = MapLoop.inOrder(scatter.storingInto(written));
    this.merge =
        chunks > 1 && combiner != null
            ? MapLoop.of(
                new Producer(
                    Layout.dense(new long[] {targetSize}, 1),
                    merging(combiner),
                    Lists.concat(targets, written),
                    List.of()),
                targets)
            : null;
  }

  @Override
  public void run(@Nullable Binding[] slots, CpuContext context) {
    long blocks = loop.tiling().keptBlocks();
    if (merge == null) {
      runBlocks(loop, 0, blocks, slots, context);
      return;
    }
    Turns.run(
        context,
        chunks,
        2,
        turns ->
            chunk -> {
              try (Scratch scratch = new Scratch(slots, firstSlot, targets.size())) {
                for (int i = 0; i < targets.size(); i++) {
                  Access target = targets.get(i);
                  long count = Math.ceilDiv(target.end(), target.type().byteSize());
                  Buffer copy = scratch.allocate(firstSlot + i, target.type(), count);
                  Buffer one = Allocator.allocate(target.type(), 1);
                  one.set(target.type(), 0, identity.get(i));
                  Copies.run(
                      target.type(),
                      one,
                      0,
                      0,
                      copy,
                      target.layout().offset(),
                      target.layout().stride(0),
                      target.layout().size());
                }
                runBlocks(
                    loop,
                    chunk * blocks / chunks,
                    (chunk + 1) * blocks / chunks,
                    scratch.slots(),
                    context);
                turns.await(chunk);
                runBlocks(merge, 0, merge.tiling().keptBlocks(), scratch.slots(), context);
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
    return (chunks > 1 ? chunks + " private copies in " : "one thread in ") + loop.strategy();
  }

  private static void runBlocks(
      MapLoop map, long from, long to, @Nullable Binding[] slots, CpuContext context) {
    LongConsumer worker = map.newWorker(new Walker(map.tiling(), slots), slots, context);
    for (long block = from; block < to; block++) {
      context.checkInterrupt();
      worker.accept(block);
    }
  }

  private List<Access> copies() {
    List<Access> copies = new ArrayList<>();
    for (Access target : targets) {
      copies.add(new Access(firstSlot + copies.size(), target.type(), target.layout()));
    }
    return copies;
  }

  /** Leaves untouched elements bit for bit: they may be another view's, and of another type. */
  private static ScalarFunction merging(Combiner combiner) {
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
