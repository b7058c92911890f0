package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop with few active inputs, which carries the tangent of its state in each of them. */
final class LoopJacobian implements LoopPullback {
  /** With more, the tangents cost more than {@link LoopReversal}'s repeated passes. */
  private static final int MOST_INPUTS = 12;

  private final ChainRule chain;
  private final List<Value> inputs;
  private final List<Integer> activeInputs;
  private final ForwardSweep.LoopEnd end;

  LoopJacobian(ChainRule chain, Activity body, List<Value> inputs, List<Integer> activeInputs) {
    this.chain = chain;
    this.inputs = inputs;
    this.activeInputs = activeInputs;
    List<ForwardSweep.Direction> directions = new ArrayList<>();
    for (int input : activeInputs) {
      List<@Nullable Differential> unit = new ArrayList<>(Collections.nCopies(inputs.size(), null));
      unit.set(input, Differential.of(inputs.get(input).like(1)));
      directions.add(new ForwardSweep.Direction(body.ofLoopFrom(input), unit));
    }
    this.end = new ForwardSweep(new ChainRule(false), same -> same).loop(inputs, directions);
  }

  static boolean suits(Activity body, List<Integer> activeInputs) {
    return !body.loads() && activeInputs.size() <= MOST_INPUTS;
  }

  @Override
  public List<Value> finalState() {
    return end.state();
  }

  @Override
  public List<@Nullable Differential> pullBack(List<@Nullable Differential> cotangents) {
    List<@Nullable Differential> pulled = new ArrayList<>(Collections.nCopies(inputs.size(), null));
    for (int direction = 0; direction < activeInputs.size(); direction++) {
      int input = activeInputs.get(direction);
      for (int state = 1; state < cotangents.size(); state++) {
        if (cotangents.get(state) instanceof Differential cotangent
            && end.tangents().get(direction).get(state) instanceof Differential slope) {
          Differential term = chain.times(cotangent, slope.raw()).of(inputs.get(input).type());
          pulled.set(
              input, Differential.sum(pulled.get(input), Differential.where(slope.taken(), term)));
        }
      }
    }
    return pulled;
  }
}
