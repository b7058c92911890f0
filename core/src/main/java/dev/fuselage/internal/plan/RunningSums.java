package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Primitive;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Has a gather's derivative add straight to the running sum that it is meant for. Each step of a
 * loop would otherwise clear a whole array, and add all of it, for the sake of a few elements.
 */
public final class RunningSums {
  private RunningSums() {}

  /** Makes what adds to zeros add to other values instead; null for any other definition. */
  private interface Restart {
    @Nullable Definition from(Definition definition, View start);
  }

  /**
   * The graph of some roots, for planning only: an {@code AddAt} in it need not start from zeros.
   */
  public static Graph graphOf(List<Node> roots) {
    Map<Node, Definition> definitions = new IdentityHashMap<>();
    return new Graph(roots, node -> definitions.computeIfAbsent(node, RunningSums::definitionOf));
  }

  /**
   * The node that is a dense sum plus a term, if that is made of nothing but values scattered into
   * zeros. It has derivatives, and may round otherwise than an addition would.
   */
  public static @Nullable Node scatteredInto(View sum, View term) {
    return addedTo(
        sum,
        term,
        (definition, start) ->
            definition instanceof Definition.Scatter scatter
                    && scatter.combiner() instanceof Combiner combiner
                    && combiner.kindOf(0) == Combiner.Kind.SUM
                    && scatter.initial().getFirst().node().definition()
                        instanceof Definition.Constant(long bits)
                    && bits == 0
                ? new Definition.Scatter(
                    List.of(start), scatter.offsets(), scatter.values(), combiner)
                : null);
  }

  private static Definition definitionOf(Node node) {
    List<View> terms = termsOf(node);
    Restart restart =
        (definition, start) ->
            definition instanceof Definition.AddAt adds
                ? new Definition.AddAt(
                    adds.space(),
                    adds.function(),
                    adds.transpose(),
                    adds.operands(),
                    adds.tables(),
                    start)
                : null;
    Node sum = terms.isEmpty() ? null : addedTo(terms.getFirst(), terms.getLast(), restart);
    return sum != null ? sum.definition() : node.definition();
  }

  private static @Nullable Node addedTo(View sum, View term, Restart restart) {
    Node node = term.node();
    long[] flat = {node.size()};
    if (!term.layout().equals(Layout.dense(term.layout().shape(), term.type().byteSize()))
        || term.layout().size() != node.size()
        || node.element() != Element.of(term.type())) {
      return null;
    }
    View start = sum.with(Objects.requireNonNull(sum.layout().reshape(flat)));
    if (restart.from(node.definition(), start) instanceof Definition restarted) {
      return new Node(node.element(), node.size(), restarted);
    }
    List<View> terms = termsOf(node);
    Node partial = terms.isEmpty() ? null : addedTo(sum, terms.getFirst(), restart);
    return partial == null ? null : addedTo(partial.field(0, flat), terms.getLast(), restart);
  }

  /** The two dense arrays that a node is the sum of; none for any other node. */
  private static List<View> termsOf(Node node) {
    if (!(node.definition() instanceof Definition.Map map)
        || map.operands().size() != 2
        || node.size() == 0
        || map.function().results().size() != 1
        || map.function().asWritten().instructions().size() != 3) {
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
