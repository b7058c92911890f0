package dev.fuselage.internal.cpu;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.run.Description;
import dev.fuselage.internal.cpu.run.Loop;
import dev.fuselage.internal.cpu.run.Scheduler;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Pool;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Nest;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Binds a kernel's slots to a {@link Loop}. A schedule depends on which operands are Java arrays,
 * so it is made at the first run, and kept for as long as those stay the same.
 */
final class BoundKernel implements CpuKernel {
  private final List<Input> inputs;
  private final List<Access> tables;
  private final Function<LoopOperands, Loop> schedule;
  private final Pool<Ready> idle = new Pool<>();

  /** One caller's loop. */
  private final class Ready {
    final LoopOperands operands = new LoopOperands(inputs.size());
    final boolean[] areArrays = new boolean[inputs.size()];
    final Object[] scalars = new Object[inputs.size()];
    @Nullable Loop loop;
  }

  /** The operands are the inputs and then the outputs. */
  BoundKernel(
      List<? extends Input> inputs,
      List<Access> outputs,
      List<Access> tables,
      Function<LoopOperands, Loop> schedule) {
    this.inputs = Lists.concat(inputs, outputs);
    this.tables = tables;
    this.schedule = schedule;
  }

  /** A map or a reduction. */
  static BoundKernel of(Kernel.Loop loop, Scheduler scheduler) {
    Producer producer = loop.producer();
    ScalarFunction function = producer.function();
    if (loop.reduction() instanceof Kernel.Reduction reduction) {
      return of(
          producer,
          loop.writes(),
          all ->
              scheduler.reduce(
                  function, producer.shape(), reduction.axes(), reduction.fold(), all));
    }
    LoopBody body =
        function.writes()
            ? new LoopBody(function, 0, producer.changingTables())
            : LoopBody.of(function);
    return of(producer, loop.writes(), all -> scheduler.map(body, producer.shape(), all));
  }

  static BoundKernel of(
      Producer producer, List<Access> outputs, Function<LoopOperands, Loop> schedule) {
    return new BoundKernel(producer.inputs(), outputs, producer.tables(), schedule);
  }

  /** The memory of an access, whose slot is bound. */
  static Region regionOf(Access access, @Nullable Binding[] slots) {
    return requireNonNull(slots[access.slot()]).region(access);
  }

  @Override
  public void run(@Nullable Binding[] slots) {
    run(slots, 0);
  }

  /** Runs it with every operand moved so many steps along the first axis. */
  void run(@Nullable Binding[] slots, long firstRow) {
    Ready ready = idle.take() instanceof Ready kept ? kept : new Ready();
    for (int i = 0; i < inputs.size(); i++) {
      bind(ready, i, slots, firstRow);
      if (ready.areArrays[i] != ready.operands.isArray(i)) {
        ready.areArrays[i] = !ready.areArrays[i];
        ready.loop = null;
      }
    }
    if (!tables.isEmpty()) {
      ready.operands.setTables(tables.stream().map(table -> regionOf(table, slots)).toList());
    }
    Loop loop = ready.loop != null ? ready.loop : schedule.apply(ready.operands);
    ready.loop = loop;
    loop.run(ready.operands);
    ready.operands.forgetMemory();
    idle.giveBack(ready);
  }

  @Override
  public void describe(Description description) {
    Ready ready = new Ready();
    for (int i = 0; i < inputs.size(); i++) {
      bind(ready, i, null, 0);
    }
    schedule.apply(ready.operands).describe(ready.operands, description);
  }

  /** With no slots, it takes all memory for Java arrays. An empty access has no memory. */
  private void bind(Ready ready, int operand, @Nullable Binding @Nullable [] slots, long row) {
    LoopOperands operands = ready.operands;
    Input input = inputs.get(operand);
    if (input instanceof Input.Scalar scalar) {
      if (ready.scalars[operand] == null) {
        ready.scalars[operand] = JavaArrays.holding(scalar.type(), scalar.bits());
      }
      operands.set(operand, ready.scalars[operand], 0, Layout.SCALAR);
      return;
    }
    Layout layout = Nest.layoutOf(input);
    long shift = row == 0 ? 0 : row * layout.stride(0);
    if (!(input instanceof Access access)) {
      operands.set(operand, LoopOperands.POSITIONS, layout.offset() + shift, layout);
    } else if (slots == null || layout.size() == 0) {
      operands.set(operand, JavaArrays.allocate(input.type(), 0), 0, layout);
    } else {
      Binding slot = requireNonNull(slots[access.slot()]);
      operands.setAnyMemory(operand, slot.buffer(), access.type(), layout, slot.origin() + shift);
    }
  }
}
