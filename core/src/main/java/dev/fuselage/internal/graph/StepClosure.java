package dev.fuselage.internal.graph;

import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link StepGraph} of what a loop's body did to stand-ins. Whatever does not depend on
 * those is left outside, to be computed once, and so is any state or item that no result needs.
 */
public final class StepClosure {
  /** In additions. More is worth computing once, before the loop. */
  private static final int MOST_GENERATING_COST = 8;

  private final Port number;
  private final List<Port> state;
  private final List<Port> items;
  private final Graph graph;

  /** For each node that depends on a stand-in, and each that is generated, its copy in the step. */
  private final Map<Node, Node> inside = new IdentityHashMap<>();

  private final Set<Node> varying = new HashSet<>();
  private final Map<Capture, Port> captures = new LinkedHashMap<>();
  private final Set<Node> roots = new HashSet<>();

  /** A view from outside, and whether its strides must stay as they are. */
  private record Capture(View view, boolean keepsStrides) {}

  /**
   * The step, and what it takes.
   *
   * @param state which of the given state it carries
   * @param items which of the given items it reads
   */
  public record Closed(StepGraph step, BitSet state, BitSet items, List<View> captured) {}

  private StepClosure(Port number, List<Port> state, List<Port> items, List<Port> results) {
    this.number = number;
    this.state = state;
    this.items = items;
    this.graph = graphAfter(number, Port.nodesOf(results));
    varying.add(number.node());
    varying.addAll(Port.nodesOf(state));
    varying.addAll(Port.nodesOf(items));
  }

  /**
   * Closes a step whose results are copies made for the purpose, by {@link Port#copyOf}.
   *
   * @param wanted the state that must be carried, whether or not anything reads it
   */
  public static Closed of(
      Port number,
      List<Port> state,
      List<Port> items,
      List<Port> next,
      List<Port> outputs,
      BitSet wanted) {
    List<Port> results = new ArrayList<>(outputs);
    BitSet carried = new BitSet();
    Set<Node> read;
    BitSet added = wanted;
    do {
      added.stream().forEach(i -> results.add(next.get(i)));
      carried.or(added);
      read = new HashSet<>(graphAfter(number, Port.nodesOf(results)).nodes());
      added = among(state, read);
      added.andNot(carried);
    } while (!added.isEmpty());
    BitSet used = among(items, read);
    StepClosure closure =
        new StepClosure(number, Subsets.pick(state, carried), Subsets.pick(items, used), results);
    StepGraph step = closure.close(Subsets.pick(next, carried), outputs);
    List<View> captured = closure.captures.keySet().stream().map(Capture::view).toList();
    return new Closed(step, carried, used, captured);
  }

  private StepGraph close(List<Port> next, List<Port> outputs) {
    Set<Node> copies = new HashSet<>(Port.nodesOf(next));
    copies.addAll(Port.nodesOf(outputs));
    for (Node node : graph.nodes()) {
      Definition definition = graph.definitionOf(node);
      if (!copies.contains(node)
          && definition.reads().stream().anyMatch(view -> varying.contains(view.node()))) {
        varying.add(node);
        inside.put(node, enclosed(node, definition));
      }
    }
    List<Port> nextInside = next.stream().map(this::result).toList();
    List<Port> outputsInside = outputs.stream().map(this::result).toList();
    return new StepGraph(
        number, state, items, List.copyOf(captures.values()), nextInside, outputsInside);
  }

  /** The node that a copy is of, if that can be a result by itself; or else the copy. */
  private Port result(Port copy) {
    Definition definition = copy.node().definition();
    Node source = definition.reads().getFirst().node();
    Port whole = new Port(source, copy.layout());
    boolean isWhole =
        varying.contains(source)
            && source.size() == copy.node().size()
            && source.element().equals(copy.node().element())
            && whole.fields().equals(definition.reads());
    return new Port(
        isWhole && inside.get(source) instanceof Node own && roots.add(own)
            ? own
            : enclosed(copy.node(), definition),
        copy.layout());
  }

  private Node enclosed(Node node, Definition definition) {
    return new Node(
        node.element(), node.size(), definition.redirected(view -> enclosed(view, definition)));
  }

  private View enclosed(View view, Definition reader) {
    Node node = view.node();
    if (varying.contains(node)) {
      return new View(inside.getOrDefault(node, node), view.type(), view.layout());
    }
    boolean isTable = reader.tables().contains(view);
    // A kernel needs no memory for these, unless it reaches them by their addresses.
    if (!isTable
        && !(reader instanceof Definition.Call)
        && generated(node, MOST_GENERATING_COST) instanceof Node own) {
      return new View(own, view.type(), view.layout());
    }
    if (isTable) {
      return tableFor(view);
    }
    // The derivative in a number that is spread over the state then adds up element by element, and
    // is summed once, after the loop.
    long[] shape = view.layout().shape();
    boolean staysSpread =
        reader instanceof Definition.Map
            && state.stream().anyMatch(port -> Arrays.equals(port.shape(), shape));
    View taken = staysSpread ? view : view.with(view.layout().withoutRepeats());
    View parameter = parameterFor(new Capture(taken, false));
    return parameter.with(parameter.layout().broadcastTo(shape));
  }

  /** A copy of a node that little work makes from constants and positions; null for any other. */
  private @Nullable Node generated(Node node, int budget) {
    if (inside.get(node) instanceof Node known) {
      return known;
    }
    Definition definition = node.definition();
    if (definition instanceof Definition.Map map) {
      int left = budget - Math.max(map.function().cost(), 1);
      if (left < 0
          || !map.function().isPlainArithmetic()
          || !map.tables().isEmpty()
          || map.operands().stream().anyMatch(view -> generated(view.node(), left / 2) == null)) {
        return null;
      }
    } else if (!(definition instanceof Definition.Constant
        || definition instanceof Definition.Positions)) {
      return null;
    }
    Definition copy =
        definition.redirected(
            view ->
                new View(
                    Objects.requireNonNull(inside.get(view.node())), view.type(), view.layout()));
    inside.put(node, new Node(node.element(), node.size(), copy));
    return inside.get(node);
  }

  /** A table that holds an element twice is taken as the run of memory that it lies in. */
  private View tableFor(View table) {
    Layout distinct = table.layout().withoutRepeats();
    int size = table.type().byteSize();
    if (distinct.size() > 0 && distinct.isAligned(size) && mayOverlap(distinct)) {
      long[] length = {(distinct.highest() - distinct.lowest()) / size + 1};
      View run = table.with(Layout.dense(length, size).shifted(distinct.lowest()));
      return parameterFor(new Capture(run, true)).with(table.layout().shifted(-distinct.lowest()));
    }
    View parameter = parameterFor(new Capture(table.with(distinct), true));
    return parameter.with(parameter.layout().broadcastTo(table.layout().shape()));
  }

  private static boolean mayOverlap(Layout layout) {
    long reach = 0;
    int[] order = layout.axesByStride();
    for (int i = order.length - 1; i >= 0; i--) {
      long stride = Math.abs(layout.stride(order[i]));
      if (layout.extent(order[i]) > 1 && stride <= reach) {
        return true;
      }
      reach += stride * (layout.extent(order[i]) - 1);
    }
    return false;
  }

  private View parameterFor(Capture capture) {
    return captures.computeIfAbsent(capture, StepClosure::newParameter).fields().getFirst();
  }

  private static Port newParameter(Capture capture) {
    Element element = Element.of(capture.view().type());
    Layout layout = capture.view().layout();
    if (!capture.keepsStrides() || layout.size() == 0) {
      return Port.parameter(element, layout.shape());
    }
    Layout own = layout.shifted(-layout.lowest());
    long size = Math.ceilDiv(own.highest(), element.byteSize()) + 1;
    return new Port(new Node(element, size, new Definition.Argument(0)), own);
  }

  /** The walk stops at what is older than the step's number, the first of its stand-ins. */
  private static Graph graphAfter(Port number, List<Node> roots) {
    return new Graph(
        roots,
        node -> node.mayDependOn(number.node()) ? node.definition() : new Definition.Argument(0));
  }

  private static BitSet among(List<Port> ports, Set<Node> nodes) {
    return Subsets.where(ports, port -> nodes.contains(port.node()));
  }
}
