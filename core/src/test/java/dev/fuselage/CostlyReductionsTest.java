package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reductions whose terms or combiner do not fit one loop, and those of a small window. */
@Tag("property")
class CostlyReductionsTest {
  private static final int[][] SHAPES = {{1, 3000}, {3, 700}, {70, 70}, {2000, 5}, {40_000, 2}};

  static Stream<Arguments> combiners() {
    DoubleBinaryOperator logaddexp = (a, b) -> Math.log(Math.exp(a) + Math.exp(b));
    DoubleBinaryOperator hypot = Math::hypot;
    return Stream.of(SHAPES)
        .flatMap(
            shape ->
                Stream.of(
                    Arguments.of(Ufunc.LOGADDEXP, logaddexp, shape[0], shape[1]),
                    Arguments.of(Ufunc.HYPOT, hypot, shape[0], shape[1])));
  }

  @ParameterizedTest
  @MethodSource("combiners")
  void aCostlyCombinerFoldsAlongEitherAxis(
      Ufunc ufunc, DoubleBinaryOperator plain, int rows, int length) {
    NdArray byRows = RandomKey.of(rows).random(rows, length).eval();
    double[] running = byRows.toDoubleArray();
    double[] totals = new double[rows];
    for (int i = 0; i < running.length; i++) {
      running[i] = i % length == 0 ? running[i] : plain.applyAsDouble(running[i - 1], running[i]);
      totals[i / length] = running[i];
    }
    NdArray byColumns = byRows.transpose().copy().eval();

    assertClose(ufunc.reduce(byRows, 1), totals);
    assertClose(ufunc.reduce(byColumns, 0), totals);
    assertClose(ufunc.accumulate(byRows, 1), running);
    assertClose(ufunc.accumulate(byColumns, 0).transpose(), running);
  }

  @ParameterizedTest
  @CsvSource({"1, 1500", "1, 9000", "1, 70000", "3, 3000", "20, 5000"})
  void threadsThatShareCostlyTermsGiveTheBitsOfOne(int rows, int length) {
    NdArray x = RandomKey.of(length).random(rows, length).eval();
    double[] expected = costly(x).eval().sum(1).toDoubleArray();
    for (int threads : new int[] {1, 2, 5}) {
      assertThat(costly(x.on(Device.cpu().withThreads(threads))).sum(1).toDoubleArray())
          .as("on %d threads", threads)
          .containsExactly(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void poolingTakesEachWholeWindow(int side) {
    int across = 130;
    NdArray image = RandomKey.of(side).random(across * side, across * side).eval();
    double[] pixels = image.toDoubleArray();
    double[] largest = new double[across * across];
    double[] sums = new double[largest.length];
    for (int i = 0; i < pixels.length; i++) {
      int window = i / (across * side * side) * across + i / side % across;
      largest[window] = Math.max(largest[window], pixels[i]);
      sums[window] += pixels[i];
    }
    NdArray windows = image.reshape(across, side, across, side);

    assertThat(windows.max(Axes.of(1, 3)).toDoubleArray()).containsExactly(largest);
    assertClose(windows.sum(Axes.of(1, 3)), sums);
  }

  private static NdArray costly(NdArray x) {
    return x.sin().exp().add(x.cos().tanh()).log();
  }

  private static void assertClose(NdArray actual, double[] expected) {
    assertThat(actual.toDoubleArray()).containsExactly(expected, within(1e-11));
  }
}
