package dev.fuselage.internal.transform.batch;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Merges runs of writes to one array. A traced write makes a version that copies all the rest,
 * which is nothing for one small example, but for many it is a pass over memory. So a read goes
 * straight to what was written, and a version that only the next one needs is never made.
 */
final class MergedWrites {
  private final Graph graph;
  private final Map<Node, Write> writes = new IdentityHashMap<>();
  private final Map<Node, Definition> definitions = new IdentityHashMap<>();

  /** The versions that something other than one next version needs. */
  private final Set<Node> needed = new HashSet<>();

  /** A version: the pieces that keep the old one's elements where they were, and then the rest. */
  private record Write(Node old, List<Definition.Piece> kept, List<Definition.Piece> written) {}

  private MergedWrites(Graph graph) {
    this.graph = graph;
  }

  /** A graph of the same values, in which the roots and the other nodes keep their identity. */
  static Graph of(Graph graph, List<Node> roots) {
    MergedWrites merger = new MergedWrites(graph);
    merger.needed.addAll(roots);
    Set<Node> followed = new HashSet<>();
    for (Node node : graph.nodes()) {
      merger.add(node);
      if (merger.writes.get(node) instanceof Write write && !followed.add(write.old())) {
        merger.needed.add(write.old());
      }
    }
    return merger.writes.isEmpty() ? graph : new Graph(roots, merger::definitionOf);
  }

  private void add(Node node) {
    Definition definition = graph.definitionOf(node);
    if (definition instanceof Definition.Assemble(List<Definition.Piece> pieces)) {
      int kept = 0;
      while (kept < pieces.size() && keeps(pieces.get(kept), pieces.getFirst(), node)) {
        kept++;
      }
      if (kept > 0) {
        Definition.Assemble rest = new Definition.Assemble(pieces.subList(kept, pieces.size()));
        Node old = pieces.getFirst().values().getFirst().node();
        List<Definition.Piece> written = ((Definition.Assemble) forwarded(rest)).pieces();
        writes.put(node, new Write(old, pieces.subList(0, kept), written));
        return;
      }
    }
    definitions.put(node, forwarded(definition));
  }

  /** Whether a piece leaves elements where they were, in the node that the first piece reads. */
  private static boolean keeps(Definition.Piece piece, Definition.Piece first, Node version) {
    Node old = first.values().getFirst().node();
    return old.size() == version.size()
        && old.element().equals(version.element())
        && IntStream.range(0, piece.values().size())
            .allMatch(
                field ->
                    piece.values().get(field).node() == old
                        && piece.values().get(field).layout().equals(piece.places().get(field)));
  }

  /** Only maps and pieces take operands of any strides. */
  private Definition forwarded(Definition definition) {
    boolean takesAny =
        definition instanceof Definition.Assemble
            || (definition instanceof Definition.Map map && map.tables().isEmpty());
    Definition forwarded =
        takesAny && !writes.isEmpty() ? definition.redirected(this::origin) : definition;
    forwarded.reads().forEach(view -> needed.add(view.node()));
    return forwarded;
  }

  /**
   * The view where its scalars were before they were written, or in the oldest version with them.
   */
  private View origin(View view) {
    Node node = view.node();
    while (view.layout().size() > 0 && writes.get(node) instanceof Write write) {
      for (Definition.Piece piece : write.written().reversed()) {
        if (mayOverlap(piece, view)) {
          return valuesIn(piece, view) instanceof View values ? values : view;
        }
      }
      node = write.old();
    }
    return new View(node, view.type(), view.layout());
  }

  private static boolean mayOverlap(Definition.Piece piece, View view) {
    long end = view.layout().highest() + view.type().byteSize();
    for (int field = 0; field < piece.places().size(); field++) {
      Layout place = piece.places().get(field);
      int width = piece.values().get(field).type().byteSize();
      if (place.lowest() < end && view.layout().lowest() < place.highest() + width) {
        return true;
      }
    }
    return false;
  }

  /** The piece's own values for a view, if it plainly has them all. */
  private static @Nullable View valuesIn(Definition.Piece piece, View view) {
    View values = piece.values().getFirst();
    Layout place = piece.places().getFirst();
    Layout within = view.layout().shifted(-place.offset());
    int width = view.type().byteSize();
    boolean hasAll =
        piece.values().size() == 1
            && values.type() == view.type()
            && place.isDense(width)
            && within.isAligned(width)
            && within.lowest() >= 0
            && within.highest() < place.size() * width;
    return hasAll && values.layout().through(within.inUnitsOf(width)) instanceof Layout layout
        ? values.with(layout)
        : null;
  }

  private Definition definitionOf(Node node) {
    return definitions.computeIfAbsent(node, this::merged);
  }

  /** The writes since the last version that is needed, but for those that a later one hides. */
  private Definition merged(Node version) {
    List<Definition.Piece> latestFirst = new ArrayList<>();
    Set<Object> hidden = new HashSet<>();
    Write write = Objects.requireNonNull(writes.get(version));
    while (true) {
      for (Definition.Piece piece : write.written().reversed()) {
        if (hidden.add(List.of(piece.places(), piece.values().stream().map(View::type).toList()))) {
          latestFirst.add(piece);
        }
      }
      if (needed.contains(write.old()) || !(writes.get(write.old()) instanceof Write earlier)) {
        return new Definition.Assemble(Lists.concat(write.kept(), latestFirst.reversed()));
      }
      write = earlier;
    }
  }
}
