package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import java.util.List;
import java.util.Map;

/** The passes from a graph to a schedule, in order. */
public final class Planner {
  private Planner() {}

  /** Plans the kernels that store {@code roots}, which are not evaluated yet, from their graph. */
  public static Schedule plan(Graph graph, List<Node> roots) {
    // Maps read the pieces of a concatenation where they lie.
    Schedule spliced = Splicing.apply(lower(graph, roots));
    // Loops that hand rows to one another run together, a band of rows at a time.
    return Banding.group(spliced);
  }

  /**
   * As {@link #plan}, for a root that is written over memory that the graph may read: one last
   * kernel writes it.
   */
  public static Schedule planInPlace(Graph graph, Node root) {
    return Banding.group(lower(graph, List.of(root)));
  }

  private static Schedule lower(Graph graph, List<Node> roots) {
    // What does each node cost, and how many reductions lie before it?
    Map<Node, Estimate> estimates = Estimate.of(graph);
    // Which nodes are stored, and which loop computes each?
    Placement placement = Placement.of(graph, roots, estimates);
    // One function for each loop, with all that is not stored inlined.
    return Lowering.lower(graph, placement);
  }
}
