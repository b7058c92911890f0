package dev.fuselage;

import static dev.fuselage.ConvolveMethod.AUTO;
import static dev.fuselage.ConvolveMethod.DIRECT;
import static dev.fuselage.ConvolveMethod.FFT;
import static dev.fuselage.ConvolveMode.FULL;
import static dev.fuselage.ConvolveMode.SAME;
import static dev.fuselage.ConvolveMode.VALID;
import static dev.fuselage.Nd.ones;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.fuselage.type.DType;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Both methods of convolution, beside plain loops. */
class ConvolutionTest {
  private final Random random = new Random(2);

  @ParameterizedTest
  @CsvSource({
    "1, 300, 1, 7", "1, 9, 1, 40", "1, 12, 1, 3", "200, 1, 5, 1", "200, 2, 4, 1", "20, 20, 3, 1",
    "9, 7, 3, 4", "3, 4, 9, 8", "150, 140, 3, 2", "2, 30, 11, 3", "8, 1, 1, 5", "1, 1, 1, 1"
  })
  void everyModeIsAPartOfThePlainSums(int height, int width, int rows, int columns) {
    NdArray a = normal(width, height).transpose();
    NdArray b = normal(rows, columns);
    NdArray full = plainSums(a, b);
    for (ConvolveMethod method : List.of(DIRECT, FFT)) {
      assertClose(Signal.convolve(a, b, FULL, method), full);
      assertClose(Signal.correlate(a, Nd.flip(b), SAME, method), middle(full, height, width));
      if ((height - rows) * (width - columns) >= 0) {
        NdArray valid = middle(full, Math.abs(height - rows) + 1, Math.abs(width - columns) + 1);
        assertClose(Signal.convolve(a, b, VALID, method), valid);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "int64, 3000, 700",
    "uint64, 40, 40",
    "int32, 5000, 33",
    "uint8, 900, 50",
    "bool, 900, 3"
  })
  void transformsKeepIntegersExact(String name, int length, int width) {
    DType dtype = DType.named(name);
    NdArray a = Nd.array(random.longs(length).toArray());
    NdArray b = Nd.array(random.longs(width).toArray());
    // All bits set makes every digit as large as it can be.
    for (NdArray signal : List.of(a.greater(0).mul(a), a.mul(0).sub(1))) {
      NdArray weights = signal.slice(":" + width).bitwiseOr(b).astype(dtype);
      NdArray sums = Signal.convolve(signal.astype(dtype), weights, FULL, FFT);
      assertThat(sums.dtype()).isEqualTo(dtype);
      assertThat(Nd.arrayEqual(sums, Nd.convolve(signal.astype(dtype), weights, FULL))).isTrue();
    }
  }

  @Test
  void whatIsNotFiniteReachesOnlyItsOwnResults() {
    for (int spoiled = 0; spoiled < 2; spoiled++) {
      NdArray a = normal(6, 150);
      NdArray b = normal(3, 4);
      (spoiled == 0 ? a : b).at(0, 1).set(Double.POSITIVE_INFINITY);
      a.at(4, 100).set(Double.NaN);
      NdArray wanted = plainSums(a, b);
      assertClose(Signal.convolve(a, b, FULL, DIRECT), wanted);
      NdArray withoutInfinities = Nd.where(wanted.isfinite(), wanted, Double.NaN);
      assertClose(Signal.convolve(a, b, FULL, FFT), withoutInfinities);
      assertClose(Signal.convolve(b, a, SAME, FFT), middle(withoutInfinities, 3, 4));
    }
  }

  @ParameterizedTest
  @EnumSource(ConvolveMethod.class)
  void anItemOfABatchHasTheBitsThatItHasAlone(ConvolveMethod method) {
    NdArray signals = normal(200, 20);
    for (NdArray weights : List.of(normal(40, 1), normal(40, 20))) {
      NdArray all = Signal.convolve(signals, weights, SAME, method, Axes.of(0));
      NdArray one = Signal.convolve(signals.slice(":, -1"), weights.slice(":, -1"), SAME, method);
      assertThat(all.slice(":, -1").toDoubleArray()).containsExactly(one.toDoubleArray());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "FFT"})
  void aTracedCallGivesTheSameBits(ConvolveMethod method) {
    NdArray a = normal(30, 20);
    NdArray b = normal(3, 5);
    Program traced = Program.of((x, y) -> Signal.convolve(x, y, SAME, method));
    assertThat(traced.call(a, b).toDoubleArray())
        .containsExactly(Signal.convolve(a, b, SAME, method).toDoubleArray());
  }

  @Test
  void onlyManyWeightsAreWorthTransforms() {
    assertThat(transforms(ones(100_000), ones(64))).isFalse();
    assertThat(transforms(ones(100_000), ones(1000))).isTrue();
    assertThat(transforms(ones(500, 500), ones(9, 9))).isFalse();
    assertThat(transforms(ones(500, 500), ones(31, 31))).isTrue();
  }

  @Test
  void theRowSumsOfALargeImageAreTakenInPieces() {
    NdArray image = Nd.arange(700).astype(DType.INT32).reshape(700, 1).broadcastTo(700, 600);
    NdArray sums = Signal.convolve(image, ones(DType.INT32, 50, 2), VALID, DIRECT);
    NdArray wanted = Nd.arange(651).mul(100).add(49 * 50).reshape(651, 1).broadcastTo(651, 599);
    assertThat(Nd.arrayEqual(sums, wanted)).isTrue();
  }

  @Test
  void refusesShapesThatDoNotFit() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Signal.convolve(ones(3), ones(3, 3)))
        .withMessageContaining("one rank");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Signal.convolve(ones(3), ones(0)))
        .withMessageContaining("not empty");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Signal.convolve(ones(2, 3), ones(3, 2), VALID))
        .withMessageContaining("nowhere shorter");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Signal.convolve(ones(2, 3), ones(3, 2), FULL, AUTO, Axes.of(1)))
        .withMessageContaining("broadcast");
  }

  private NdArray normal(long... shape) {
    return RandomKey.of(random.nextLong()).standardNormal(shape).eval();
  }

  private static boolean transforms(NdArray a, NdArray b) {
    return Signal.convolve(a, b).explain().toString().contains("fourier");
  }

  private static NdArray plainSums(NdArray a, NdArray b) {
    int width = (int) a.shape(1);
    int columns = (int) b.shape(1);
    double[][] sums = new double[(int) (a.shape(0) + b.shape(0) - 1)][width + columns - 1];
    double[] first = a.toDoubleArray();
    double[] second = b.toDoubleArray();
    for (int i = 0; i < first.length; i++) {
      for (int j = 0; j < second.length; j++) {
        sums[i / width + j / columns][i % width + j % columns] += first[i] * second[j];
      }
    }
    return Nd.array(sums);
  }

  private static NdArray middle(NdArray full, int height, int width) {
    long top = (full.shape(0) - height) / 2;
    long left = (full.shape(1) - width) / 2;
    return full.slice(Index.range(top, top + height), Index.range(left, left + width));
  }

  private static void assertClose(NdArray got, NdArray wanted) {
    assertThat(got.shape()).isEqualTo(wanted.shape());
    assertThat(Nd.isclose(got, wanted, 0, 1e-13, true).all().toBoolean()).isTrue();
  }
}
