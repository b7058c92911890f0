package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.Ufunc;
import dev.fuselage.type.DType;
import org.junit.jupiter.api.Test;

/** A lambda's loops are differentiated on a device, where its loads become atomic additions. */
class DeviceLambdaDerivativesTest {
  private static final NdArray RATES = RandomKey.of(1).random(20).eval();
  private static final NdArray STARTS = RandomKey.of(2).random(1500).eval();

  private static final Program GROWTH =
      Program.of(
          (rates, starts) ->
              Ufunc.of(
                      (Double start) -> {
                        double value = start;
                        for (int year = 0; year < rates.size() && value < 2; year++) {
                          double rate = rates.at(year).getDouble();
                          value += value > 0.1 ? rate * Math.sqrt(value - 0.1) / 4 : rate / 9;
                        }
                        return value * value;
                      })
                  .apply(starts)
                  .sum());

  @Test
  void inAnArgument() {
    assertAgrees(GROWTH.grad(1), RATES);
  }

  @Test
  void inACapturedTable() {
    assertAgrees(GROWTH.grad(0), RATES);
    assertAgrees(GROWTH.grad(0), RATES.astype(DType.FLOAT32));
  }

  private static void assertAgrees(Program gradient, NdArray rates) {
    NdArray got = gradient.call(rates.on(Components.device()), STARTS.on(Components.device()));
    assertThat(got.device()).isEqualTo(Components.device());
    double tolerance = rates.dtype().equals(DType.FLOAT32) ? 1e-4 : 1e-11;
    assertThat(Nd.allclose(got.on(rates.device()), gradient.call(rates, STARTS), tolerance, 0))
        .isTrue();
  }
}
