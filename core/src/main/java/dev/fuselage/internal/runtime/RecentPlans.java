package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Structure;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Planner;
import dev.fuselage.internal.plan.Schedule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plans a graph, unless one of the same structure was planned lately, as happens in every loop.
 * Threads may overwrite each other's entries, which costs only another planning.
 */
final class RecentPlans {
  private static final int MOST_NODES = Threshold.CACHED_PLAN_NODES.intValue();
  private static final @Nullable Entry[] ENTRIES = new Entry[128];

  /** It names nodes by their positions in a graph, so it keeps no array alive. */
  private record Entry(
      List<Object> structure,
      Backend backend,
      List<Place> slots,
      List<Kernel> kernels,
      Execution.Prepared prepared) {
    Execution on(Graph graph) {
      List<Schedule.Slot> filled = new ArrayList<>(slots.size());
      for (Place slot : slots) {
        filled.add(new Schedule.Slot(graph.nodes().get(slot.position()), slot.role()));
      }
      return new Execution(new Schedule(filled, kernels), backend, prepared);
    }
  }

  private record Place(int position, Schedule.Role role) {}

  private RecentPlans() {}

  static Execution prepare(Graph graph, List<Node> roots, Backend backend) {
    if (graph.nodes().size() > MOST_NODES) {
      return new Execution(Planner.plan(graph, roots), backend);
    }
    List<Object> structure = Structure.of(graph, roots);
    int hash = structure.hashCode();
    int index = (hash ^ hash >>> 16) & (ENTRIES.length - 1);
    Entry known = ENTRIES[index];
    if (known != null && known.backend().equals(backend) && known.structure().equals(structure)) {
      return known.on(graph);
    }
    Schedule schedule = Planner.plan(graph, roots);
    List<Place> slots = new ArrayList<>();
    for (Schedule.Slot slot : schedule.slots()) {
      slots.add(new Place(graph.nodes().indexOf(slot.node()), slot.role()));
    }
    Entry entry =
        new Entry(
            structure,
            backend,
            slots,
            schedule.kernels(),
            Execution.Prepared.of(schedule, backend));
    ENTRIES[index] = entry;
    return entry.on(graph);
  }
}
