package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.direct.DirectLoops;
import dev.fuselage.internal.cpu.direct.ShortLoop;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Pool;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.runtime.GeneratedSources;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A planned kernel that runs as the short loop which the same work gets without a plan, so that the
 * two have the same bits. The loop is kept from one run to the next.
 */
final class ShortKernel implements CpuKernel {
  private static final long MIDDLING = Threshold.MIDDLING.value();

  /** The inputs, and then the outputs. */
  private final List<Input> operands;

  private final int inputCount;
  private final List<Access> tables;
  private final Function<LoopOperands, ShortLoop> maker;
  private final Pool<Ready> idle = new Pool<>();

  /** A map, which tiles do better than copies where its memory is not Java arrays. */
  private final Kernel.@Nullable Loop map;

  private volatile @Nullable CpuKernel tiled;

  /** One thread's loop, and the arrays of its scalars and positions. */
  private record Ready(ShortLoop loop, LoopOperands operands, LoopOperands generated) {}

  private ShortKernel(
      List<Input> operands,
      int inputCount,
      List<Access> tables,
      Function<LoopOperands, ShortLoop> maker,
      Kernel.@Nullable Loop map) {
    this.operands = operands;
    this.inputCount = inputCount;
    this.tables = tables;
    this.maker = maker;
    this.map = map;
  }

  /** Whether {@link #of(Kernel.Loop, DirectLoops)} can have this loop. */
  static boolean takes(Kernel.Loop loop, DirectLoops loops) {
    Producer producer = loop.producer();
    for (Input input : producer.inputs()) {
      if (input instanceof Input.Position(Layout layout)
          && (layout.lowest() < 0 || layout.highest() >= MIDDLING)) {
        return false;
      }
    }
    return !producer.function().writes()
        && !producer.function().loops()
        && loops.suits(producer.function(), producer.space().size());
  }

  static ShortKernel of(Kernel.Loop loop, DirectLoops loops) {
    Producer producer = loop.producer();
    Kernel.Reduction reduction = loop.reduction();
    return new ShortKernel(
        Producers.operands(producer, loop.writes()),
        producer.inputs().size(),
        producer.tables(),
        all ->
            reduction == null
                ? loops.map(producer.function(), producer.shape(), all)
                : loops.reduce(
                    producer.function(), producer.shape(), reduction.axes(), reduction.fold(), all),
        reduction == null ? loop : null);
  }

  static ShortKernel ofProduct(Kernel.Call call, DirectLoops loops) {
    List<Input> operands = new ArrayList<>(call.reads());
    operands.add(call.output());
    return new ShortKernel(
        operands, 2, List.of(), all -> loops.multiply(call.output().type(), all), null);
  }

  @Override
  public void run(@Nullable Binding[] slots, CpuContext context) {
    Ready ready = borrow();
    boolean isBound = bind(ready, slots);
    if (isBound) {
      ready.loop.run();
    }
    ready.operands.forgetMemory();
    idle.giveBack(ready);
    if (!isBound && map != null) {
      tiled(map).run(slots, context);
    } else if (!isBound) {
      runOnCopies(ready.generated, slots);
    }
  }

  @Override
  public List<Pipeline> pipelines() {
    Ready ready = borrow();
    List<Pipeline> pipelines = new ArrayList<>();
    ready.loop.addPipelines(pipelines);
    idle.giveBack(ready);
    if (tiled instanceof CpuKernel other) {
      pipelines.addAll(other.pipelines());
    }
    return pipelines;
  }

  @Override
  public String strategy() {
    return "a short loop";
  }

  private Ready borrow() {
    if (idle.take() instanceof Ready ready) {
      return ready;
    }
    LoopOperands generated = new LoopOperands(inputCount);
    LoopOperands all = new LoopOperands(operands.size());
    for (int i = 0; i < all.count(); i++) {
      Input operand = operands.get(i);
      if (operand instanceof Input.Scalar scalar) {
        generated.setScalar(i, scalar.type(), scalar.bits());
      } else if (operand instanceof Input.Position(Layout layout)) {
        long[] counting = GeneratedSources.counting((int) layout.highest() + 1);
        generated.set(i, counting, (int) layout.offset(), layout.scaled(Long.BYTES));
      }
      all.setLayout(i, operand instanceof Access access ? access.layout() : generated.layout(i));
    }
    return new Ready(maker.apply(all), all, generated);
  }

  private boolean bind(Ready ready, @Nullable Binding[] slots) {
    for (int i = 0; i < operands.size(); i++) {
      if (!(operands.get(i) instanceof Access access)) {
        ready.operands.set(i, ready.generated, i);
      } else if (!trySet(ready.operands, i, access, slots)) {
        return false;
      }
    }
    if (!tables.isEmpty()) {
      ready.operands.setTables(Producers.regions(tables, slots));
    }
    return true;
  }

  private void runOnCopies(LoopOperands generated, @Nullable Binding[] slots) {
    LoopOperands all = new LoopOperands(operands.size());
    List<Runnable> copiesBack = new ArrayList<>();
    for (int i = 0; i < all.count(); i++) {
      if (!(operands.get(i) instanceof Access access)) {
        all.set(i, generated, i);
      } else if (!trySet(all, i, access, slots)) {
        Region region = Objects.requireNonNull(slots[access.slot()]).region(access);
        if (i < inputCount) {
          all.setCopy(i, region);
        } else {
          copiesBack.add(standIn(all, i, region));
        }
      }
    }
    all.setTables(Producers.regions(tables, slots));
    maker.apply(all).run();
    copiesBack.forEach(Runnable::run);
  }

  /** Makes an output a new array, and gives what copies that to its real place. */
  private static Runnable standIn(LoopOperands all, int output, Region place) {
    Layout dense = Layout.dense(place.layout().shape(), place.type().byteSize());
    Object array = JavaArrays.allocate(place.type(), (int) dense.size());
    all.set(output, array, 0, dense);
    return () -> Copies.copy(new Region(Buffer.ofArray(array), place.type(), dense), place);
  }

  private static boolean trySet(
      LoopOperands all, int operand, Access access, @Nullable Binding[] slots) {
    Binding slot = Objects.requireNonNull(slots[access.slot()]);
    return all.trySet(operand, slot.buffer(), access.type(), access.layout(), slot.origin());
  }

  private CpuKernel tiled(Kernel.Loop loop) {
    CpuKernel kernel = tiled;
    if (kernel == null) {
      kernel = MapLoop.of(loop.producer(), loop.outputs());
      tiled = kernel;
    }
    return kernel;
  }
}
