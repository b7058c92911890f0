package dev.fuselage.operations;

import static dev.fuselage.Nd.array;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.Axes;
import dev.fuselage.ConvolveMode;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.Special;
import dev.fuselage.type.DType;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Where an operation's formula takes a special way, its derivative is still the function's. */
class SpecialPointsTest {
  private static final double INFINITY = Double.POSITIVE_INFINITY;
  private static final NdArray KNOTS = array(new double[] {0, 1, 2});
  private static final NdArray HEIGHTS = array(new double[] {0, 3, 4});

  @Test
  void sincIsSmoothAtZero() {
    assertSlopes(NdArray::sinc, of(0, 1e-17), 0, 0);
    assertSlopes(x -> total(NdArray::sinc).grad().call(x), of(0), -Math.PI * Math.PI / 3);
  }

  @Test
  void interpHasASlopeAtItsPoints() {
    assertSlopes(x -> Nd.interp(x, KNOTS, HEIGHTS), of(-1, 0, 1, 2, 3), 0, 3, 1, 1, 0);
  }

  @Test
  void logsumexpAtTiesInfinitiesAndZeroWeights() {
    assertSlopes(Special::logsumexp, of(1, 1, -INFINITY), 0.5, 0.5, 0);
    assertSlopes(w -> Special.logsumexp(Nd.zeros(2), Axes.all(), w), of(0, 2), 0.5, 0.5);
  }

  @Test
  void unwrapOnlyAddsConstants() {
    assertSlopes(Nd::unwrap, of(0, Math.PI, 9), 1, 1, 1);
  }

  @Test
  void aConvolutionsEdgeBesideAnInfiniteWeight() {
    assertSlopes(w -> Nd.convolve(HEIGHTS, w, ConvolveMode.FULL).get(3), of(INFINITY, 1), 0, 4);
  }

  @Test
  void theExtremeOfASelection() {
    assertSlopes(x -> x.get(x.greater(0)).sqrt().max(), of(-1, 1, 4), 0, 0, 0.25);
    assertRefused(x -> x.get(x.greater(0)).max(), of(-1), "empty selection");
  }

  @Test
  void tracedArgumentsAreCheckedWhenTheyAreKnown() {
    assertRefused(q -> Nd.quantile(HEIGHTS, q), of(1.5), "from 0 to 1");
    assertRefused(x -> Nd.histogram(x, 2).counts(), of(1, INFINITY), "finite range");
    assertRefused(x -> Nd.histogram(KNOTS, x, null).counts(), of(2, 1), "increasing");
    assertRefused(x -> Nd.bincount(x.astype(DType.INT64), null, 2), of(0, 2), "least length");
  }

  private static Program total(UnaryOperator<NdArray> function) {
    return Program.of(x -> function.apply(x).sum());
  }

  private static void assertSlopes(UnaryOperator<NdArray> function, NdArray at, double... slopes) {
    assertThat(total(function).grad().call(at).toDoubleArray())
        .containsExactly(slopes, within(1e-12));
  }

  private static void assertRefused(UnaryOperator<NdArray> function, NdArray at, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> total(function).call(at))
        .withMessageContaining(reason);
  }

  private static NdArray of(double... values) {
    return array(values);
  }
}
