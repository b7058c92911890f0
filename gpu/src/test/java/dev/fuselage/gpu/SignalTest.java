package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.ConvolveMethod;
import dev.fuselage.ConvolveMode;
import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.Signal;
import dev.fuselage.type.Complex;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A device filters with the CPU's bits, whether a state is in registers or in memory. */
class SignalTest {
  @ParameterizedTest
  @CsvSource({"1, false", "16, false", "17, false", "2, true", "9, true"})
  void aFilterHasTheCpusBits(int order, boolean isComplex) {
    NdArray real = RandomKey.of(1).random(order + 1).div(order);
    NdArray b = (isComplex ? real.mul(new Complex(0.5, 0.25)) : real).eval();
    NdArray a = Nd.concatenate(Nd.ones(1), b.slice(":0:-1")).eval();
    NdArray x = RandomKey.of(2).random(3, 70, 5).eval().slice("::-1, ::-1");
    NdArray state = RandomKey.of(3).random(1, order, 5).eval();
    assertSameOnBoth(
        () -> {
          Signal.Filtered filtered = Signal.lfilter(b, a, x, 1, state);
          return Nd.concatenate(List.of(filtered.output(), filtered.state()), 1);
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "FFT"})
  void aConvolutionOfIntegersIsExact(ConvolveMethod method) {
    NdArray image = RandomKey.of(4).integers(-1000, 1000, 14, 14).eval();
    NdArray weights = image.slice(":3, :3");
    assertSameOnBoth(() -> Signal.convolve(image, weights, ConvolveMode.SAME, method));
  }

  private static void assertSameOnBoth(Supplier<NdArray> work) {
    NdArray got = Components.device().call(() -> work.get().eval()).on(Device.cpu());
    assertThat(Nd.arrayEqual(got, Device.cpu().call(work::get))).isTrue();
  }
}
