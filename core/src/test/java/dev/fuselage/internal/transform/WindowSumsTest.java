package dev.fuselage.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Axes;
import dev.fuselage.ConvolveMethod;
import dev.fuselage.ConvolveMode;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Plan;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.Signal;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The derivatives of convolutions, with windows on both sides of the size that is summed. */
class WindowSumsTest {
  @ParameterizedTest
  @ValueSource(ints = {9, 10, 35})
  void alongOneAxis(int width) {
    UnaryOperator<List<NdArray>> function =
        x ->
            List.of(
                Signal.convolve(
                        x.get(0), x.get(1), ConvolveMode.SAME, ConvolveMethod.DIRECT, Axes.of(1))
                    .sin(),
                Nd.correlate(Nd.flip(x.get(0).get(1)), x.get(1).ravel(), ConvolveMode.VALID),
                Nd.slidingWindowView(x.get(0).ravel(), width).max(1));
    List<NdArray> at = List.of(noise(1, 2, 60), noise(2, 1, width));
    Differences.check(function, at);
    Differences.check(Differences.gradientOf(function), at);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 4, 12})
  void alongTwo(int width) {
    UnaryOperator<List<NdArray>> function =
        x ->
            List.of(
                Signal.convolve(x.get(0), x.get(1), ConvolveMode.FULL, ConvolveMethod.DIRECT).sin(),
                Nd.slidingWindowView(x.get(0), 3, width).square().mul(x.get(1)).sum());
    List<NdArray> at = List.of(noise(3, 7, 15), noise(4, 3, width));
    Differences.check(function, at);
    Differences.check(Differences.gradientOf(function), at);
  }

  @Test
  void noGradientStoresOrScattersTheWindows() {
    NdArray signal = noise(5, 100_000);
    NdArray weights = noise(6, 101);
    Program loss = Program.of((x, w) -> Nd.convolve(x, w, ConvolveMode.SAME).square().sum());
    for (int argument = 0; argument < 2; argument++) {
      Plan plan = loss.grad(argument).explain(signal, weights);
      assertThat(plan.bytesStored()).isLessThan(10 * Double.BYTES * signal.size());
      assertThat(plan.toString()).doesNotContain("scatter");
    }
  }

  @Test
  void noTangentStoresTheWindowsAfterABranch() {
    UnaryOperator<List<NdArray>> function =
        x ->
            List.of(
                Nd.convolve(
                    x.get(0), Nd.where(x.get(1).greater(0), x.get(1), 0), ConvolveMode.FULL));
    Differences.check(function, List.of(noise(7, 90), noise(8, 31)));
    NdArray signal = noise(5, 100_000);
    Program forward = Program.of(w -> function.apply(List.of(signal, w)).getFirst()).jvp();
    assertThat(forward.explain(noise(8, 31), noise(9, 31)).bytesStored())
        .isLessThan(10 * Double.BYTES * signal.size());
  }

  private static NdArray noise(long seed, long... shape) {
    return RandomKey.of(seed).uniform(-1, 1, shape).eval();
  }
}
