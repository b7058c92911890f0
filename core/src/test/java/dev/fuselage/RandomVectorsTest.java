package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.error.LinalgException;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;

/** The draws that are vectors or orders, beside their joint probabilities. */
class RandomVectorsTest {
  private static final int DRAWS = 30_000;

  private final Rng rng = Nd.defaultRng(11);

  @Test
  void multinomialCountsHaveTheirJointProbabilities() {
    double[] chances = {0.1, 0.3, 0.05, 0.35, 0.2};
    assertFollow(
        rng.multinomial(4, chances, DRAWS),
        5,
        counts -> {
          double probability = Arrays.stream(counts).sum() == 4 ? factorial(4) : 0;
          for (int i = 0; i < counts.length; i++) {
            probability *= Math.pow(chances[i], counts[i]) / factorial(counts[i]);
          }
          return probability;
        });
  }

  @Test
  void oneMultinomialDrawSpreadsOverManyCategories() {
    NdArray weights = Nd.arange(1001).add(1);
    NdArray chances = weights.div(weights.sum());
    NdArray counts = rng.multinomial(1_000_000_000_000L, chances);
    assertThat(counts.sum().toLong()).isEqualTo(1_000_000_000_000L);
    ChiSquare.assertFits(counts.toLongArray(), chances.toDoubleArray());
  }

  @Test
  void samplesFromAnUrnHaveTheirJointProbabilities() {
    int[] colors = {3, 5, 2};
    assertFollow(
        rng.multivariateHypergeometric(colors, 6, DRAWS),
        7,
        counts -> {
          double probability = Arrays.stream(counts).sum() == 6 ? 1 / choose(10, 6) : 0;
          for (int i = 0; i < counts.length; i++) {
            probability *= choose(colors[i], counts[i]);
          }
          return probability;
        });
  }

  /** The first share of two is a beta draw, and so is their sum, which here is uniform. */
  @Test
  void dirichletSharesBreakIntoIndependentBetas() {
    NdArray shares = rng.dirichlet(new double[] {0.4, 0.6, 1}, DRAWS);
    NdArray firstTwo = shares.slice(":, :2").sum(1);
    NdArray first = Special.betainc(0.4, 0.6, shares.slice(":, 0").div(firstTwo));
    assertIndependentUniforms(first, firstTwo);
    assertThat(Nd.allclose(shares.sum(1), 1, 0, 1e-15)).isTrue();
  }

  @Test
  void tinyDirichletWeightsPickACornerInProportion() {
    NdArray shares = rng.dirichlet(new double[] {1e-320, 0, 3e-320}, DRAWS);
    assertThat(shares.max(1).min().toDouble()).isEqualTo(1);
    assertFollow(shares.argmax(1).reshape(-1, 1), 3, x -> new double[] {0.25, 0, 0.75}[x[0]]);
  }

  @Test
  void correlatedNormalsWhitenToIndependentOnes() {
    NdArray covariance = Nd.array(new double[][] {{4e6, -3}, {-3, 9e-6}});
    NdArray mean = Nd.array(new double[] {1, -2});
    NdArray draws = rng.multivariateNormal(mean, covariance, DRAWS);
    NdArray white = Linalg.solve(Linalg.cholesky(covariance), draws.sub(mean).transpose());
    assertIndependentUniforms(Special.ndtr(white.slice("0")), Special.ndtr(white.slice("1")));
  }

  @Test
  void aSingularCovarianceKeepsDrawsInItsSubspace() {
    NdArray loadings = rng.standardNormal(6, 2);
    NdArray covariance = Nd.matmul(loadings, loadings.transpose());
    NdArray draws = rng.multivariateNormal(Nd.zeros(6), covariance, DRAWS);
    assertThat(Linalg.svdvals(draws.slice(":100")).at(2).getDouble()).isLessThan(1e-12);
    assertThat(Nd.allclose(Nd.cov(draws.transpose()), covariance, 0.05, 0.1)).isTrue();
    assertThat(rng.multivariateNormal(Nd.zeros(6), covariance.astype(DType.FLOAT32)).size())
        .isEqualTo(6);
  }

  /** A conditional covariance has such entries where a variable is known. */
  @Test
  void roundingAboutAZeroVarianceIsNoReasonToRefuse() {
    double[][] covariance = {{1, 0, 1e-15}, {0, -1e-16, 3e-14}, {0, 3e-14, 1e-30}};
    NdArray deviations = rng.multivariateNormal(Nd.zeros(3), covariance, 1000).std(0);
    assertThat(deviations.toDoubleArray()).containsExactly(new double[] {1, 0, 0}, within(0.1));
  }

  @Test
  void otherCovariancesAreRefused() {
    double[][][] refused = {
      {{1, 2}, {2, 1}},
      {{1, 0.5}, {0, 1}},
      {{1e10, 0}, {0, -1}},
      {{1e-20, 2e-20}, {2e-20, 1e-20}},
      {{1, 0}, {0, Double.NaN}}
    };
    for (double[][] covariance : refused) {
      assertThatThrownBy(() -> rng.multivariateNormal(Nd.zeros(2), covariance))
          .isInstanceOf(LinalgException.class);
    }
  }

  @Test
  void everyOrderOfALineIsEquallyLikely() {
    NdArray lines = rng.permuted(Nd.arange(4).reshape(4, 1).broadcastTo(4, DRAWS), 0);
    assertFollow(
        lines.transpose(), 4, x -> Arrays.stream(x).distinct().count() == 4 ? 1 / 24.0 : 0);
  }

  @Test
  void aShuffleMovesWholeSlicesOfAViewInPlace() {
    NdArray table = Nd.arange(300).reshape(3, 100);
    RandomKey key = RandomKey.of(5);
    key.shuffle(table.slice(":2"), -1);
    NdArray order = key.permutation(100);
    assertThat(Nd.arrayEqual(table, Nd.stack(order, order.add(100), Nd.arange(100).add(200))))
        .isTrue();
    assertThat(Nd.arrayEqual(key.permuted(Nd.arange(100).reshape(4, 25)), order.reshape(4, 25)))
        .isTrue();
  }

  @Test
  void bytesAreEven() {
    long[] counts = new long[256];
    for (byte octet : rng.bytes(DRAWS + 3)) {
      counts[octet & 0xff]++;
    }
    assertThat(Arrays.stream(counts).sum()).isEqualTo(DRAWS + 3);
    ChiSquare.assertFits(counts, Nd.ones(256).div(256).toDoubleArray());
  }

  @Test
  void spawnedGeneratorsAreIndependentAndLeaveTheirParentAlone() {
    NdArray first = rng.spawn(1).getFirst().random(DRAWS);
    assertIndependentUniforms(first, rng.spawn(2).getFirst().random(DRAWS));
    NdArray own = rng.random(DRAWS);
    assertIndependentUniforms(first, own);
    assertThat(Nd.arrayEqual(own, Nd.defaultRng(11).random(DRAWS))).isTrue();
    assertThat(RandomKey.of(1).spawn(3).get(2)).isEqualTo(RandomKey.of(1).split(2));
  }

  /** A retry must not spend the bits of the next position. */
  @Test
  void neighbouringDrawsAreIndependent() {
    NdArray draws = rng.vonmises(0, 1e9, 2 * DRAWS).mul(Math.sqrt(1e9));
    assertIndependentUniforms(Special.ndtr(draws.slice("::2")), Special.ndtr(draws.slice("1::2")));
  }

  private static void assertIndependentUniforms(NdArray x, NdArray y) {
    assertFollow(Nd.stack(x, y).transpose().mul(8).astype(DType.INT64), 8, _ -> 1 / 64.0);
  }

  /** Each row is some digits in this base, and none may have the probability 0. */
  private static void assertFollow(NdArray rows, int base, ToDoubleFunction<int[]> probability) {
    int width = (int) rows.shape(1);
    long[] counts = new long[Math.powExact(base, width)];
    long[] digits = rows.toLongArray();
    for (int start = 0; start < digits.length; start += width) {
      int code = 0;
      for (int i = width - 1; i >= 0; i--) {
        code = code * base + (int) digits[start + i];
      }
      counts[code]++;
    }
    double[] probabilities = new double[counts.length];
    for (int code = 0; code < counts.length; code++) {
      int[] row = new int[width];
      for (int i = 0; i < width; i++) {
        row[i] = code / Math.powExact(base, i) % base;
      }
      probabilities[code] = probability.applyAsDouble(row);
      assertThat(probabilities[code] > 0 || counts[code] == 0).isTrue();
    }
    ChiSquare.assertFits(counts, probabilities);
  }

  private static double choose(int n, int k) {
    return k > n ? 0 : factorial(n) / factorial(k) / factorial(n - k);
  }

  private static double factorial(int n) {
    return n == 0 ? 1 : n * factorial(n - 1);
  }
}
