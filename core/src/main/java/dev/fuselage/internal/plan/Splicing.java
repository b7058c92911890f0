package dev.fuselage.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Threshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;

/**
 * Does away with each {@link Patchwork} that only maps read. They are cut into an interior and
 * edges instead, and each part reads straight from where its patch came from.
 */
final class Splicing {
  private static final long SMALLEST = Threshold.SPLICED.value();

  /** An interior and its edges, in three dimensions. */
  private static final int MAX_PARTS = 27;

  private final List<Schedule.Slot> slots;
  private List<Kernel> kernels;

  private Splicing(Schedule schedule) {
    this.slots = new ArrayList<>(schedule.slots());
    this.kernels = schedule.kernels();
  }

  static Schedule apply(Schedule schedule) {
    Splicing splicing = new Splicing(schedule);
    // Later slots first, so that the parts of a roll of a roll meet the inner one in their turn.
    for (int slot = schedule.slots().size() - 1; slot >= 0; slot--) {
      Schedule.Slot candidate = schedule.slots().get(slot);
      Node node = candidate.node();
      if (candidate.role() != Schedule.Role.RESULT
          && node.size() >= SMALLEST
          && node.definition() instanceof Definition.Assemble(List<Definition.Piece> pieces)
          && pieces.size() <= MAX_PARTS) {
        splicing.splice(slot);
      }
    }
    return new Schedule(splicing.slots, splicing.kernels);
  }

  private void splice(int slot) {
    List<Kernel> writers =
        kernels.stream().filter(kernel -> touches(kernel.writes(), slot)).toList();
    Patchwork patchwork =
        writers.isEmpty() ? null : Patchwork.of(writers, slots.get(slot).node().size());
    if (patchwork == null) {
      return;
    }
    List<Kernel> spliced = new ArrayList<>();
    for (Kernel kernel : kernels) {
      if (touches(kernel.reads(), slot)) {
        if (!(kernel instanceof Kernel.Loop loop && cut(loop, slot, patchwork, spliced))) {
          return;
        }
      } else if (!touches(kernel.writes(), slot)) {
        spliced.add(kernel);
      }
    }
    kernels = spliced;
    slots.set(slot, new Schedule.Slot(slots.get(slot).node(), Schedule.Role.TEMPORARY));
  }

  /** Adds the parts of a loop, unless it cannot be cut. */
  private static boolean cut(Kernel.Loop loop, int slot, Patchwork patchwork, List<Kernel> into) {
    Producer producer = loop.producer();
    if (loop.reduction() != null
        || producer.function().writes()
        || touches(producer.tables(), slot)
        || producer.space().size() == 0) {
      return false;
    }
    List<TreeSet<Long>> cuts =
        Arrays.stream(producer.shape())
            .mapToObj(extent -> new TreeSet<>(List.of(0L, extent)))
            .toList();
    for (Access read : producer.reads()) {
      if (read.slot() == slot && !patchwork.addCuts(read, cuts)) {
        return false;
      }
    }
    if (cuts.stream().mapToDouble(borders -> borders.size() - 1).reduce(1, (a, b) -> a * b)
        > MAX_PARTS) {
      return false;
    }
    List<Kernel.Loop> parts = List.of(loop);
    for (int i = 0; i < cuts.size(); i++) {
      int axis = i;
      TreeSet<Long> borders = cuts.get(axis);
      parts =
          parts.stream()
              .flatMap(
                  part ->
                      borders.headSet(borders.last()).stream()
                          .map(
                              start ->
                                  part.relaid(
                                      layout ->
                                          layout.slice(
                                              axis,
                                              start,
                                              requireNonNull(borders.higher(start)) - start,
                                              1))))
              .toList();
    }
    for (Kernel.Loop part : parts) {
      Producer cut = part.producer();
      List<Input> inputs =
          cut.inputs().stream()
              .map(
                  input ->
                      input instanceof Access read && read.slot() == slot
                          ? patchwork.sourceOf(read.layout())
                          : input)
              .toList();
      into.add(
          new Kernel.Loop(
              new Producer(cut.space(), cut.function(), inputs, cut.tables()),
              part.outputs(),
              null));
    }
    return true;
  }

  private static boolean touches(List<Access> accesses, int slot) {
    return accesses.stream().anyMatch(access -> access.slot() == slot);
  }
}
