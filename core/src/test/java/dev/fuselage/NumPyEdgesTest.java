package dev.fuselage;

import static dev.fuselage.Nd.array;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.DTypeException;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java API at the edges of NumPy's composite functions. The expected values are NumPy's. */
class NumPyEdgesTest {
  private static NdArray doubles(double... values) {
    return array(values);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 3000, 60_000})
  void interpolationBesideAnInfinityIsThatInfinity(long repeats) {
    NdArray values =
        Nd.interp(
            Nd.tile(doubles(0.5, 1.5), repeats),
            doubles(0, 1, 2),
            doubles(NEGATIVE_INFINITY, 0, POSITIVE_INFINITY));
    assertThat(
            Nd.arrayEqual(values, Nd.tile(doubles(NEGATIVE_INFINITY, POSITIVE_INFINITY), repeats)))
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 500, 10_000})
  void float32EdgesAreComputedInFloat32(long repeats) {
    NdArray tenths = Nd.arange(1, 12).div(10).astype(DType.FLOAT32);
    NdArray counts = Nd.histogram(Nd.tile(tenths, repeats), 10).counts();
    assertThat(counts.div(repeats).toDoubleArray()).containsExactly(1, 1, 1, 1, 1, 2, 0, 2, 0, 2);
  }

  @Test
  void aRangeThatCannotHoldTheBinsIsRefused() {
    for (NdArray values :
        List.of(doubles(1e20, 1e20), doubles(-1.7e308, 1.7e308), doubles(0, 5e-324))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Nd.histogram(values, 4))
          .withMessageContaining("too many bins");
    }
  }

  @Test
  void complexNaNsCountAsOne() {
    NdArray values = array(List.of(new Complex(NaN, 0), new Complex(2, 0), new Complex(1, NaN)));
    assertThat(Nd.uniqueAll(values).counts().toLongArray()).containsExactly(1, 2);
  }

  @Test
  void thePartsOfAComplexNumberDoNotSpoilEachOther() {
    NdArray z = array(new Complex(POSITIVE_INFINITY, 1.26));
    assertThat(z.round(1).item()).isEqualTo(new Complex(POSITIVE_INFINITY, 1.3));
    assertThat(Nd.nanToNum(z).item()).isEqualTo(new Complex(Double.MAX_VALUE, 1.26));
  }

  @Test
  void aWholeQuantileIsAnElement() {
    assertThat(Nd.quantile(doubles(1, POSITIVE_INFINITY), 1).toDouble())
        .isEqualTo(POSITIVE_INFINITY);
    assertThat(Nd.quantile(array(new long[] {0, (1L << 53) + 1}), 1).toLong())
        .isEqualTo((1L << 53) + 1);
  }

  @Test
  void aCornerTakesTheConstantOfTheLaterAxis() {
    NdArray padded =
        Nd.pad(Nd.zeros(DType.INT32, 1, 1), new long[][] {{1, 1}}, new int[][] {{1, 2}, {3, 4}});
    assertThat(padded.toIntArray()).containsExactly(3, 1, 4, 3, 0, 4, 3, 2, 4);
  }

  @Test
  void linspaceKeepsThePrecisionAndShapeOfItsEnds() {
    NdArray values = Nd.linspace(array(new float[] {0, 10}), 2, 3, true);
    assertThat(values.dtype()).isEqualTo(DType.FLOAT32);
    assertThat(values.toFloatArray()).containsExactly(0, 10, 1, 6, 2, 2);
  }

  @Test
  void weightsThatAddUpToZeroAreRefused() {
    assertThatThrownBy(() -> Nd.average(doubles(1, 2), Axes.all(), doubles(1, -1)))
        .isInstanceOf(ArithmeticException.class);
  }

  @Test
  void invalidParametersOfADrawAreRefused() {
    Rng rng = Nd.defaultRng(0);
    assertThatThrownBy(() -> rng.uniform(-1e308, 1e308, 2)).isInstanceOf(ArithmeticException.class);
    assertThatThrownBy(() -> rng.uniform(0, doubles(1, NaN)))
        .isInstanceOf(ArithmeticException.class);
    assertThatIllegalArgumentException().isThrownBy(() -> rng.uniform(doubles(0, 2), 1));
    assertThatThrownBy(() -> rng.normal(array(new Complex(0, 1)), 1))
        .isInstanceOf(DTypeException.class);
  }

  @Test
  void stridesAreInBytes() {
    assertThat(Nd.zeros(DType.FLOAT32, 2, 3).slice(":, ::-1").transpose().strides())
        .containsExactly(-4, 12);
  }
}
