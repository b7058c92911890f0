package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Builds the function of one draft, inlining every node that the draft does not read from memory.
 */
final class ProducerBuilder {
  private final Graph graph;
  private final Placement placement;
  private final Slots slots;
  private final KernelDraft draft;
  private final FunctionBuilder function = FunctionBuilder.inlining();
  private final List<Input> inputs = new ArrayList<>();
  private final Map<Access, Integer> tables = new LinkedHashMap<>();
  private final Map<Input, Value> loaded = new HashMap<>();
  private final Map<Node, Value> constants = new IdentityHashMap<>();
  private final Map<Elements, List<Value>> inlined = new HashMap<>();
  private final List<Value> results = new ArrayList<>();

  private record Elements(Node node, Layout positions) {}

  ProducerBuilder(Graph graph, Placement placement, Slots slots, KernelDraft draft) {
    this.graph = graph;
    this.placement = placement;
    this.slots = slots;
    this.draft = draft;
  }

  /** Makes the function return these too. */
  void produce(List<View> views) {
    for (View view : views) {
      results.add(valueOf(view));
    }
  }

  /** Makes the function compute a map for its effects, whether or not it has results. */
  void run(Node node, Definition.Map map) {
    fieldsOf(node, map, Layout.dense(draft.shape, 1));
  }

  /** Makes the function apply another to operands of the draft's shape, and gives the results. */
  List<Value> run(ScalarFunction other, List<View> operands, List<View> own) {
    List<Value> arguments = new ArrayList<>();
    for (View operand : operands) {
      arguments.add(valueOf(operand));
    }
    return function.inline(
        other, arguments, function.constant(true), table -> numberOf(own.get(table)));
  }

  /** The fold, with its combiner reading the producer's tables, to which its own are added. */
  Fold adopt(Fold fold, List<View> own) {
    if (own.isEmpty()) {
      return fold;
    }
    Combiner combiner = fold.combiner();
    ScalarFunction renumbered =
        ScalarFunction.of(
            combiner.function().parameters(),
            (f, x) ->
                f.inline(
                    combiner.function(), x, f.constant(true), table -> numberOf(own.get(table))));
    return new Fold(
        new Combiner(renumbered, combiner.identity(), combiner.associative()),
        fold.finish(),
        fold.counts());
  }

  Producer build() {
    Producer producer =
        new Producer(
            Layout.dense(draft.shape, 1),
            function.build(results),
            inputs,
            List.copyOf(tables.keySet()));
    // A function of a record may use few of its fields.
    return producer.function().usedParameters().cardinality() < inputs.size()
        ? producer.withoutUnusedInputs()
        : producer;
  }

  private Value valueOf(View view) {
    Node node = view.node();
    int field = view.field();
    return switch (graph.definitionOf(node)) {
      // Equal constants stay apart: if they merged, the kernel's structure would depend on values.
      case Definition.Constant(long bits) when field >= 0 ->
          constants.computeIfAbsent(node, same -> parameter(new Input.Scalar(view.type(), bits)));
      case Definition.Positions _ when field >= 0 ->
          load(new Input.Position(Inlining.positions(view)));
      case Definition.Map map when placement.isInlined(node, draft) ->
          fieldsOf(node, map, Inlining.positions(view)).get(field);
      default -> load(slots.access(view));
    };
  }

  private List<Value> fieldsOf(Node node, Definition.Map map, Layout positions) {
    Elements elements = new Elements(node, positions);
    List<Value> fields = inlined.get(elements);
    if (fields == null) {
      List<View> operands = Objects.requireNonNull(Inlining.operandsAt(map, positions));
      fields = run(map.function(), operands, map.tables());
      inlined.put(elements, fields);
    }
    return fields;
  }

  private int numberOf(View table) {
    return tables.computeIfAbsent(slots.access(table), _ -> tables.size());
  }

  private Value load(Input input) {
    return loaded.computeIfAbsent(input, this::parameter);
  }

  private Value parameter(Input input) {
    inputs.add(input);
    return function.parameter(input.type());
  }
}
