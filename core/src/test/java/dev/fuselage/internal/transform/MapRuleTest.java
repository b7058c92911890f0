package dev.fuselage.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import org.junit.jupiter.api.Test;

class MapRuleTest {
  private static final NdArray X = RandomKey.of(1).normal(0, 1, 4, 5).eval();
  private static final NdArray Y = RandomKey.of(2).normal(0, 1, 5).eval();

  @Test
  void ufuncsBroadcastAndBranch() {
    Checks.twice((x, y) -> x.mul(y).tanh().div(y.exp()).sub(x), X, Y);
    Checks.twice((x, y) -> Nd.where(x.greater(0), x.sqrt().mul(y), y.abs()), X, Y);
    Checks.twice((x, y) -> Nd.maximum(x, y).mul(x.floor()), X, Y);
  }

  @Test
  void gathersAddToWhatTheyRead() {
    NdArray picks = Nd.array(new long[] {3, 0, 3, -1, 1});
    Checks.twice((x, y) -> x.get(picks).mul(y.get(picks)), X, Y);
    Checks.twice((x, y) -> x.slice("::-1, ::2").get(picks).square(), X, Y);
    Checks.twice((x, y) -> x.transpose().get(picks, picks).mul(y), X, Y);
    Checks.twice((x, y) -> y.broadcastTo(4, 5).get(picks).sin(), X, Y);
  }
}
