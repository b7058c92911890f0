package dev.fuselage.internal.runtime;

import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.DeviceMemory;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.PlacedLoop;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a loop on any back end, as the kernels of its step again and again. They are planned and
 * prepared once, and their memory is allocated once for all the steps. The state takes turns
 * between two buffers, and items and outputs are reached where they lie, by moving their slots.
 */
public final class SteppedLoop implements Backend.Executable {
  private final PlacedLoop loop;
  private final Backend backend;
  private final StepPlan plan;
  private final List<StateCopy> loads = new ArrayList<>();
  private final List<StateCopy> stores = new ArrayList<>();

  public SteppedLoop(PlacedLoop loop, Backend backend) {
    this.loop = loop;
    this.backend = backend;
    this.plan = new StepPlan(loop, backend);
    Iterator<Access> initial = loop.initial().iterator();
    loop.state().forEach(port -> loads.add(new StateCopy(port, initial, true, backend)));
    Iterator<Access> last = loop.last().iterator();
    loop.iteration()
        .keptState()
        .forEach(port -> stores.add(new StateCopy(port, last, false, backend)));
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

  /** The memory for one caller. A loop inside this one keeps its own from step to step. */
  private final class Run {
    private final List<Buffer> allocated;
    private final @Nullable Binding[] bindings = new Binding[step().schedule().slots().size()];
    private final Backend.Executable[] kernels =
        step().executables().toArray(new Backend.Executable[0]);
    private final List<@Nullable Run> inner = new ArrayList<>();
    private final @Nullable Binding[] pair = new Binding[2];
    private final Buffer scalar = Buffer.ofArray(new long[1]);

    // For each carried array: where it is, where the next step puts it, and where the one after.
    private final Binding[] present = new Binding[plan.carried().size()];
    private final Binding[] coming = new Binding[present.length];
    private final Binding[] spare = new Binding[present.length];

    /** Two for each, allocated when first needed. */
    private final @Nullable Binding[] scratch = new Binding[2 * present.length];

    Run(List<Buffer> allocated) {
      this.allocated = allocated;
      plan.temporaries().forEach(shared -> bind(shared.slots(), allocate(shared.node())));
      for (int i = 0; i < kernels.length; i++) {
        inner.add(kernels[i] instanceof SteppedLoop nested ? nested.new Run(allocated) : null);
      }
    }

    void run(@Nullable Binding[] outside) {
      for (int i = 0; i < present.length; i++) {
        start(i, outside);
      }
      for (long step = 0; goesOn(step); step++) {
        bindFor(step, outside);
        runKernels();
        for (int i = 0; i < present.length; i++) {
          present[i] = coming[i];
          coming[i] = spare[i];
          spare[i] = present[i];
        }
      }
      for (int i = 0; i < stores.size(); i++) {
        Binding last = present[loop.iteration().firstKept() + i];
        if (!last.equals(stores.get(i).inPlace(outside))) {
          stores.get(i).run(last, outside, pair);
        }
      }
    }

    /** Where it can, the first step reads the operand, and the last one writes the result. */
    private void start(int array, @Nullable Binding[] outside) {
      Iteration iteration = loop.iteration();
      int kept = array - iteration.firstKept();
      Binding result = kept >= 0 && kept < stores.size() ? stores.get(kept).inPlace(outside) : null;
      Binding last = result != null ? result : scratch(array, 0);
      boolean isInPlace = plan.carried().get(array).isInPlace();
      Binding other = isInPlace ? last : scratch(array, 1);
      boolean startsWithLast = iteration.count() % 2 != 0;
      coming[array] = startsWithLast ? last : other;
      spare[array] = startsWithLast ? other : last;
      present[array] = spare[array];
      if (array < loads.size()) {
        if (!isInPlace && loads.get(array).inPlace(outside) instanceof Binding operand) {
          present[array] = operand;
        } else {
          loads.get(array).run(present[array], outside, pair);
        }
      }
    }

    private Binding scratch(int array, int turn) {
      Binding known = scratch[2 * array + turn];
      Binding memory = known != null ? known : allocate(plan.carried().get(array).node());
      scratch[2 * array + turn] = memory;
      return memory;
    }

    private boolean goesOn(long step) {
      if (Thread.currentThread().isInterrupted()) {
        throw new EvaluationInterruptedException();
      }
      if (loop.iteration().isCounted()) {
        return step < loop.iteration().count();
      }
      Binding flag = present[0];
      if (flag.buffer().deviceMemory() instanceof DeviceMemory memory) {
        backend.finish(); // which throws if a step failed, and so left the flag as it was
        memory.download(flag.origin(), scalar, 0, 1);
        return scalar.get(ScalarType.U8, 0) != 0;
      }
      return flag.buffer().get(ScalarType.BOOL, flag.origin()) != 0;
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
        if (inner.get(i) instanceof Run nested) {
          nested.run(bindings);
        } else {
          kernels[i].run(bindings);
        }
      }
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
