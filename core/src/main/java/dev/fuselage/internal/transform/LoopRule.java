package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.array.Iterations;
import dev.fuselage.internal.array.LoopCall;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Subsets;
import dev.fuselage.internal.plan.Lists;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Forward mode is a loop that carries tangents beside the state. {@link LoopPullback} has the rest.
 */
final class LoopRule implements Rule {
  private final Iteration iteration;

  LoopRule(Iteration iteration) {
    this.iteration = iteration;
  }

  @Override
  public BitSet varying(Step step) {
    LoopCall loop = new LoopCall(iteration, step.operands());
    BitSet operands = activity(loop, step).arguments();
    operands.and(step.active());
    return operands;
  }

  @Override
  public Masking masking(Step step) {
    return activity(new LoopCall(iteration, step.operands()), step).masking();
  }

  @Override
  public List<@Nullable NdArray> tangents(Step step, List<@Nullable NdArray> given) {
    LoopCall loop = new LoopCall(iteration, step.operands());
    LoopActivity activity = activity(loop, step);
    int stateCount = loop.stateCount();
    int firstCapture = loop.firstCapture();
    BitSet active = activity.arguments();
    BitSet state = active.get(0, stateCount);
    BitSet items = Subsets.within(active, stateCount, firstCapture);
    BitSet captures = Subsets.within(active, firstCapture, given.size());
    List<NdArray> operands = loop.operands();
    List<NdArray> tangents = Derivatives.orZeros(given, operands);
    Masking masking =
        step.masking()
            .and(activity.masking())
            .and(
                state.stream().anyMatch(i -> given.get(i) == null) ? Masking.UNREAD : Masking.NONE);
    Iterations.Body body =
        (number, carried, rows) -> {
          int itemCount = firstCapture - stateCount;
          List<NdArray> arguments =
              loop.arguments(carried.subList(0, stateCount), rows.subList(0, itemCount));
          List<NdArray> seeds = new ArrayList<>(carried.subList(stateCount, carried.size()));
          seeds.addAll(rows.subList(itemCount, rows.size()));
          seeds.addAll(Subsets.pick(tangents, captures));
          Derivatives.Derived next =
              Derivatives.jvp(
                  some -> loop.step(number, Subsets.replaced(arguments, active, some)),
                  Subsets.pick(arguments, active),
                  seeds,
                  masking);
          return Lists.concat(
              next.results().subList(0, stateCount),
              Subsets.pick(
                  Derivatives.orZeros(next.derivatives(), next.results()), activity.results()));
        };
    Iterator<NdArray> computed =
        Iterations.run(
                iteration.count(),
                Lists.concat(operands.subList(0, stateCount), Subsets.pick(tangents, state)),
                stateCount + state.get(0, loop.firstKept()).cardinality(),
                Lists.concat(
                    operands.subList(stateCount, firstCapture), Subsets.pick(tangents, items)),
                body)
            .iterator();
    List<@Nullable NdArray> results = Derivatives.nulls(step.outputs().size());
    for (int i = 0; i < results.size(); i++) {
      results.set(i, activity.results().get(loop.firstKept() + i) ? computed.next() : null);
    }
    return results;
  }

  @Override
  public List<Contribution> cotangents(Step step, List<@Nullable NdArray> results) {
    LoopCall loop = new LoopCall(iteration, step.operands());
    List<@Nullable NdArray> seeds = Derivatives.nulls(loop.firstKept());
    seeds.addAll(results);
    BitSet sinks = Subsets.<@Nullable NdArray>where(seeds, Objects::nonNull);
    LoopActivity activity = LoopActivity.between(loop, step.active(), sinks);
    if (activity.arguments().isEmpty()) {
      return List.of();
    }
    if (!iteration.isCounted()) {
      throw new NotDifferentiableException(
          "a loop whose number of steps depends on the data, as Loops.repeatWhile's does, has no"
              + " derivative in reverse mode; use jvp, or a loop with a fixed number of steps");
    }
    return step.contributions(new LoopPullback(loop, activity, seeds, step.masking()).run());
  }

  private static LoopActivity activity(LoopCall loop, Step step) {
    BitSet results = new BitSet();
    results.set(loop.firstKept(), loop.traced().results().size());
    return LoopActivity.between(loop, step.active(), results);
  }
}
