package dev.fuselage.internal.graph;

import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * What changes from one turn of a loop to the next, and need not change a graph's plan: its
 * scalars, and where in their memory its sources are read.
 */
public final class PlanArguments {
  public static final PlanArguments NONE = new PlanArguments();

  /** Origins keep every scalar's alignment, on which a plan does depend. */
  private static final long ALIGNMENT = Long.BYTES;

  private final Map<Node, Long> origins = new IdentityHashMap<>(8);
  private final Map<Node, Long> scalars = new IdentityHashMap<>(8);

  private PlanArguments() {}

  public static PlanArguments of(Graph graph, List<Node> roots) {
    PlanArguments arguments = new PlanArguments();
    for (Node node : graph.nodes()) {
      Definition definition = graph.definitionOf(node);
      // Scalars and offsets decide where a loop over tables is cut into an interior and edges.
      if (definition instanceof Definition.Map map && !map.tables().isEmpty()) {
        return NONE;
      }
      if (definition instanceof Definition.Constant constant && node.size() == 1) {
        arguments.scalars.put(node, constant.bits());
      }
      for (View view : definition.reads()) {
        arguments.note(view, graph.definitionOf(view.node()), definition);
      }
    }
    roots.forEach(arguments.scalars::remove);
    return arguments;
  }

  /** The bits of each constant that a run supplies. */
  public Map<Node, Long> scalars() {
    return scalars;
  }

  /** For some sources, the byte from which a plan counts their places. */
  public Map<Node, Long> origins() {
    return origins;
  }

  public long originOf(Node node) {
    return origins.getOrDefault(node, 0L);
  }

  /** The graph to plan: the same nodes, in the same order, without what is an argument. */
  public Graph removedFrom(Graph graph, List<Node> roots) {
    return this == NONE
        ? graph
        : new Graph(
            roots,
            node ->
                scalars.containsKey(node)
                    ? new Definition.Argument(0)
                    : graph.definitionOf(node).redirected(view -> view.with(layoutOf(view))));
  }

  Layout layoutOf(View view) {
    return view.layout().shifted(-originOf(view.node()));
  }

  private void note(View view, Definition source, Definition reader) {
    Node node = view.node();
    if (source instanceof Definition.Stored || source instanceof Definition.Overwritten) {
      if (view.layout().size() > 0) {
        origins.merge(node, view.layout().lowest() & -ALIGNMENT, Math::min);
      }
    } else if (!(reader instanceof Definition.Map) || node.element() != Element.of(view.type())) {
      scalars.remove(node);
    }
  }
}
