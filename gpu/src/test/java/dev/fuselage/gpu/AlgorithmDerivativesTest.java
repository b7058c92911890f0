package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Fft;
import dev.fuselage.Linalg;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.Signal;
import org.junit.jupiter.api.Test;

/** The derivatives of algorithms run on a device, between its own kernels and the host's. */
class AlgorithmDerivativesTest {
  @Test
  void aGradientAgreesWithTheCpu() {
    Program gradient =
        Program.of(
                x -> {
                  NdArray solved = Linalg.solve(x.add(Nd.eye(4).mul(4)), Nd.sort(x));
                  NdArray smooth = Signal.lfilter(x.slice("0"), x.slice("1, :2").add(2), solved);
                  return Linalg.det(Fft.irfft(Fft.rfft(smooth).square()));
                })
            .grad();
    NdArray x = RandomKey.of(1).random(4, 4).eval();
    NdArray got = gradient.call(x.on(Components.device()));
    assertThat(got.device()).isEqualTo(Components.device());
    assertThat(Nd.allclose(got.on(x.device()), gradient.call(x), 1e-8, 0)).isTrue();
  }
}
