package dev.fuselage.internal.transform;

import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.LoopCall;
import dev.fuselage.internal.array.TracedFunction;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Subsets;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a derivative passes through in a loop. State that starts constant may come to vary after a
 * few steps, and state that is no result may matter to one, so both are found as fixed points.
 *
 * @param arguments those of a step that vary, and that the wanted results vary with
 * @param results the same state after the step, and those of the wanted outputs that vary
 * @param masking the zeros that a step may put in derivatives
 */
record LoopActivity(BitSet arguments, BitSet results, Masking masking) {

  /** Between some of the loop's operands, and some of a step's results. */
  static LoopActivity between(LoopCall loop, BitSet sources, BitSet sinks) {
    TracedFunction traced = loop.traced();
    int stateCount = loop.stateCount();
    BitSet every = new BitSet();
    every.set(0, traced.results().size());
    BitSet varying =
        Subsets.grown(sources, known -> resultsOf(traced, known, every).get(0, stateCount));
    BitSet wanted =
        Subsets.grown(sinks, known -> argumentsOf(traced, varying, known).get(0, stateCount));
    BitSet arguments = argumentsOf(traced, varying, wanted);
    BitSet carried = wanted.get(0, stateCount);
    carried.and(varying);
    arguments.or(carried);
    BitSet results = resultsOf(traced, arguments, wanted);
    results.and(wanted);
    results.or(carried);
    Masking masking = Masking.NONE;
    for (Step step : steps(traced, arguments, results)) {
      masking = masking.and(Rules.of(step.definition()).masking(step));
      masking = readsAll(step) ? masking : masking.and(Masking.UNREAD);
    }
    return new LoopActivity(arguments, results, masking);
  }

  private static BitSet resultsOf(TracedFunction traced, BitSet sources, BitSet sinks) {
    Set<Node> varying = new HashSet<>();
    steps(traced, sources, sinks).forEach(step -> varying.add(step.node()));
    return Subsets.where(
        traced.results(),
        result -> result.dtype().isFloat() && varying.contains(Fields.nodeOf(result)));
  }

  private static BitSet argumentsOf(TracedFunction traced, BitSet sources, BitSet sinks) {
    Set<Node> read = new HashSet<>();
    for (Step step : steps(traced, sources, sinks)) {
      step.active().stream().forEach(i -> read.add(step.reads().get(i).node()));
    }
    return LoopCall.among(traced.parameters(), read);
  }

  private static List<Step> steps(TracedFunction traced, BitSet sources, BitSet sinks) {
    return ActiveSteps.between(
        traced, Subsets.pick(traced.parameters(), sources), Subsets.pick(traced.results(), sinks));
  }

  private static boolean readsAll(Step step) {
    return step.active().stream()
        .mapToObj(step.reads()::get)
        .allMatch(view -> view.layout().distinctSize() >= view.node().size());
  }
}
