package dev.fuselage.internal.runtime;

import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Headroom;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Schedule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A schedule whose kernels are prepared. It holds no memory of its own, and can run many times. */
public final class Execution {
  private final Schedule schedule;
  private final Backend backend;
  private final Prepared prepared;
  private final Map<Node, Integer> slots = new IdentityHashMap<>();

  /**
   * The kernels, ready to run. It knows slots by number alone.
   *
   * @param lastReaders for each slot, the last kernel that reads it
   */
  record Prepared(
      List<Backend.Executable> executables,
      List<List<Access>> reads,
      List<List<Access>> writes,
      List<Integer> lastReaders) {
    static Prepared of(Schedule schedule, Backend backend) {
      Prepared prepared =
          new Prepared(
              new ArrayList<>(),
              new ArrayList<>(),
              new ArrayList<>(),
              new ArrayList<>(Collections.nCopies(schedule.slots().size(), 0)));
      for (Kernel kernel : schedule.kernels()) {
        prepared.reads.add(kernel.reads());
        prepared.writes.add(kernel.writes());
        for (Access read : prepared.reads.getLast()) {
          prepared.lastReaders.set(read.slot(), prepared.executables.size());
        }
        prepared.executables.add(backend.prepare(kernel));
      }
      return prepared;
    }
  }

  public Execution(Schedule schedule, Backend backend) {
    this(schedule, backend, Prepared.of(schedule, backend));
  }

  Execution(Schedule schedule, Backend backend, Prepared prepared) {
    this.schedule = schedule;
    this.backend = backend;
    this.prepared = prepared;
    for (Schedule.Slot slot : schedule.slots()) {
      slots.put(slot.node(), slots.size());
    }
  }

  public Schedule schedule() {
    return schedule;
  }

  Backend backend() {
    return backend;
  }

  public List<Backend.Executable> executables() {
    return prepared.executables;
  }

  /** The number of the slot that holds {@code node}, or -1 if no kernel touches it. */
  public int slotOf(Node node) {
    return slots.getOrDefault(node, -1);
  }

  /** Starts describing one run. */
  public Run newRun() {
    return new Run();
  }

  /** One run, and the memory that it uses. */
  public final class Run {
    private final @Nullable Binding[] bindings = new Binding[slots.size()];
    private final Sources sources = new Sources(schedule, bindings);
    private final BitSet targets = new BitSet();

    /** Reads {@code node}, from byte {@code origin}, in place of {@code argument}. */
    public void supply(Node argument, Node node, long origin) {
      int slot = slotOf(argument);
      if (slot >= 0) {
        sources.substitute(slot, node, origin);
      }
    }

    /** Makes {@code node}'s slot existing memory, which the run then has to itself. */
    public void target(Node node, Binding memory) {
      sources.willWrite(memory.buffer());
      int slot = slotOf(node);
      if (slot >= 0) {
        bindings[slot] = memory;
        targets.set(slot);
      }
    }

    /** Runs the kernels, calling {@code beforeWriting} once all the memory is locked. */
    public void execute(Runnable beforeWriting) {
      try {
        sources.acquire();
        beforeWriting.run();
        Staging.run(schedule, bindings, targets, backend.memory(), this::runKernels);
      } catch (OutOfMemoryError full) {
        throw Headroom.exhausted("cannot allocate a kernel's working memory", full);
      } finally {
        sources.release();
      }
    }

    public void execute() {
      execute(() -> {});
    }

    /** The buffer into which the run stored {@code node}, which is a result or kept. */
    public Buffer resultOf(Node node) {
      int slot = slotOf(node);
      Binding binding = slot < 0 ? null : bindings[slot];
      return binding != null ? binding.buffer() : Allocator.allocate(node.element(), node.size());
    }

    private void runKernels() {
      for (int kernel = 0; kernel < prepared.executables.size(); kernel++) {
        if (Thread.currentThread().isInterrupted()) {
          throw new EvaluationInterruptedException();
        }
        allocate(prepared.writes.get(kernel));
        Events.run(backend, prepared.executables.get(kernel), bindings);
        releaseTemporaries(kernel);
      }
    }

    private void allocate(List<Access> outputs) {
      for (Access output : outputs) {
        if (bindings[output.slot()] == null) {
          Node node = schedule.slots().get(output.slot()).node();
          bindings[output.slot()] = new Binding(backend.allocate(node.element(), node.size()), 0);
        }
      }
    }

    private void releaseTemporaries(int kernel) {
      for (Access read : prepared.reads.get(kernel)) {
        Binding binding = bindings[read.slot()];
        if (binding != null
            && prepared.lastReaders.get(read.slot()) == kernel
            && schedule.slots().get(read.slot()).role() == Schedule.Role.TEMPORARY) {
          Allocator.release(binding.buffer());
          bindings[read.slot()] = null;
        }
      }
    }
  }
}
