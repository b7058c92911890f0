package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reverse mode by forward mode: a direction for each active input, and then sums of products. */
record Jacobian(List<Value> inputs, List<Integer> active) {
  /** With more, the tangents cost more than {@link LoopReversal}'s repeated passes. */
  static final int MOST_INPUTS = 12;

  /** Each has a tangent of 1 for one input, of which the activity is asked. */
  List<ForwardSweep.Direction> directions(IntFunction<Activity> activityFrom) {
    List<ForwardSweep.Direction> directions = new ArrayList<>();
    for (int input : active) {
      List<@Nullable Differential> unit = zeros();
      unit.set(input, Differential.of(inputs.get(input).like(1)));
      directions.add(new ForwardSweep.Direction(activityFrom.apply(input), unit));
    }
    return directions;
  }

  /** The cotangents of the inputs, from the outputs' own and their tangents in each direction. */
  List<@Nullable Differential> pullBack(
      ChainRule chain,
      List<@Nullable Differential> cotangents,
      List<List<@Nullable Differential>> tangents) {
    List<@Nullable Differential> pulled = zeros();
    for (int direction = 0; direction < active.size(); direction++) {
      int input = active.get(direction);
      for (int output = 0; output < cotangents.size(); output++) {
        if (cotangents.get(output) instanceof Differential cotangent
            && tangents.get(direction).get(output) instanceof Differential slope) {
          Differential term = chain.times(cotangent, slope.raw()).of(inputs.get(input).type());
          pulled.set(
              input, Differential.sum(pulled.get(input), Differential.where(slope.taken(), term)));
        }
      }
    }
    return pulled;
  }

  private List<@Nullable Differential> zeros() {
    return new ArrayList<>(Collections.nCopies(inputs.size(), null));
  }
}
