package dev.fuselage.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.memory.Element;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything about a graph that a plan depends on, and nothing of its memory. Graphs of equal
 * structure differ only in the contents of their sources, and in their {@link PlanArguments}.
 */
public final class Structure {
  private final Map<Node, Integer> numbers = new IdentityHashMap<>();
  private final List<Object> parts = new ArrayList<>();

  private final PlanArguments arguments;

  private Structure(PlanArguments arguments) {
    this.arguments = arguments;
  }

  /** A key that is equal for graphs of equal structure, node by node in {@link Graph#nodes}. */
  public static List<Object> of(Graph graph, List<Node> roots, PlanArguments arguments) {
    Structure structure = new Structure(arguments);
    for (Node node : graph.nodes()) {
      structure.add(node, graph.definitionOf(node));
    }
    for (Node root : roots) {
      structure.addNumber(root);
    }
    return structure.parts;
  }

  private void add(Node node, Definition definition) {
    numbers.put(node, numbers.size());
    parts.add(
        definition instanceof Definition.Overwritten
            ? Definition.Stored.class
            : definition.getClass());
    add(node.size(), node.element().byteSize());
    for (Element.Field field : node.element().fields()) {
      add(field.type(), field.offset());
    }
    parts.add(!(definition instanceof Definition.Source) && node.wasComputedBefore());
    parts.add(node.isSuperseded());
    switch (definition) {
      case Definition.Constant(long bits) ->
          parts.add(arguments.scalars().containsKey(node) ? Definition.Argument.class : bits);
      case Definition.Source _, Definition.Filter _ -> {}
      case Definition.Map map -> add(map.function(), map.space(), map.tables().size());
      case Definition.Reduce reduce -> addFold(reduce.fold(), reduce.axes(), reduce.tables());
      case Definition.Scan scan -> addFold(scan.fold(), scan.axis(), scan.tables());
      case Definition.Scatter scatter -> {
        addCombiner(scatter.combiner());
        parts.add(scatter.initial().size());
      }
      case Definition.AddAt adds -> add(adds.function(), adds.space(), adds.tables().size());
      case Definition.Assemble assemble -> {
        for (Definition.Piece piece : assemble.pieces()) {
          parts.add(piece.places());
        }
      }
      case Definition.Call call -> {
        parts.add(call.algorithm());
        call.outputs().forEach(output -> add(output.type(), output.place()));
      }
    }
    for (View view : definition.reads()) {
      addNumber(view.node());
      add(view.type(), arguments.layoutOf(view));
    }
  }

  // Records are taken apart because their own hashCode is linked on first use, which delays first
  // results.
  private void addFold(Fold fold, long axes, List<View> tables) {
    addCombiner(fold.combiner());
    add(fold.finish(), fold.counts(), axes, tables.size());
  }

  private void addCombiner(@Nullable Combiner combiner) {
    if (combiner != null) {
      add(combiner.function(), combiner.identity(), combiner.associative());
    }
  }

  private void addNumber(Node node) {
    parts.add(requireNonNull(numbers.get(node)));
  }

  private void add(Object... more) {
    Collections.addAll(parts, more);
  }
}
