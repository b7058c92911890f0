package dev.fuselage.internal.runtime;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.PlanArguments;
import dev.fuselage.internal.graph.Structure;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Schedule;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** Plans a graph, unless one of the same structure was planned lately, as happens in every loop. */
public final class RecentPlans {
  private static final int MOST_NODES = Threshold.CACHED_PLAN_NODES.intValue();
  private static final Cache<List<Object>, Entry> ENTRIES = newCache();
  private static final LongAdder PLANNED = new LongAdder();

  /** Plans that would keep a user's class loader alive, and so last only until a collection. */
  private static volatile Reference<Cache<List<Object>, Entry>> passing = new WeakReference<>(null);

  /** A plan, and what makes it one graph's. */
  record Plan(Execution execution, PlanArguments arguments) {
    Execution.Run newRun() {
      Execution.Run run = execution.newRun();
      arguments.origins().forEach((source, origin) -> run.supply(source, source, origin));
      arguments
          .scalars()
          .forEach((constant, bits) -> run.supply(constant, stored(constant, bits), 0));
      return run;
    }

    private static Node stored(Node constant, long bits) {
      Object one = JavaArrays.holding(constant.element().field(0).type(), bits);
      return Node.stored(constant.element(), 1, Buffer.ofArray(one));
    }
  }

  /** It names nodes by their positions in a graph, so it keeps no array alive. */
  private record Entry(
      Backend backend, List<Place> slots, List<Kernel> kernels, Execution.Prepared prepared) {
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

  /** How many graphs it has had to plan since the JVM started. */
  public static long plannedCount() {
    return PLANNED.sum();
  }

  static Plan prepare(Graph graph, List<Node> roots, Backend backend) {
    return prepare(graph, roots, false, backend);
  }

  /** For a root that is written over memory that the graph may read. */
  static Plan prepareInPlace(Graph graph, Node root, Backend backend) {
    return prepare(graph, List.of(root), true, backend);
  }

  private static Plan prepare(Graph graph, List<Node> roots, boolean inPlace, Backend backend) {
    if (graph.nodes().size() > MOST_NODES) {
      return new Plan(
          new Execution(plan(graph, roots, inPlace, backend), backend), PlanArguments.NONE);
    }
    // A device would have to be sent each scalar as an array.
    PlanArguments arguments =
        backend.memory() == null ? PlanArguments.of(graph, roots) : PlanArguments.NONE;
    List<Object> structure = Structure.of(graph, roots, arguments);
    structure.add(inPlace);
    structure.add(backend);
    Cache<List<Object>, Entry> entries = ENTRIES;
    Entry entry = entries.getIfPresent(structure);
    if (entry == null && graph.holdsUsersCode()) {
      entries = passingEntries();
      entry = entries.getIfPresent(structure);
    }
    if (entry == null) {
      Schedule schedule = plan(arguments.removedFrom(graph, roots), roots, inPlace, backend);
      List<Place> slots = new ArrayList<>();
      for (Schedule.Slot slot : schedule.slots()) {
        slots.add(new Place(graph.nodes().indexOf(slot.node()), slot.role()));
      }
      Execution.Prepared prepared = Execution.Prepared.of(schedule, backend);
      entry = new Entry(backend, slots, schedule.kernels(), prepared);
      entries.put(structure, entry);
    }
    return new Plan(entry.on(graph), arguments);
  }

  private static Cache<List<Object>, Entry> passingEntries() {
    Cache<List<Object>, Entry> entries = passing.get();
    if (entries == null) {
      entries = newCache();
      passing = new WeakReference<>(entries);
    }
    return entries;
  }

  private static Cache<List<Object>, Entry> newCache() {
    return Caffeine.newBuilder().maximumSize(256).executor(Runnable::run).build();
  }

  private static Schedule plan(Graph graph, List<Node> roots, boolean inPlace, Backend backend) {
    PLANNED.increment();
    return backend.plan(graph, roots, inPlace);
  }
}
