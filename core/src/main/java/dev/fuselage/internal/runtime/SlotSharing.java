package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Schedule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Lets a step write into its state in place. A write to part of an array is planned as a copy of
 * the rest into a new one. Where nothing reads the old array afterwards, the two slots share their
 * memory, and the copy goes. Filling a table row by row then costs a row for each step.
 */
final class SlotSharing {
  private final Schedule planned;
  private final List<Kernel> kernels;
  private final Map<Node, Integer> numbers = new IdentityHashMap<>();

  /** For each slot, the one whose memory it took over, or itself. */
  private final int[] homes;

  /** The state before the step and after it, and the step's outputs. */
  SlotSharing(Schedule planned, List<Node> before, List<Node> after, List<Node> outputs) {
    this.planned = planned;
    this.kernels = new ArrayList<>(planned.kernels());
    planned.slots().forEach(slot -> numbers.put(slot.node(), numbers.size()));
    this.homes = IntStream.range(0, numbers.size()).toArray();
    Set<Node> results = new HashSet<>(Lists.concat(after, outputs));
    for (int i = 0; i < after.size(); i++) {
      // Back along the chain of writes that made the next state.
      int first = numbers.getOrDefault(after.get(i), -1);
      for (int slot = first, source; slot >= 0 && (source = copiedInto(slot)) >= 0; slot = source) {
        Schedule.Slot old = planned.slots().get(source);
        boolean isOurs =
            old.role() == Schedule.Role.SOURCE
                ? old.node() == before.get(i)
                : !results.contains(old.node());
        if (!isOurs || homes[source] != source || !tryToShare(source, slot)) {
          break;
        }
        homes[source] = first;
      }
    }
  }

  /**
   * What is scattered into a much larger array. Were it computed on the way, from that same array,
   * the array could not be overwritten.
   */
  static List<Node> worthStoringFirst(Graph graph, List<Node> results) {
    List<Node> small = new ArrayList<>();
    for (Node node : graph.nodes()) {
      List<View> written =
          switch (graph.definitionOf(node)) {
            case Definition.Scatter scatter ->
                Lists.concat(List.of(scatter.offsets()), scatter.values());
            case Definition.Assemble assemble when !assemble.pieces().isEmpty() ->
                assemble.pieces().getLast().values();
            default -> List.of();
          };
      for (View view : written) {
        Node values = view.node();
        if (node.size() > Threshold.SMALL_WRITE.value()
            && values.size() <= node.size() / 4
            && graph.definitionOf(values) instanceof Definition.Map
            && !results.contains(values)
            && !small.contains(values)
            && readsOneOfSize(values, node.size())) {
          small.add(values);
        }
      }
    }
    return small;
  }

  /** The schedule without the copies. */
  Schedule schedule() {
    return new Schedule(planned.slots(), kernels);
  }

  /** The slots that share memory with a node's; none if no kernel touches it. */
  int[] slotsOf(Node node) {
    Integer own = numbers.get(node);
    return IntStream.range(0, homes.length)
        .filter(slot -> own != null && homes[slot] == homes[own])
        .toArray();
  }

  private static boolean readsOneOfSize(Node values, long size) {
    return new Graph(List.of(values)).nodes().stream().anyMatch(node -> node.size() == size);
  }

  /** The slot of the same size from which a slot's first writer copies, or -1. */
  private int copiedInto(int slot) {
    Node node = planned.slots().get(slot).node();
    for (Kernel kernel : kernels) {
      if (touches(kernel.writes(), slot)) {
        int source = kernel.reads().isEmpty() ? slot : kernel.reads().getFirst().slot();
        Node old = planned.slots().get(source).node();
        boolean fits = old.size() == node.size() && old.element().equals(node.element());
        return fits && isCopy(kernel, source, slot) ? source : -1;
      }
    }
    return -1;
  }

  /** Drops the copies, unless the source is still in use once the target differs from it. */
  private boolean tryToShare(int source, int target) {
    boolean differs = false;
    for (Kernel kernel : kernels) {
      differs |=
          kernel.writes().stream().anyMatch(write -> homes[write.slot()] == homes[target])
              && !isCopy(kernel, source, target);
      if (differs && kernel.slots().contains(source)) {
        return false;
      }
    }
    kernels.removeIf(kernel -> isCopy(kernel, source, target));
    return true;
  }

  /** Whether all that a kernel does is copy elements to the same places in another slot. */
  private static boolean isCopy(Kernel kernel, int source, int target) {
    if (!(kernel instanceof Kernel.Loop loop)
        || loop.reduction() != null
        || !loop.producer().function().isIdentity()) {
      return false;
    }
    for (int i = 0; i < loop.outputs().size(); i++) {
      Access output = loop.outputs().get(i);
      if (output.slot() != target
          || !loop.producer()
              .inputs()
              .get(i)
              .equals(new Access(source, output.type(), output.layout()))) {
        return false;
      }
    }
    return true;
  }

  private static boolean touches(List<Access> accesses, int slot) {
    return accesses.stream().anyMatch(access -> access.slot() == slot);
  }
}
