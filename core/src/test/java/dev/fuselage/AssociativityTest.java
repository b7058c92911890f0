package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AssociativityTest {
  private record Moments(double count, double mean, double squares) {
    Moments and(Moments other) {
      double both = count + other.count;
      double gap = other.mean - mean;
      return new Moments(
          both,
          mean + gap * other.count / both,
          squares + other.squares + gap * gap * count * other.count / both);
    }
  }

  private record Affine(float slope, float offset) {
    Affine then(Affine next) {
      return new Affine(slope * next.slope, offset * next.slope + next.offset);
    }
  }

  private record Interval(long start, long end) {}

  private static Vec<Double> prices() {
    return Nd.defaultRng(1).standardNormal(5000).mul(0.1).add(100).asVec(Double.class);
  }

  static Stream<Runnable> mistakes() {
    Vec<Long> keys = Vec.range(5000).map(i -> i / 1000);
    return Stream.of(
        () -> prices().scan((mean, x) -> 0.9 * mean + 0.1 * x).eval(),
        () -> prices().scan((mean, x) -> 0.9 * mean + 0.1 * x).toNdArray().sum().eval(),
        () -> prices().map(x -> x + 1e6).scan((mean, x) -> 0.9 * mean + 0.1 * x).eval(),
        () -> prices().map(x -> (float) (x + 900)).scan((m, x) -> 0.9f * m + 0.1f * x).eval(),
        () -> prices().map(x -> x * 1e-20).scan((mean, x) -> 0.9 * mean + 0.1 * x).eval(),
        () -> keys.map(key -> key < 1 ? 0.0 : 1.0).scan((mean, x) -> 0.9 * mean + 0.1 * x).eval(),
        () -> prices().filter(x -> x > 100.25).reduce((a, b) -> (a + b) / 2),
        () -> prices().exclusiveScan(0.0, (a, b) -> a - b).get(-1),
        () -> prices().reduce(0.0, (sum, x) -> sum + x * x),
        () -> prices().filter(x -> x > 100).reduce((a, b) -> (a + b) / 2),
        () -> Vec.of(1, 2, 3).reduce(0, (count, _) -> count + 1),
        () -> Vec.range(9000).map(i -> i < 4000 ? 0 : i).reduce((hash, x) -> 31 * hash + x),
        () -> keys.runs().reduce(prices(), (a, b) -> a / b).toList(),
        () -> keys.groups().reduce(prices(), (a, b) -> a - b).toList());
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void anOperatorThatIsNotAssociativeWarnsOnce(Runnable mistake) {
    assertThat(Warnings.during(mistake))
        .singleElement()
        .asString()
        .contains("accumulate", "AssociativityTest.java:");
    assertThat(Warnings.during(mistake)).isEmpty();
  }

  @Test
  void roundingOverflowAndOrderAreNoReasonToWarn() {
    Vec<Double> noise = Nd.defaultRng(2).standardNormal(5000).asVec(Double.class);
    List<String> warnings =
        Warnings.during(
            () -> {
              noise.scan(Math::hypot).eval();
              noise.reduce((a, b) -> Math.log(Math.exp(a) + Math.exp(b)));
              noise.map(x -> x > 0 ? x : Double.NaN).scan((a, b) -> b.isNaN() ? a : b).eval();
              noise.map(x -> new Moments(1, 1e12 + 1e4 * x, 0)).reduce(Moments::and);
              noise.map(x -> (float) (1e-4 * x)).scan((a, b) -> (1 + a) * (1 + b) - 1).eval();
              noise.map(x -> new Affine(0.9f, x.floatValue())).scan(Affine::then).eval();
              Vec.range(5000)
                  .map(i -> new Interval(i, i + 1))
                  .reduce((a, b) -> new Interval(a.start, a.end == b.start ? b.end : -1));
              assertThat(Vec.of(-9L, Long.MAX_VALUE, 1L).reduce(Math::addExact))
                  .hasValue(Long.MAX_VALUE - 8);
            });
    assertThat(warnings).isEmpty();
  }

  @Test
  void theSampleLeavesTheInputLazy() {
    double[] values = {1, 2, 3};
    Vec<Double> scanned = Vec.wrap(values).map(x -> 2 * x).scan((a, b) -> b > a ? b : a);
    values[2] = 10;
    assertThat(scanned.toList()).containsExactly(2.0, 4.0, 20.0);
  }

  @Test
  void theCureGoesFromLeftToRightAtAnyLength() {
    double[] values = Nd.defaultRng(3).random(100_000).toDoubleArray();
    NdArray smooth =
        Ufunc.of((Double mean, Double x) -> 0.9 * mean + 0.1 * x).accumulate(Nd.array(values), 0);
    for (int i = 1; i < values.length; i++) {
      values[i] = 0.9 * values[i - 1] + 0.1 * values[i];
    }
    assertThat(Warnings.during(smooth::eval)).isEmpty();
    assertThat(smooth.toDoubleArray()).isEqualTo(values);
  }
}
