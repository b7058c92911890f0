package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.TracedFunction;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries tangents from a trace's parameters to its results. */
final class ForwardPass {
  private final Map<Node, Tangent> tangents = new IdentityHashMap<>();

  private ForwardPass() {}

  static List<@Nullable NdArray> run(
      TracedFunction traced, List<? extends @Nullable NdArray> seeds, Masking masking) {
    ForwardPass pass = new ForwardPass();
    List<NdArray> sources = new ArrayList<>();
    for (int i = 0; i < seeds.size(); i++) {
      NdArray parameter = traced.parameters().get(i);
      if (seeds.get(i) instanceof NdArray seed) {
        sources.add(parameter);
        pass.tangents.put(
            Fields.nodeOf(parameter),
            new Tangent(Fields.viewsOf(parameter), Fields.split(seed), masking));
      }
    }
    ActiveSteps.between(traced, sources, traced.results()).forEach(pass::visit);
    List<@Nullable NdArray> results = new ArrayList<>();
    for (NdArray result : traced.results()) {
      List<@Nullable NdArray> fields = new ArrayList<>();
      Fields.viewsOf(result).forEach(view -> fields.add(pass.tangentOf(view)));
      results.add(Derivatives.joined(fields, result));
    }
    return results;
  }

  private void visit(Step step) {
    List<@Nullable NdArray> operands = Derivatives.nulls(step.reads().size());
    Masking masking = null;
    for (int i : step.active().stream().toArray()) {
      View read = step.reads().get(i);
      if (tangents.get(read.node()) instanceof Tangent tangent
          && tangent.at(read) instanceof NdArray operand) {
        operands.set(i, operand);
        masking = masking == null ? tangent.masking() : masking.and(tangent.masking());
      }
    }
    if (masking != null) {
      BitSet given = step.active();
      IntStream.range(0, operands.size())
          .filter(i -> operands.get(i) == null)
          .forEach(given::clear);
      Step active = step.withActive(given).with(masking);
      Rule rule = Rules.of(step.definition());
      tangents.put(
          step.node(),
          new Tangent(
              step.outputs(), rule.tangents(active, operands), masking.and(rule.masking(active))));
    }
  }

  private @Nullable NdArray tangentOf(View view) {
    return view.type().isFloat() && tangents.get(view.node()) instanceof Tangent tangent
        ? tangent.at(view)
        : null;
  }
}
