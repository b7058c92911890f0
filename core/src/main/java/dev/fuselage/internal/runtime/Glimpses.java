package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Threshold;
import java.util.List;

/**
 * Finds the large lazy maps that small results keep reading a little of, as in a loop over rows.
 * Each such result needs a plan for as long as the map is lazy, and none once it is stored.
 */
final class Glimpses {
  private static final long MIDDLING = Threshold.MIDDLING.value();

  /** A few rows may be all that a program wants. */
  private static final int FREE = 16;

  private Glimpses() {}

  /** Counts a look at each such map, and returns those whose looks have cost what storing will. */
  static List<Node> worthStoring(Graph graph, List<Node> roots) {
    if (roots.stream().anyMatch(root -> root.size() >= MIDDLING)) {
      return List.of();
    }
    return graph.nodes().stream()
        .filter(reader -> reader.size() < MIDDLING)
        .flatMap(reader -> graph.definitionOf(reader).reads().stream())
        .filter(view -> view.layout().size() < MIDDLING)
        .map(View::node)
        .filter(node -> node.size() >= MIDDLING && !node.mayFail())
        .filter(node -> node.byteSize() <= Threshold.AFFORDABLE_BYTES.value())
        .filter(node -> graph.definitionOf(node) instanceof Definition.Map)
        .distinct()
        .filter(
            node -> node.countLook() > FREE + node.byteSize() / Threshold.BYTES_PER_LOOK.value())
        .toList();
  }
}
