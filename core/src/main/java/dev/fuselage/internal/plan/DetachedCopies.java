package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Lets the readers of a copy that only stops derivatives read the original. Loops would inline the
 * copy anyway, but a matrix product or a table would have it stored.
 */
final class DetachedCopies {
  private DetachedCopies() {}

  static Graph bypass(Graph graph, List<Node> roots) {
    Map<Node, View> originals = new IdentityHashMap<>();
    for (Node node : graph.nodes()) {
      if (graph.definitionOf(node) instanceof Definition.Map map && isExactCopy(node, map)) {
        originals.put(node, inOriginal(map.operands().getFirst(), originals));
      }
    }
    return originals.isEmpty()
        ? graph
        : new Graph(
            roots,
            node -> graph.definitionOf(node).redirected(view -> inOriginal(view, originals)));
  }

  private static View inOriginal(View view, Map<Node, View> originals) {
    return originals.get(view.node()) instanceof View start
        ? new View(start.node(), view.type(), view.layout().shifted(start.layout().offset()))
        : view;
  }

  /** Whether the map stops derivatives, and its bytes are a run of those of one node. */
  private static boolean isExactCopy(Node node, Definition.Map map) {
    // A scalar may be an argument of the plan, which only maps can read.
    if (!map.function().isMereMarker() || node.size() <= 1) {
      return false;
    }
    Element element = node.element();
    View first = map.operands().getFirst();
    Layout run =
        Layout.dense(map.space().shape(), element.byteSize()).shifted(first.layout().offset());
    return element.types().stream().mapToLong(ScalarType::byteSize).sum() == element.byteSize()
        && map.operands().stream().allMatch(view -> view.node() == first.node())
        && map.operands().stream().map(View::layout).toList().equals(element.places(run));
  }
}
