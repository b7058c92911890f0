package dev.fuselage;

import static dev.fuselage.Nd.ones;
import static dev.fuselage.Nd.zeros;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Recursive filters, beside their difference equation. */
class RecursiveFilterTest {
  private final Random random = new Random(3);

  @ParameterizedTest
  @CsvSource({"1, 1", "4, 1", "1, 2", "3, 3", "2, 4", "16, 3", "17, 3", "9, 9", "5, 200"})
  void solvesTheDifferenceEquationWholeOrInBlocks(int forward, int feedback) {
    NdArray b = normal(forward);
    NdArray a = stable(feedback);
    NdArray x = normal(2100);
    double[] wanted = plainLoop(b.toDoubleArray(), a.toDoubleArray(), x.toDoubleArray());
    assertThat(Signal.lfilter(b, a, x).toDoubleArray()).containsExactly(wanted, within(1e-13));

    NdArray state = zeros(Math.max(forward, feedback) - 1);
    NdArray output = zeros(0);
    for (String block : new String[] {":1500", "1500:1500", "1500:1502", "1502:"}) {
      Signal.Filtered filtered = Signal.lfilter(b, a, x.slice(block), 0, state);
      output = Nd.concatenate(output, filtered.output());
      state = filtered.state();
    }
    assertThat(output.toDoubleArray()).containsExactly(wanted, within(1e-13));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7})
  void aSeriesHasTheSameBitsHoweverManyLieBesideIt(int order) {
    NdArray b = normal(order + 1);
    NdArray a = stable(order + 1);
    for (int count : new int[] {10, 11, 300}) {
      NdArray columns = normal(40, 3, count + 1).slice(":, ::-1, 1:");
      NdArray state = normal(order, 3, count);
      Signal.Filtered alone =
          Signal.lfilter(b, a, columns.slice(":, 1, 2"), 0, state.slice(":, 1, 2"));
      Signal.Filtered down = Signal.lfilter(b, a, columns, 0, state);
      NdArray rows = columns.transpose().copy().on(Device.cpu().withThreads(3));
      Signal.Filtered along = Signal.lfilter(b, a, rows, -1, state.transpose());
      assertSame(down.output().slice(":, 1, 2"), alone.output());
      assertSame(down.state().slice(":, 1, 2"), alone.state());
      assertSame(along.output().transpose(), down.output());
      assertSame(along.state().transpose(), down.state());
    }
  }

  @Test
  void aComplexPoleTurnsItsImpulse() {
    Complex i = new Complex(0, 1);
    NdArray a = Nd.array(new double[] {1, 0}).sub(Nd.array(new double[] {0, 1}).mul(i));
    NdArray turns = Signal.lfilter(ones(1), a, Nd.eye(4).get(0));
    assertThat(turns.real().toDoubleArray()).containsExactly(1, 0, -1, 0);
    assertThat(turns.imag().toDoubleArray()).containsExactly(0, 1, 0, -1);
    assertSame(
        Signal.lfilter(ones(1), ones(2), ones(3).mul(i)).imag(), Nd.array(new double[] {1, 0, 1}));
  }

  @Test
  void withNoFeedbackANaNPasses() {
    NdArray y = Signal.lfilter(ones(2), ones(1), Nd.array(new double[] {Double.NaN, 1, 2}));
    assertThat(y.toDoubleArray()).containsExactly(Double.NaN, Double.NaN, 3);
  }

  @Test
  void aSlowAverageOfFloatsDoesNotDrift() {
    NdArray average = Signal.ewma(ones(DType.FLOAT32, 100_000).mul(3), 1e-6);
    assertThat(average.dtype()).isEqualTo(DType.FLOAT32);
    assertThat(average.get(-1).toDouble()).isEqualTo(3);
    assertThat(Signal.ewma(Nd.array(new int[][] {{4, 0}, {8, 2}}), 0.25, 0).toDoubleArray())
        .containsExactly(4, 0, 5, 0.5);
  }

  @Test
  void theSteadyStateStaysAsItIs() {
    NdArray b = normal(3);
    NdArray a = stable(5);
    NdArray steady = Signal.lfilterZi(b, a);
    assertThat(Signal.lfilter(b, a, ones(9), 0, steady).state().toDoubleArray())
        .containsExactly(steady.toDoubleArray(), within(1e-14));
  }

  @Test
  void theCoefficientsMayBeArgumentsOfAProgram() {
    Program filter = Program.of((b, a, x) -> Signal.filtfilt(b, a, x));
    for (int call = 0; call < 2; call++) {
      NdArray b = normal(3);
      NdArray a = stable(3);
      NdArray x = normal(2, 50);
      assertSame(filter.call(b, a, x), Signal.filtfilt(b, a, x));
    }
  }

  @Test
  void refusesAndSaysWhy() {
    assertRefuses("a[0] must not be 0", () -> Signal.lfilter(ones(1), zeros(2), ones(3)));
    assertRefuses("coefficients b", () -> Signal.lfilter(ones(0), ones(2), ones(3)));
    assertRefuses(
        "shape (1,), not (2,)", () -> Signal.lfilter(ones(1), ones(2), ones(3), 0, ones(2)));
    assertRefuses("rows of 6", () -> Signal.sosfilt(ones(2, 5), ones(3)));
    assertRefuses("reflect 6 samples", () -> Signal.filtfilt(ones(1), ones(2), ones(6)));
    assertRefuses("not NaN", () -> Signal.ewma(ones(3), Double.NaN));
  }

  private NdArray normal(long... shape) {
    return RandomKey.of(random.nextLong()).standardNormal(shape).eval();
  }

  /** Feedback whose first coefficient outweighs the rest. */
  private NdArray stable(int length) {
    NdArray a = normal(length).tanh().div(length).eval();
    a.at(0).set(2.0);
    return a;
  }

  private static double[] plainLoop(double[] b, double[] a, double[] x) {
    double[] y = new double[x.length];
    for (int n = 0; n < x.length; n++) {
      for (int k = 0; k <= n && k < b.length; k++) {
        y[n] += b[k] * x[n - k];
      }
      for (int k = 1; k <= n && k < a.length; k++) {
        y[n] -= a[k] * y[n - k];
      }
      y[n] /= a[0];
    }
    return y;
  }

  private static void assertSame(NdArray got, NdArray wanted) {
    assertThat(got.toDoubleArray()).isEqualTo(wanted.toDoubleArray());
  }

  private static void assertRefuses(String reason, Runnable call) {
    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(reason);
  }
}
