package dev.fuselage.internal.graph;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Threshold;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Replaces each large map of which only a few rows are wanted with a map of those rows.
 *
 * <p>Inlining computes only what is wanted too, but a kernel holds only so much work. Where a long
 * chain is cut, the node at the cut is stored whole, and it may be larger than memory.
 */
public final class Narrowing {
  /** A larger share of a node is likely to be followed by the rest, so the whole may be kept. */
  private static final int LARGEST_SHARE = 4;

  private final Map<Node, Span> wanted = new IdentityHashMap<>();
  private final Map<Node, Rows> narrowed = new IdentityHashMap<>();
  private final Map<Node, Node> replacements = new IdentityHashMap<>();

  /** The first and the last of some elements. */
  private record Span(long first, long last) {
    Span and(Span other) {
      return new Span(Math.min(first, other.first), Math.max(last, other.last));
    }
  }

  /** A map whose results are a run of another's, from its element {@code first}. */
  private record Rows(Definition.Map map, long first) {}

  private Narrowing() {}

  /** The graph to plan for {@code roots}. Nodes that are not narrowed keep their identity. */
  public static Graph graphOf(List<Node> roots) {
    return of(new Graph(roots), roots);
  }

  /** The same, from their whole graph. */
  public static Graph of(Graph graph, List<Node> roots) {
    for (Node node : graph.nodes()) {
      if (isLargeMap(node, graph)) {
        return new Narrowing().apply(graph, roots);
      }
    }
    return graph;
  }

  private static boolean isLargeMap(Node node, Graph graph) {
    return node.byteSize() > Threshold.MODEST_BYTES.value()
        && graph.definitionOf(node) instanceof Definition.Map;
  }

  private Graph apply(Graph graph, List<Node> roots) {
    roots.forEach(root -> wanted.put(root, new Span(0, root.size() - 1)));
    for (Node node : graph.nodes().reversed()) {
      Definition definition = graph.definitionOf(node);
      if (isLargeMap(node, graph) && wanted.get(node) instanceof Span span) {
        Rows rows = rowsAround((Definition.Map) definition, span);
        if (rows.map().space().size() <= node.size() / LARGEST_SHARE) {
          narrowed.put(node, rows);
          definition = rows.map();
        }
      }
      definition.reads().forEach(this::want);
    }
    return narrowed.isEmpty() ? graph : rebuild(graph, roots);
  }

  private void want(View view) {
    long itemSize = view.node().element().byteSize();
    Layout bytes = view.layout();
    if (bytes.size() > 0) {
      long lastByte = bytes.highest() + view.type().byteSize() - 1;
      wanted.merge(
          view.node(), new Span(bytes.lowest() / itemSize, lastByte / itemSize), Span::and);
    }
  }

  /** Cuts the first axis, and the next too for as long as a single position is left. */
  private static Rows rowsAround(Definition.Map map, Span span) {
    Layout space = map.space();
    List<View> operands = map.operands();
    for (int axis = 0; axis < space.rank(); axis++) {
      long first = span.first() / space.stride(axis) % space.extent(axis);
      long count = span.last() / space.stride(axis) % space.extent(axis) - first + 1;
      int cut = axis;
      UnaryOperator<Layout> slice = layout -> layout.slice(cut, first, count, 1);
      space = slice.apply(space);
      operands = operands.stream().map(view -> view.with(slice.apply(view.layout()))).toList();
      if (count > 1) {
        break;
      }
    }
    return new Rows(
        new Definition.Map(Layout.dense(space.shape(), 1), map.function(), operands, map.tables()),
        space.offset());
  }

  private Graph rebuild(Graph graph, List<Node> roots) {
    Map<Node, Definition> definitions = new IdentityHashMap<>();
    for (Node node : graph.nodes()) {
      if (narrowed.get(node) instanceof Rows rows) {
        Definition map = rows.map().redirected(this::redirect);
        replacements.put(node, new Node(node.element(), rows.map().space().size(), map));
      } else {
        definitions.put(node, graph.definitionOf(node).redirected(this::redirect));
      }
    }
    return new Graph(roots, node -> definitions.getOrDefault(node, node.definition()));
  }

  private View redirect(View view) {
    Layout layout = view.layout();
    if (!(replacements.get(view.node()) instanceof Node replacement
        && narrowed.get(view.node()) instanceof Rows rows)) {
      return view;
    }
    long shift =
        layout.size() == 0 ? layout.offset() : rows.first() * replacement.element().byteSize();
    return new View(replacement, view.type(), layout.shifted(-shift));
  }
}
