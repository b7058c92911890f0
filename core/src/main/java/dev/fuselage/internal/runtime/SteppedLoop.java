package dev.fuselage.internal.runtime;

import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.memory.Allocator;
import java.util.ArrayList;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.DeviceMemory;
import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.memory.Layout;
import java.util.List;
import dev.fuselage.internal.graph.Node;
import org.jspecify.annotations.Nullable;
import dev.fuselage.internal.plan.PlacedLoop;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.graph.View;

/**
 * Runs a loop on any back end, as the kernels of its step again and again. They are planned and
 * prepared once, and their memory is allocated once for all the steps. The state takes turns
 * between two buffers, and items and outputs are reached where they lie, by moving their slots.
 */
public final class SteppedLoop implements Backend.Executable {
  private final PlacedLoop loop;
  private final Backend backend;
  private final StepPlan plan;
  private final List<Copy> loads = new ArrayList<>();
  private final List<Copy> stores = new ArrayList<>();

  /** Copies one field between an array of the state and a slot from outside the loop. */
  private record Copy(int state, int slot, Backend.Executable kernel) {}

  public SteppedLoop(PlacedLoop loop, Backend backend) {
    this.loop = loop;
    this.backend = backend;
    this.plan = new StepPlan(loop, backend);
    for (int state = 0; state < loop.state().size(); state++) {
      for (View field : loop.state().get(state).fields()) {
        Access initial = loop.initial().get(loads.size());
        loads.add(new Copy(state, initial.slot(), copying(initial.layout(), field.layout(), field)));
        if (state >= loop.iteration().firstKept()) {
          Access last = loop.last().get(stores.size());
          stores.add(new Copy(state, last.slot(), copying(field.layout(), last.layout(), field)));
        }
      }
    }
  }

  /** The kernels of one step. */
  public Execution step() {
    return plan.execution();
  }

  @Override
  public void run(@Nullable Binding[] slots) {
    List<Buffer> allocated = new ArrayList<>();
    try {
      Run run = new Run(allocated);
      if (loop.iteration().isCounted() && loop.iteration().mayFail()) {
        backend.checkAtEnd(() -> run.run(slots));
      } else {
        run.run(slots);
      }
    } finally {
      allocated.forEach(Allocator::release);
    }
  }

  @Override
  public String summary() {
    int count = step().executables().size();
    return count + (count == 1 ? " kernel" : " kernels") + " for each step";
  }

  @Override
  public String source() {
    return String.join(
        "\n", step().executables().stream().map(Backend.Executable::source).toList());
  }

  private Backend.Executable copying(Layout from, Layout to, View field) {
    Producer source = Producer.copying(from.shape(), List.of(new Access(0, field.type(), from)));
    return backend.prepare(new Kernel.Loop(source, List.of(new Access(1, field.type(), to)), null));
  }

  /** The memory for one caller. A loop inside this one keeps its own from step to step. */
  private final class Run {
    private final List<Buffer> allocated;
    private final @Nullable Binding[] bindings = new Binding[step().schedule().slots().size()];
    private final Binding[] present = new Binding[plan.carried().size()];
    private final Binding[] coming = new Binding[present.length];
    private final Backend.Executable[] kernels =
        step().executables().toArray(new Backend.Executable[0]);
    private final @Nullable Run[] inner = new Run[kernels.length];
    private final @Nullable Binding[] pair = new Binding[2];
    private final Buffer scalar = Buffer.ofArray(new long[1]);

    Run(List<Buffer> allocated) {
      this.allocated = allocated;
      for (int i = 0; i < present.length; i++) {
        StepPlan.Carried carried = plan.carried().get(i);
        present[i] = allocate(carried.node());
        coming[i] = carried.isInPlace() ? present[i] : allocate(carried.node());
      }
      plan.temporaries().forEach(shared -> bind(shared.slots(), allocate(shared.node())));
      for (int i = 0; i < kernels.length; i++) {
        inner[i] = kernels[i] instanceof SteppedLoop nested ? nested.new Run(allocated) : null;
      }
    }

    void run(@Nullable Binding[] outside) {
      for (Copy load : loads) {
        copy(load, outside[load.slot()], present[load.state()]);
      }
      for (long step = 0; goesOn(step); step++) {
        bindFor(step, outside);
        runKernels();
        for (int i = 0; i < present.length; i++) {
          Binding old = present[i];
          present[i] = coming[i];
          coming[i] = old;
        }
      }
      for (Copy store : stores) {
        copy(store, present[store.state()], outside[store.slot()]);
      }
    }

    private boolean goesOn(long step) {
      if (Thread.currentThread().isInterrupted()) {
        throw new EvaluationInterruptedException();
      }
      if (loop.iteration().isCounted()) {
        return step < loop.iteration().count();
      }
      Buffer flag = present[0].buffer();
      if (flag.deviceMemory() instanceof DeviceMemory memory) {
        backend.finish(); // which throws if a step failed, and so left the flag as it was
        memory.download(0, scalar, 0, 1);
        flag = scalar;
      }
      return flag.get(ScalarType.BOOL, 0) != 0;
    }

    private void bindFor(long step, @Nullable Binding[] outside) {
      for (int i = 0; i < present.length; i++) {
        bind(plan.carried().get(i).before(), present[i]);
        bind(plan.carried().get(i).after(), coming[i]);
      }
      for (int i = 0; i < plan.borrowed().size(); i++) {
        StepPlan.Borrowed borrowed = plan.borrowed().get(i);
        if ((step == 0 || borrowed.perStep() != 0)
            && outside[borrowed.outerSlot()] instanceof Binding memory) {
          long origin = memory.origin() + borrowed.start() + step * borrowed.perStep();
          bind(borrowed.slots(), new Binding(memory.buffer(), origin));
        }
      }
      if (plan.counter() >= 0) {
        setCounter(step, present[plan.counter()].buffer());
      }
    }

    /** A device is told the first number only, and counts the others by itself. */
    private void setCounter(long step, Buffer counter) {
      if (backend.memory() == null) {
        counter.set(ScalarType.I64, 0, step);
      } else if (step == 0) {
        pair[0] = present[plan.counter()];
        plan.zeroing().run(pair);
      }
    }

    private void runKernels() {
      for (int i = 0; i < kernels.length; i++) {
        if (inner[i] instanceof Run nested) {
          nested.run(bindings);
        } else {
          kernels[i].run(bindings);
        }
      }
    }

    private void copy(Copy copy, @Nullable Binding from, @Nullable Binding to) {
      pair[0] = from;
      pair[1] = to;
      copy.kernel().run(pair);
    }

    private void bind(int[] slots, Binding memory) {
      for (int slot : slots) {
        bindings[slot] = memory;
      }
    }

    private Binding allocate(Node node) {
      allocated.add(backend.allocate(node.element(), node.size()));
      return new Binding(allocated.getLast(), 0);
    }
  }
}
