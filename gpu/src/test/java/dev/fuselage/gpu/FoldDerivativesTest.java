package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.ConvolveMode;
import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.Ufunc;
import dev.fuselage.type.DType;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** A device gives what the CPU does for the derivatives of reductions, scans and scatters. */
class FoldDerivativesTest {
  @Test
  void reductionsAndScans() {
    assertCloseOnBoth(x -> x.prod(1).add(x.rint().add(x).max(1)).add(x.cumprod(1).mean(1)));
  }

  @Test
  void scatters() {
    assertCloseOnBoth(
        x -> {
          NdArray target = x.get(0).copy();
          Ufunc.MULTIPLY.at(target, x.mul(20).astype(DType.INT64), x);
          return target;
        });
  }

  @Test
  void aConvolution() {
    assertCloseOnBoth(x -> Nd.convolve(x.ravel(), x.get(0), ConvolveMode.SAME).square());
  }

  private static void assertCloseOnBoth(UnaryOperator<NdArray> function) {
    Program gradient = Program.of(x -> function.apply(x).sum()).grad(0);
    NdArray x = RandomKey.of(1).uniform(0.5, 1.5, 4, 40).eval();
    NdArray got = Components.device().call(() -> gradient.call(x)).on(Device.cpu());
    assertThat(Nd.allclose(got, Device.cpu().call(() -> gradient.call(x)), 1e-12, 1e-12)).isTrue();
  }
}
