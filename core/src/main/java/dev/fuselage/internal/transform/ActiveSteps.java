package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.TracedFunction;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the steps that a derivative passes through: those that vary with the chosen parameters, and
 * with which the chosen results vary. What has no rule is refused only if it is among them.
 */
final class ActiveSteps {
  private final Set<Node> varying = new HashSet<>();
  private final TravellingBits bits = new TravellingBits(varying::contains);
  private final List<Step> steps = new ArrayList<>();

  /** The views through which each node's derivative is read. */
  private final Map<Node, List<View>> needed = new HashMap<>();

  private ActiveSteps() {}

  /** The steps, each after those that it reads. */
  static List<Step> between(TracedFunction traced, List<NdArray> sources, List<NdArray> sinks) {
    return from(traced, sources).leadingTo(sinks);
  }

  /**
   * Follows some parameters through a trace. An integer among them holds a varying float's bits.
   */
  static ActiveSteps from(TracedFunction traced, List<NdArray> sources) {
    ActiveSteps search = new ActiveSteps();
    for (NdArray source : sources) {
      if (source.dtype().isInteger()) {
        search.bits.startIn(Fields.nodeOf(source));
      } else {
        search.varying.add(Fields.nodeOf(source));
      }
    }
    for (Node node : traced.graph().nodes()) {
      search.visit(node, traced.graph().definitionOf(node));
    }
    return search;
  }

  /** Whether an array holds varying floats, or their bits. */
  boolean reaches(NdArray array) {
    return Fields.viewsOf(array).stream().anyMatch(view -> isActive(view) || bits.areReadBy(view));
  }

  boolean makesFloatsOfBits() {
    return bits.becomeFloats()
        || steps.stream()
            .flatMap(step -> step.active().stream().mapToObj(step.reads()::get))
            .anyMatch(view -> !FloatViews.readsAsWritten(view));
  }

  private void visit(Node node, Definition definition) {
    List<View> reads = definition.reads();
    BitSet active = new BitSet();
    for (int i = 0; i < reads.size(); i++) {
      active.set(i, isActive(reads.get(i)));
    }
    if (bits.becomeFloatsIn(node, definition, active)) {
      varying.add(node);
    }
    if (active.isEmpty()) {
      return;
    }
    Step step = new Step(node, definition, active, Masking.NONE);
    if (definition instanceof Definition.Assemble
        || step.outputs().stream().anyMatch(output -> output.type().isFloat())) {
      BitSet effective = Rules.of(definition).varying(step);
      if (!effective.isEmpty()) {
        varying.add(node);
        steps.add(step.withActive(effective));
      }
    }
  }

  private List<Step> leadingTo(List<NdArray> sinks) {
    for (NdArray sink : sinks) {
      Fields.viewsOf(sink).stream().filter(this::isActive).forEach(this::need);
    }
    List<Step> kept = new ArrayList<>();
    for (Step step : steps.reversed()) {
      if (needed.get(step.node()) instanceof List<View> uses) {
        kept.add(step.readThrough(uses));
        step.active().stream().forEach(i -> need(step.reads().get(i)));
      }
    }
    bits.requireNoFloatsIn(needed.keySet());
    return kept.reversed();
  }

  private void need(View view) {
    if (!FloatViews.readsAsWritten(view)) {
      throw FloatViews.reinterpretation();
    }
    needed.computeIfAbsent(view.node(), _ -> new ArrayList<>()).add(view);
  }

  private boolean isActive(View view) {
    return view.type().isFloat()
        && view.layout().size() > 0
        && (varying.contains(view.node())
            || (bits.areIn(view.node()) && !FloatViews.readsAsWritten(view)));
  }
}
