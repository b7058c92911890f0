package dev.fuselage.internal.runtime;

import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Headroom;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Schedule;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's state for running traced executions on the host again and again. It keeps their
 * temporaries, so that a small call allocates next to nothing. It takes only the plain case, where
 * every source is a present version that nobody is writing, and says so where it is not.
 */
public final class Replay {
  private static final long MOST_KEPT_BYTES = Threshold.REPLAYED_BYTES.value();

  private final HeldSources sources = new HeldSources(null);
  private @Nullable Binding[] bindings = {};

  /** By slot. One that is large enough serves whichever execution comes next. */
  private @Nullable Binding[] temporaries = {};

  private long keptBytes;
  private boolean isPlain;

  /** Whether an execution runs on the host, with temporaries that are cheap to keep. */
  public static boolean suits(Execution execution) {
    long bytes = 0;
    for (Schedule.Slot slot : execution.schedule().slots()) {
      bytes += isTemporary(slot) ? Math.min(slot.node().byteSize(), Integer.MAX_VALUE) : 0;
    }
    return execution.backend().memory() == null && bytes <= MOST_KEPT_BYTES;
  }

  /** Starts a run, by holding what the function captured. {@link #end} must follow. */
  public void begin(Execution execution) {
    List<Schedule.Slot> slots = execution.schedule().slots();
    if (bindings.length < slots.size()) {
      bindings = new Binding[slots.size()];
      temporaries = Arrays.copyOf(temporaries, slots.size());
    }
    isPlain = true;
    for (int slot = 0; slot < slots.size(); slot++) {
      Node node = slots.get(slot).node();
      if (isTemporary(slots.get(slot))) {
        bindings[slot] = temporary(slot, node);
      } else if (slots.get(slot).role() == Schedule.Role.SOURCE && !node.isSymbolic()) {
        supply(slot, node, 0);
      }
    }
  }

  /**
   * Reads an evaluated node, from byte {@code origin}, for a slot; -1 is one that nothing reads.
   */
  public void supply(int slot, Node node, long origin) {
    if (slot >= 0 && sources.hold(node) instanceof Buffer buffer) {
      bindings[slot] = new Binding(buffer, origin);
    } else if (slot >= 0) {
      isPlain = false;
    }
  }

  /** Runs the kernels into new memory and tells so, unless the case is not plain. */
  public boolean tryToRun(Execution execution) {
    List<Schedule.Slot> slots = execution.schedule().slots();
    for (int slot = 0; isPlain && slot < slots.size(); slot++) {
      if (bindings[slot] == null) {
        Node node = slots.get(slot).node();
        bindings[slot] = new Binding(Allocator.allocate(node.element(), node.size()), 0);
      }
    }
    if (isPlain) {
      runKernels(execution);
    }
    return isPlain;
  }

  /** Whether this run can go on here, once its arguments have been supplied. */
  public boolean isPlain() {
    return isPlain;
  }

  /** Runs a plain case's kernels into existing memory, whose write lock the caller holds. */
  public void runInto(Execution execution, int slot, Binding result) {
    bindings[slot] = result;
    runKernels(execution);
  }

  /** The buffer into which the run stored a slot. */
  public Buffer resultIn(int slot) {
    return Objects.requireNonNull(bindings[slot]).buffer();
  }

  /** Lets go of everything but the temporaries. */
  public void end() {
    sources.close();
    Arrays.fill(bindings, null);
    if (keptBytes > 2 * MOST_KEPT_BYTES) {
      Arrays.fill(temporaries, null);
      keptBytes = 0;
    }
  }

  private void runKernels(Execution execution) {
    List<Backend.Executable> kernels = execution.executables();
    try {
      for (int i = 0; i < kernels.size(); i++) {
        if (Thread.currentThread().isInterrupted()) {
          throw new EvaluationInterruptedException();
        }
        Events.run(execution.backend(), kernels.get(i), bindings);
      }
    } catch (OutOfMemoryError full) {
      throw Headroom.exhausted("cannot allocate a kernel's working memory", full);
    }
  }

  private Binding temporary(int slot, Node node) {
    Element element = node.element();
    Binding kept = temporaries[slot];
    if (kept != null
        && kept.buffer().byteSize() >= node.byteSize()
        && kept.buffer().arrayOnHost(element.carrier()) != null
        && !element.hasPadding()) {
      return kept;
    }
    Binding fresh = new Binding(Allocator.allocate(element, node.size()), 0);
    keptBytes += node.byteSize() - (kept == null ? 0 : kept.buffer().byteSize());
    temporaries[slot] = fresh;
    return fresh;
  }

  /** A traced node never keeps its elements, so what a plan would keep is temporary too. */
  private static boolean isTemporary(Schedule.Slot slot) {
    return slot.role() == Schedule.Role.TEMPORARY || slot.role() == Schedule.Role.KEPT;
  }
}
