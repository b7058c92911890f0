package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.graph.Graph;
import java.util.IdentityHashMap;
import dev.fuselage.internal.scalar.Instruction;
import java.util.List;
import java.util.Map;
import dev.fuselage.internal.graph.Node;
import org.jspecify.annotations.Nullable;
import java.util.Objects;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.graph.View;

/**
 * Has a gather's derivative add straight to the running sum that it is meant for. Each step of a
 * loop would otherwise clear a whole array, and add all of it, for the sake of a few elements.
 */
public final class RunningSums {
  private RunningSums() {}

  /** The graph of some roots, for planning only: its additions no longer start from zeros. */
  public static Graph graphOf(List<Node> roots) {
    Map<Node, Definition> definitions = new IdentityHashMap<>();
    return new Graph(roots, node -> definitions.computeIfAbsent(node, RunningSums::definitionOf));
  }

  private static Definition definitionOf(Node node) {
    List<View> terms = termsOf(node);
    Node sum = terms.isEmpty() ? null : addedTo(terms.getFirst(), terms.getLast());
    return sum != null ? sum.definition() : node.definition();
  }

  /** The node of a sum, if the term is made of nothing but additions at computed places. */
  private static @Nullable Node addedTo(View sum, View term) {
    Node node = term.node();
    long[] flat = {node.size()};
    if (term.layout().size() != node.size()
        || term.layout().offset() != 0
        || node.element() != Element.of(term.type())) {
      return null;
    }
    if (node.definition() instanceof Definition.AddAt adds) {
      View start = sum.with(Objects.requireNonNull(sum.layout().reshape(flat)));
      Definition added =
          new Definition.AddAt(adds.space(), adds.function(), adds.operands(), adds.tables(), start);
      return new Node(node.element(), node.size(), added);
    }
    List<View> terms = termsOf(node);
    Node partial = terms.isEmpty() ? null : addedTo(sum, terms.getFirst());
    return partial == null ? null : addedTo(partial.field(0, flat), terms.getLast());
  }

  /** The two dense arrays that a node is the sum of; none for any other node. */
  private static List<View> termsOf(Node node) {
    if (!(node.definition() instanceof Definition.Map map)
        || map.operands().size() != 2
        || node.size() == 0
        || map.function().results().size() != 1
        || map.function().instructions().size() != 3) {
      return List.of();
    }
    Instruction result = map.function().instruction(map.function().results().getFirst());
    boolean adds =
        result.operation() == Primitive.ADD
            && map.function().usedParameters().cardinality() == 2
            && map.operands().stream()
                .allMatch(view -> view.layout().isDense(view.type().byteSize()));
    return adds ? map.operands() : List.of();
  }
}
