package dev.fuselage.internal.transform;

import dev.fuselage.internal.array.LoopCall;
import dev.fuselage.internal.array.TracedFunction;
import dev.fuselage.internal.graph.Subsets;
import java.util.BitSet;

/**
 * Where {@link TravellingBits} go in a loop, which may carry them from one step to the next.
 *
 * @param leave whether its integer results may hold some
 * @param becomeFloats whether a step may make floats of those that it is given
 */
record LoopBits(boolean leave, boolean becomeFloats) {

  /** For the operands that are varying floats, or integers that hold such bits. */
  static LoopBits of(LoopCall loop, BitSet sources) {
    TracedFunction traced = loop.traced();
    BitSet carriers =
        Subsets.grown(
            sources,
            known ->
                Subsets.where(traced.results(), search(traced, known)::reaches)
                    .get(0, loop.stateCount()));
    ActiveSteps search = search(traced, carriers);
    return new LoopBits(
        traced.results().stream().anyMatch(one -> one.dtype().isInteger() && search.reaches(one)),
        search.makesFloatsOfBits()
            && Subsets.pick(traced.parameters(), carriers).stream()
                .anyMatch(one -> one.dtype().isInteger()));
  }

  private static ActiveSteps search(TracedFunction traced, BitSet sources) {
    return ActiveSteps.from(traced, Subsets.pick(traced.parameters(), sources));
  }
}
