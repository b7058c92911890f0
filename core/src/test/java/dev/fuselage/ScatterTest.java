package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Many values for few places are combined in private copies, which must not show. */
@Tag("property")
class ScatterTest {
  private static final int PLACES = 37;
  private final long[] places = new Random(1).longs(1 << 19, -PLACES, PLACES).toArray();
  private final long[] values = new Random(2).longs(places.length, -1000, 1000).toArray();

  private long[] folded(long start, LongBinaryOperator combine) {
    long[] totals = new long[PLACES];
    Arrays.fill(totals, start);
    for (int i = 0; i < places.length; i++) {
      int place = Math.floorMod(places[i], PLACES);
      totals[place] = combine.applyAsLong(totals[place], values[i]);
    }
    return totals;
  }

  @ParameterizedTest
  @ValueSource(strings = {":37", "3:40", "::3", "::-3", "110:73:-1"})
  void aViewTakesItsValuesAndItsNeighboursStay(String view) {
    for (DType dtype : List.of(DType.INT32, DType.FLOAT64)) {
      NdArray whole = Nd.full(new long[] {3 * PLACES}, 7, dtype).eval();
      Ufunc.ADD.at(whole.slice(view), Nd.wrap(places), Nd.wrap(values).astype(dtype));
      assertThat(whole.slice(view).astype(DType.INT64).toLongArray())
          .isEqualTo(folded(7, Long::sum));
      whole.slice(view).assign(7);
      assertThat(whole.toDoubleArray()).containsOnly(7);
    }
  }

  @Test
  void aTransposedMatrixTakesItsMaxima() {
    NdArray columns = Nd.full(new long[] {2, PLACES}, -5000L).eval();
    Ufunc.MAXIMUM.at(columns.transpose(), Nd.wrap(places), Nd.wrap(values).slice(":, None"));
    for (String column : List.of("0", "1")) {
      assertThat(columns.slice(column).toLongArray()).isEqualTo(folded(-5000, Math::max));
    }
  }

  @Test
  void valuesOutsideAHistogramAreSkipped() {
    long[] expected = new long[PLACES];
    LongStream.of(places).filter(place -> place >= 0).forEach(place -> expected[(int) place]++);
    Histogram histogram =
        Nd.histogram(Nd.wrap(places).add(0.5), PLACES, new double[] {0, PLACES}, null);
    assertThat(histogram.counts().toLongArray()).isEqualTo(expected);
  }

  @Test
  void aBadPlaceIsNamedAndNothingIsWritten() {
    places[places.length - 9] = PLACES;
    NdArray totals = Nd.zeros(PLACES).eval();
    assertThatThrownBy(() -> Ufunc.ADD.at(totals, Nd.wrap(places), 1.0))
        .isInstanceOf(IndexOutOfBoundsException.class)
        .hasMessageContaining("37");
    assertThat(totals.toDoubleArray()).containsOnly(0);
  }
}
