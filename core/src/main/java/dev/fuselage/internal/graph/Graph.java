package dev.fuselage.internal.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The nodes that some roots need, with the definitions that they had when it was made. */
public final class Graph {
  private final List<Node> nodes = new ArrayList<>();
  private final Map<Node, Definition> definitions = new IdentityHashMap<>();

  private record Visit(Node node, Iterator<View> reads) {}

  /** Walks without recursion, as a traced function may be of any depth. */
  public Graph(List<Node> roots) {
    this(roots, Node::definition);
  }

  /** With the definitions that {@code lookUp} gives. */
  public Graph(List<Node> roots, Function<Node, Definition> lookUp) {
    Deque<Visit> path = new ArrayDeque<>();
    for (Node root : roots) {
      enter(root, lookUp, path);
      while (!path.isEmpty()) {
        if (path.element().reads().hasNext()) {
          enter(path.element().reads().next().node(), lookUp, path);
        } else {
          nodes.add(path.pop().node());
        }
      }
    }
  }

  /** Each node comes after those that it reads. */
  public List<Node> nodes() {
    return nodes;
  }

  public Definition definitionOf(Node node) {
    return Objects.requireNonNull(definitions.get(node));
  }

  /** As {@link Algorithm#holdsUsersCode}, of any call in it. */
  public boolean holdsUsersCode() {
    for (Node node : nodes()) {
      if (definitionOf(node) instanceof Definition.Call call && call.algorithm().holdsUsersCode()) {
        return true;
      }
    }
    return false;
  }

  private void enter(Node node, Function<Node, Definition> lookUp, Deque<Visit> path) {
    Definition definition = lookUp.apply(node);
    if (definitions.putIfAbsent(node, definition) == null) {
      path.push(new Visit(node, definition.reads().iterator()));
    }
  }
}
