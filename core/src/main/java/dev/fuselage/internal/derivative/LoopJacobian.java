package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop with few active inputs, which carries the tangent of its state in each of them. */
final class LoopJacobian implements ReversibleLoop {
  private final ChainRule chain;
  private final Jacobian jacobian;
  private final ForwardSweep.LoopEnd end;

  LoopJacobian(ChainRule chain, Activity body, List<Value> inputs, List<Integer> activeInputs) {
    this.chain = chain;
    this.jacobian = new Jacobian(inputs, activeInputs);
    this.end = ForwardSweep.PLAIN.loop(inputs, jacobian.directions(body::ofLoopFrom));
  }

  static boolean suits(Activity body, List<Integer> activeInputs) {
    return !body.loads() && activeInputs.size() <= Jacobian.MOST_INPUTS;
  }

  @Override
  public List<Value> finalState() {
    return end.state();
  }

  @Override
  public List<@Nullable Differential> pullBack(List<@Nullable Differential> cotangents) {
    return jacobian.pullBack(chain, cotangents, end.tangents());
  }
}
