package dev.fuselage.internal.graph;

import dev.fuselage.internal.memory.Layout;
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
 * Merges runs of writes to one array. A traced write makes a version that copies all the rest, and
 * so does its derivative. So a read goes straight to what was written, and a version that only the
 * next one needs is never made.
 */
public final class MergedWrites {
  /** Larger writes copy little, and are the steps of stencils, which the planner knows as such. */
  private static final double SMALL_SHARE = 0.25;

  private final double largestShare;
  private final Graph graph;
  private final Map<Node, Write> writes = new IdentityHashMap<>();
  private final Map<Node, Definition> definitions = new IdentityHashMap<>();

  /** The versions that something other than one next version needs. */
  private final Set<Node> needed = new HashSet<>();

  /** A version: the pieces that keep the old one's elements where they were, and then the rest. */
  private record Write(Node old, List<Definition.Piece> kept, List<Definition.Piece> written) {}

  private MergedWrites(Graph graph, double largestShare) {
    this.largestShare = largestShare;
    this.graph = graph;
  }

  /** A graph of the same values, in which the roots and the other nodes keep their identity. */
  public static Graph of(Graph graph, List<Node> roots) {
    return of(graph, roots, Double.POSITIVE_INFINITY);
  }

  /** The same for only the writes to a small part of an array. */
  public static Graph ofSmall(Graph graph, List<Node> roots) {
    return of(graph, roots, SMALL_SHARE);
  }

  private static Graph of(Graph graph, List<Node> roots, double largestShare) {
    MergedWrites merger = new MergedWrites(graph, largestShare);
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
    if (definition instanceof Definition.Assemble(List<Definition.Piece> pieces)
        && asWrite(node, pieces) instanceof Write write
        && countOf(write.written()) <= largestShare * node.size()) {
      Definition.Assemble rest =
          (Definition.Assemble) forwarded(new Definition.Assemble(write.written()));
      writes.put(node, new Write(write.old(), write.kept(), rest.pieces()));
    } else {
      definitions.put(node, forwarded(definition));
    }
  }

  private static @Nullable Write asWrite(Node version, List<Definition.Piece> pieces) {
    // A cotangent's pieces lie side by side, and those that keep elements may be anywhere.
    boolean areApart =
        countOf(pieces) == version.size()
            && pieces.stream()
                .allMatch(
                    piece ->
                        piece.values().stream()
                            .map(View::type)
                            .toList()
                            .equals(version.element().types()));
    Node old = null;
    List<Definition.Piece> kept = new ArrayList<>();
    List<Definition.Piece> written = new ArrayList<>();
    for (Definition.Piece piece : pieces) {
      Node source = old != null ? old : piece.values().getFirst().node();
      if ((areApart || written.isEmpty()) && keeps(piece, source, version)) {
        old = source;
        kept.add(piece);
      } else {
        written.add(piece);
      }
    }
    return old == null ? null : new Write(old, kept, written);
  }

  private static long countOf(List<Definition.Piece> pieces) {
    return pieces.stream().mapToLong(piece -> piece.places().getFirst().size()).sum();
  }

  /** Whether a piece leaves elements where they were in an old version. */
  private static boolean keeps(Definition.Piece piece, Node old, Node version) {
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
        latestFirst.addAll(write.kept().reversed());
        return new Definition.Assemble(List.copyOf(latestFirst.reversed()));
      }
      write = earlier;
    }
  }
}
