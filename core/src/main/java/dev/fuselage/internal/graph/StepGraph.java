package dev.fuselage.internal.graph;

import java.util.List;

/**
 * One step of a loop, as a graph that reads nothing but its parameters and constants. So it keeps
 * no array alive, and two of the same structure are equal.
 *
 * <p>Its results are distinct nodes, none of them a source. Items and captures have one field each.
 */
public final class StepGraph {
  private final Port number;
  private final List<Port> state;
  private final List<Port> items;
  private final List<Port> captures;
  private final List<Port> next;
  private final List<Port> outputs;
  private final Graph graph;
  private final List<Object> structure;
  private final int hash;

  StepGraph(
      Port number,
      List<Port> state,
      List<Port> items,
      List<Port> captures,
      List<Port> next,
      List<Port> outputs) {
    this.number = number;
    this.state = List.copyOf(state);
    this.items = List.copyOf(items);
    this.captures = List.copyOf(captures);
    this.next = List.copyOf(next);
    this.outputs = List.copyOf(outputs);
    List<List<Port>> groups = List.of(List.of(number), state, items, captures, next, outputs);
    List<Node> ends = Port.nodesOf(groups.stream().flatMap(List::stream).toList());
    this.graph = new Graph(ends);
    this.structure = Structure.of(graph, ends, PlanArguments.NONE);
    groups.forEach(group -> structure.add(group.stream().map(Port::layout).toList()));
    this.hash = structure.hashCode();
  }

  /** The step's number, one I64 that counts from 0. */
  public Port number() {
    return number;
  }

  public List<Port> state() {
    return state;
  }

  /** One row of each array that the loop runs along. */
  public List<Port> items() {
    return items;
  }

  /** What is the same at every step. */
  public List<Port> captures() {
    return captures;
  }

  /** The state after the step. */
  public List<Port> next() {
    return next;
  }

  public List<Port> outputs() {
    return outputs;
  }

  public Graph graph() {
    return graph;
  }

  /** Whether a step may throw, or has a loop of its own that need not end. */
  public boolean mayFail() {
    return graph.nodes().stream().anyMatch(Node::mayFail);
  }

  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof StepGraph that
            && hash == that.hash
            && structure.equals(that.structure));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
