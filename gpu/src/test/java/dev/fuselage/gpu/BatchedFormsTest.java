package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.Signal;
import dev.fuselage.Vec;
import dev.fuselage.function.Ordering;
import org.junit.jupiter.api.Test;

/** A device gives what the CPU does for the forms that only vmap makes. */
class BatchedFormsTest {
  @Test
  void eachLineHasAFilterOfItsOwn() {
    assertCloseOnBoth(
        Program.of((taps, x) -> Signal.lfilter(taps, taps.add(Nd.eye(3).slice("0").mul(4)), x, 0)));
  }

  @Test
  void eachExampleHasATableAndAScatterOfItsOwn() {
    assertCloseOnBoth(Program.of((weights, x) -> weights.take(x.argmax(1)).square().sum()).grad(0));
  }

  @Test
  void eachExampleHasAComparatorOfItsOwn() {
    assertCloseOnBoth(
        Program.of(
            (weights, x) -> {
              Vec<Double> keys = x.ravel().asVec(Double.class);
              Ordering<Long> byKey = (i, j) -> Double.compare(keys.get(i), keys.get(j));
              return Vec.range(9).sort(byKey).toNdArray().mul(weights.sum());
            }));
  }

  private static void assertCloseOnBoth(Program one) {
    NdArray weights = RandomKey.of(1).random(5, 3).eval();
    NdArray x = RandomKey.of(2).random(5, 20, 3).eval();
    NdArray got = Components.device().call(() -> one.vmap().call(weights, x)).on(Device.cpu());
    NdArray wanted = Device.cpu().call(() -> one.vmap().call(weights, x));
    assertThat(Nd.allclose(got, wanted, 1e-12, 1e-12)).isTrue();
  }
}
