package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A map that is part of another operation, differentiated by the rule for maps. */
final class InnerMap {
  private final Definition.Map map;
  private final Node node;
  private final Rule rule;

  /** The derivatives that reverse mode gives. */
  record Cotangents(List<@Nullable NdArray> ofOperands, List<Contribution> ofTables) {}

  /** The operands broadcast to the shape of the first. */
  InnerMap(ScalarFunction function, List<NdArray> operands, List<View> tables) {
    long[] shape = operands.getFirst().shape();
    this.map =
        new Definition.Map(
            Layout.dense(shape, 1), function, Nodes.viewsOf(operands, shape), tables);
    this.node = Nodes.of(map, function.resultTypes(), shape);
    this.rule = Rules.of(map);
  }

  /** From a tangent for each of the first few operands and tables. They have the map's shape. */
  List<@Nullable NdArray> tangents(List<@Nullable NdArray> given, Masking masking) {
    BitSet active = new BitSet();
    IntStream.range(0, given.size()).filter(i -> given.get(i) != null).forEach(active::set);
    Step step = stepOf(active, masking);
    if (step.active().isEmpty()) {
      return Derivatives.nulls(map.function().results().size());
    }
    List<@Nullable NdArray> seeds = Derivatives.nulls(map.reads().size());
    for (int i : step.active().stream().toArray()) {
      NdArray seed = Objects.requireNonNull(given.get(i));
      seeds.set(i, i < map.operands().size() ? whole(seed) : seed);
    }
    return Derivatives.each(rule.tangents(step, seeds), this::whole);
  }

  /** Those of the wanted operands and tables. A table's contribution has its number among both. */
  Cotangents cotangents(List<@Nullable NdArray> results, BitSet wanted, Masking masking) {
    List<@Nullable NdArray> ofOperands = Derivatives.nulls(map.operands().size());
    List<Contribution> ofTables = new ArrayList<>();
    Step step = stepOf(wanted, masking);
    if (!step.active().isEmpty() && results.stream().anyMatch(Objects::nonNull)) {
      for (Contribution term : rule.cotangents(step, results)) {
        int index = term.operand();
        if (index < ofOperands.size()) {
          ofOperands.set(index, Derivatives.sum(ofOperands.get(index), whole(term.values())));
        } else {
          ofTables.add(term);
        }
      }
    }
    return new Cotangents(ofOperands, ofTables);
  }

  private Step stepOf(BitSet active, Masking masking) {
    Step step = new Step(node, map, active, masking);
    return active.isEmpty() ? step : step.withActive(rule.varying(step));
  }

  private NdArray whole(NdArray values) {
    return values.broadcastTo(map.space().shape());
  }
}
