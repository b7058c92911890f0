package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import java.util.List;
import java.util.Map;

/** The passes from a graph to a schedule, in order. */
public final class Planner {
  /** The longest reduced axis that any device gains by unrolling. */
  public static final int LONGEST_UNROLLED_AXIS = 16;

  private Planner() {}

  /**
   * Plans the kernels that store {@code roots}, which are not evaluated yet, from their graph.
   *
   * @param inPlace whether the one root is written over memory that the graph may read. One last
   *     kernel then writes it.
   * @param unrolledAxis a reduction of up to this many terms is written out
   */
  public static Schedule plan(Graph given, List<Node> roots, boolean inPlace, int unrolledAxis) {
    // Nothing is differentiated any more, so what only stops derivatives is left out.
    Graph direct = inPlace ? given : DetachedCopies.bypass(given, roots);
    // A reduction along a short axis becomes a map, which fuses with its readers.
    Graph graph = ShortAxes.unroll(direct, roots, unrolledAxis);
    // What does each node cost, and how many reductions lie before it?
    Map<Node, Estimate> estimates = Estimate.of(graph);
    // Which nodes are stored, and which loop computes each?
    Placement placement = Placement.of(graph, roots, estimates);
    // One function for each loop, with all that is not stored inlined.
    Schedule schedule = Lowering.lower(graph, placement);
    // Maps read the pieces of a concatenation where they lie.
    return inPlace ? schedule : Splicing.apply(schedule);
  }
}
