package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.TracedFunction;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries cotangents from a trace's results back to its parameters. */
final class ReversePass {
  private final Map<Node, Cotangent> cotangents = new IdentityHashMap<>();

  private ReversePass() {}

  static List<@Nullable NdArray> run(
      TracedFunction traced, List<? extends @Nullable NdArray> seeds, Masking masking) {
    ReversePass pass = new ReversePass();
    List<NdArray> sinks = new ArrayList<>();
    for (int i = 0; i < seeds.size(); i++) {
      if (seeds.get(i) instanceof NdArray seed) {
        sinks.add(traced.results().get(i));
        List<View> fields = Fields.viewsOf(sinks.getLast());
        List<NdArray> values = Fields.split(seed);
        for (int field = 0; field < fields.size(); field++) {
          pass.add(fields.get(field), values.get(field), masking);
        }
      }
    }
    ActiveSteps.between(traced, traced.parameters(), sinks).reversed().forEach(pass::visit);
    List<@Nullable NdArray> derivatives = new ArrayList<>();
    for (NdArray parameter : traced.parameters()) {
      derivatives.add(
          pass.cotangents.get(Fields.nodeOf(parameter)) instanceof Cotangent cotangent
              ? Derivatives.joined(cotangent.totals(Fields.viewsOf(parameter)), parameter)
              : null);
    }
    return derivatives;
  }

  private void visit(Step step) {
    if (cotangents.remove(step.node()) instanceof Cotangent cotangent) {
      List<@Nullable NdArray> results = cotangent.totals(step.outputs());
      Step masked = step.with(cotangent.masking());
      Rule rule = Rules.of(step.definition());
      Masking masking = masked.masking().and(rule.masking(masked));
      for (Contribution term : rule.cotangents(masked, results)) {
        add(step.reads().get(term.operand()).with(term.place()), term.values(), masking);
      }
    }
  }

  private void add(View view, NdArray values, Masking masking) {
    if (view.type().isFloat() && view.layout().size() > 0) {
      cotangents.computeIfAbsent(view.node(), _ -> new Cotangent()).add(view, values, masking);
    }
  }
}
