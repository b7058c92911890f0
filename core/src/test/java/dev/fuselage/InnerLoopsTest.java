package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Named.named;

import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.DType;
import java.io.Serializable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lambdas with inner loops run on vectors, and still give what they give in Java. */
@Tag("property")
class InnerLoopsTest {
  /** With many threads, each one's share of so few elements would be too short for vectors. */
  private static final Device VECTORS = Device.cpu().withSimd(Device.Simd.ALWAYS).withThreads(2);

  private static final int SIZE = 211;

  /** One element, from arrays of {@link #SIZE} and a count that is no constant. */
  interface Element extends Serializable {
    double at(double[] x, int[] places, int count, int i);
  }

  static Stream<Named<Element>> elements() {
    return Stream.of(
        named("uniform loads", InnerLoopsTest::potential),
        named("a window", (x, _, count, i) -> strided(x, i / 2, 1, count)),
        named(
            "a contiguous window",
            (x, _, count, i) -> i + count <= x.length ? strided(x, i, 1, count) : -1),
        named(
            "backwards",
            (x, _, count, i) -> i >= count ? strided(x, x.length - 1 - i + count, -1, count) : 0),
        named(
            "a step from lane to lane",
            (x, _, count, i) -> 3 * i + count < x.length ? strided(x, 3 * i, 1, count) : 0),
        named("a count for each lane", (x, _, _, i) -> strided(x, 0, 1, i)),
        named(
            "a start and a count for each lane",
            (x, _, _, i) -> strided(x, i, 1, Math.min(x.length - i, i % 7))),
        named("a guarded edge", InnerLoopsTest::clipped),
        named("an index that wraps round", InnerLoopsTest::wrapping),
        named("chased places", InnerLoopsTest::chased),
        named("an early exit", InnerLoopsTest::firstAbove));
  }

  @ParameterizedTest
  @MethodSource("elements")
  void givesWhatJavaGives(Element element) {
    double[] x = RandomKey.of(1).random(SIZE).toDoubleArray();
    int[] places = RandomKey.of(2).permutation(SIZE).astype(DType.INT32).toIntArray();
    for (int count : new int[] {0, 1, 5, 40}) {
      double[] expected =
          IntStream.range(0, SIZE).mapToDouble(i -> element.at(x, places, count, i)).toArray();
      NdArray computed =
          VECTORS.call(
              () -> Vec.tabulate(SIZE, i -> element.at(x, places, count, (int) i)).toNdArray());
      assertThat(computed.explain().fallbacks()).isEmpty();
      assertThat(computed.toDoubleArray()).containsExactly(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 16, 100})
  void anIndexOutOfBoundsFailsAsInJava(int count) {
    double[] x = new double[SIZE];
    Vec<Double> sums =
        VECTORS.call(() -> Vec.tabulate(SIZE, i -> strided(x, (int) i + 1, 1, count)));
    assertThatThrownBy(sums::eval)
        .isInstanceOf(IndexOutOfBoundsException.class)
        .hasMessageContaining(Integer.toString(SIZE));
  }

  @Test
  void aLoopOverATableIsOneVectorStage() {
    assumeFalse(Threshold.areLowered(), "a slab is then shorter than a pass of AVX-512");
    double[] x = new double[2048];
    int[] places = {};
    Plan plan =
        VECTORS
            .call(() -> Vec.tabulate(x.length, i -> potential(x, places, 0, (int) i)).toNdArray())
            .explain();
    assertThat(plan.source())
        .containsOnlyOnce("for lane")
        .containsPattern("for lane, .*vectors? of");
  }

  @Test
  void aLoopThatGathersTheSameElementInEachPassRunsOnVectors() {
    double[] x = RandomKey.of(3).random(1031).toDoubleArray();
    int[] places = RandomKey.of(4).permutation(x.length).astype(DType.INT32).toIntArray();
    Vec<Double> potentials =
        VECTORS.call(() -> Vec.wrap(places).map(place -> potential(x, places, 0, place)));
    String source = potentials.explain().source();
    assertThat(potentials.toNdArray().toDoubleArray())
        .containsExactly(
            IntStream.of(places).mapToDouble(place -> potential(x, places, 0, place)).toArray());
    assumeFalse(Threshold.areLowered(), "a slab is then shorter than a pass of AVX-512");
    assertThat(source).containsPattern("for lane, .*vectors? of");
  }

  private static double potential(double[] x, int[] places, int count, int i) {
    double total = count + places.length;
    for (double other : x) {
      total += 1 / Math.sqrt((other - x[i]) * (other - x[i]) + 0.01);
    }
    return total;
  }

  private static double strided(double[] x, int first, int step, int count) {
    double total = 0;
    for (int k = 0, at = first; k < count; k++, at += step) {
      total = total * 0.5 + x[at];
    }
    return total;
  }

  private static double clipped(double[] x, int[] places, int count, int i) {
    double total = 0;
    for (int k = -count; k <= count; k++) {
      if (i + k >= 0 && i + k < x.length) {
        total += x[i + k] * places[k + count];
      }
    }
    return total;
  }

  private static double wrapping(double[] x, int[] places, int count, int i) {
    double total = places[0];
    for (int k = 0; k < count; k++) {
      int wrapped = Integer.MAX_VALUE - 100 + i + k;
      long steep = (long) (i * 0x3000_0001) + k;
      total += (wrapped < 0 ? x[k] : -x[k]) + (steep < 7 ? wrapped : steep);
    }
    return total;
  }

  private static double chased(double[] x, int[] places, int count, int i) {
    int at = i;
    for (int k = 0; k < count; k++) {
      at = places[at];
    }
    return x[at];
  }

  private static double firstAbove(double[] x, int[] places, int count, int i) {
    int at = count;
    while (at < x.length && x[at] <= x[places[i]]) {
      at++;
    }
    return at;
  }
}
