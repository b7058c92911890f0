package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.internal.random.Threefry;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RandomTest {
  @Test
  void theGeneratorIsThreefryAsPublished() {
    assertThat(Threefry.encrypt(0, 0, 0, 0))
        .containsExactly(0xc2b6e3a8c2c69865L, 0x6f81ed42f350084dL);
  }

  @Test
  void aSeedsStreamNeverChanges() {
    Rng rng = Nd.defaultRng(42);
    List<NdArray> draws =
        List.of(
            rng.random(2),
            rng.random(DType.FLOAT32, 2),
            rng.standardNormal(2),
            rng.integers(-5, 1000, 2),
            rng.permutation(5),
            rng.choice(Nd.arange(3), true, Nd.array(new double[] {0.2, 0.3, 0.5}), 4),
            rng.choice(Nd.arange(3), false, Nd.array(new double[] {0.2, 0.3, 0.5}), 2));
    assertThat(
            draws.stream()
                .map(draw -> Arrays.toString(draw.toDoubleArray()))
                .collect(Collectors.joining("\n")))
        .isEqualTo(
            """
        [0.15770295869575224, 0.2808565933668944]
        [0.8778602480888367, 0.34957414865493774]
        [0.0693977841084821, -0.1794677013070177]
        [60.0, 629.0]
        [3.0, 4.0, 2.0, 1.0, 0.0]
        [2.0, 1.0, 2.0, 2.0]
        [0.0, 2.0]""");
  }

  @Test
  void drawsHaveTheirDistributions() {
    Rng rng = Nd.defaultRng(7);
    NdArray normal = rng.normal(3, 2, 1_000_000);
    assertThat(normal.mean().toDouble()).isCloseTo(3, within(0.01));
    assertThat(normal.std().toDouble()).isCloseTo(2, within(0.01));
    assertThat(Nd.bincount(rng.integers(0, 10, 1_000_000)).sub(100_000).abs().max().toLong())
        .isLessThan(1500);
    assertThat(
            rng.choice(Nd.arange(2), true, Nd.array(new double[] {0.25, 0.75}), 100_000)
                .mean()
                .toDouble())
        .isCloseTo(0.75, within(0.01));
  }
}
