package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.error.DTypeException;
import dev.fuselage.error.LinalgException;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

/** That a draw is the same however it is asked for: whole, fused, traced or in a lambda. */
class RandomStreamsTest {
  private final RandomKey key = RandomKey.of(42);

  @Test
  void theStreamsOfVectorsAndOrdersNeverChange() {
    double[][] covariance = {{4, 3}, {3, 9}};
    assertThat(key.multivariateNormal(Nd.zeros(2), covariance).toDoubleArray())
        .containsExactly(new double[] {0.24457329680091539, -0.738793149703029}, within(1e-13));
    assertThat(key.dirichlet(new double[] {0.5, 2, 3}).toDoubleArray())
        .containsExactly(0.02266947484359357, 0.3875565972890319, 0.5897739278673745);
    assertThat(key.multinomial(1000, new double[] {0.2, 0.3, 0.5}).toLongArray())
        .containsExactly(181, 314, 505);
    assertThat(key.multivariateHypergeometric(new int[] {90, 50, 70}, 100).toLongArray())
        .containsExactly(32, 30, 38);
    assertThat(key.permuted(Nd.arange(6).reshape(2, 3), 1).toLongArray())
        .containsExactly(1, 0, 2, 4, 3, 5);
    assertThat(key.bytes(3)).containsExactly(68, -109, -42);
    assertThat(Nd.defaultRng(42).spawn(2).get(1).integers(0, 1000, 2).toLongArray())
        .containsExactly(540, 702);
  }

  @Test
  void float32DrawsAreTheFloat64OnesRounded() {
    assertSame(key.standardNormal(DType.FLOAT32, 9), key.standardNormal(9).astype(DType.FLOAT32));
    assertSame(
        key.standardExponential(DType.FLOAT32, 9), key.exponential(1, 9).astype(DType.FLOAT32));
    assertSame(key.standardGamma(2, DType.FLOAT32, 9), key.gamma(2, 1, 9).astype(DType.FLOAT32));
    assertThatThrownBy(() -> key.standardNormal(DType.FLOAT16)).isInstanceOf(DTypeException.class);
  }

  @Test
  void boundsInArraysGiveTheIntegersOfPlainOnes() {
    assertSame(
        key.integers(Nd.array(new long[] {-5}), Nd.array(new int[] {9}), 50),
        key.integers(-5, 9, 50));
  }

  @Test
  void vectorsOfCountsSpendTheKeysOwnDrawsAndLeaveItsChildren() {
    NdArray firsts = key.multinomial(50, new double[] {0.25, 0.75}, 40).slice(":, 0");
    assertSame(firsts, key.binomial(50, 0.25, 40, 2).slice(":, 1"));
    NdArray whites = key.multivariateHypergeometric(new int[] {30, 40}, 25, 40).slice(":, 0");
    assertSame(whites, key.hypergeometric(30, 40, 25, 40, 2).slice(":, 1"));
  }

  @Test
  void aNumberOfTrialsGivesTheCountsOfAnArrayOfThem() {
    double[] chances = {0.25, 0.25, 0, 0, 0.5};
    for (long trials : new long[] {19, 20}) {
      assertSame(
          key.multinomial(trials, chances, 300),
          key.multinomial(Nd.arange(300).mul(0).add(trials).eval(), chances));
    }
  }

  @Test
  void drawsFuseAndDoNotDependOnThreads() {
    int size = 70_000;
    assertThat(key.poisson(30, size).add(key.split(0).gamma(2, 1, size)).explain().kernelCount())
        .isEqualTo(1);
    assertSame(
        Device.cpu().withThreads(1).call(() -> key.poisson(30, size).eval()),
        Device.cpu().withThreads(3).call(() -> key.poisson(30, size).eval()));
  }

  @Test
  void theLowDigitsOfHugeCountsAreRandomToo() {
    for (NdArray counts :
        List.of(key.poisson(9e18, 2000), key.binomial(Long.MAX_VALUE, 0.3, 2000))) {
      ChiSquare.assertFits(
          Nd.bincount(counts.mod(8)).toLongArray(), Nd.ones(8).div(8).toDoubleArray());
    }
  }

  @Test
  void aLambdaDrawsWhatTheArraysHold() {
    RandomKey captured = key;
    NdArray steps = Nd.arange(200).mul(0.125);
    assertLifted(Vec.tabulate(200, i -> captured.exponentialAt(i)), key.standardExponential(200));
    assertLifted(Vec.tabulate(200, i -> captured.gammaAt(i, i * 0.125)), key.standardGamma(steps));
    assertLifted(Vec.tabulate(200, i -> captured.betaAt(i, 0.5, 3)), key.beta(0.5, 3, 200));
    assertLifted(Vec.tabulate(200, i -> captured.poissonAt(i, i * 0.125)), key.poisson(steps));
    assertLifted(
        Vec.tabulate(200, i -> captured.binomialAt(i, i, 0.8)), key.binomial(Nd.arange(200), 0.8));
  }

  @Test
  void plainJavaDrawsWhatTheArraysHold() {
    assertThat(key.exponentialAt(7)).isEqualTo(key.standardExponential(9).at(7).getDouble());
    assertThat(key.gammaAt(7, 0.5)).isEqualTo(key.standardGamma(0.5, 9).at(7).getDouble());
    assertThat(key.betaAt(7, 0.5, 3)).isEqualTo(key.beta(0.5, 3, 9).at(7).getDouble());
    assertThat(key.poissonAt(7, 30)).isEqualTo(key.poisson(30, 9).at(7).getLong());
    assertThat(key.binomialAt(7, 90, 0.8)).isEqualTo(key.binomial(90, 0.8, 9).at(7).getLong());
  }

  @Test
  void aLambdaRefusesABadParameterOnlyWhereItDraws() {
    RandomKey captured = key;
    assertThat(Vec.tabulate(9, i -> i < 4 ? -1 : captured.poissonAt(i, i - 4)).toList())
        .startsWith(-1L, -1L, -1L, -1L, 0L);
    assertThatThrownBy(() -> Vec.tabulate(9, i -> captured.poissonAt(i, i - 1)).toList())
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("poisson draws need lam from 0 to 9.2e18, not -1.0");
  }

  @Test
  void aRefusedCallNamesItsParameterAndUsesNoKey() {
    Rng rng = Nd.defaultRng(1);
    assertThatThrownBy(() -> rng.gamma(2, new double[] {1, -3}))
        .hasMessage("gamma draws need scale >= 0, not -3.0");
    assertThatThrownBy(() -> rng.hypergeometric(2, 3, 6)).hasMessageEndingWith("nsample is 6");
    assertThatThrownBy(() -> rng.poisson(Nd.ones(2), 3)).hasMessageContainingAll("(2,)", "(3,)");
    assertThatThrownBy(() -> rng.dirichlet(Nd.ones(2).neg())).hasMessageContaining("alpha");
    assertThatThrownBy(() -> rng.multinomial(3, Nd.ones(3))).hasMessageContaining("pvals");
    assertThatThrownBy(() -> rng.multivariateHypergeometric(Nd.arange(3), 4))
        .hasMessageContaining("nsample");
    assertThatThrownBy(() -> rng.permuted(Nd.ones(3), 1)).hasMessageContaining("axis 1");
    assertThat(rng.nextKey()).isEqualTo(Nd.defaultRng(1).nextKey());
  }

  @Test
  void aProgramDrawsWithItsArgumentsAndRefusesBadOnes() {
    NdArray chances = Nd.array(new double[] {0.2, 0.3, 0.5});
    NdArray urn = Nd.array(new long[] {20, 30, 50});
    assertTraces((k, x) -> k.poisson(x, 50), 30.0, -1.0);
    assertTraces((k, x) -> k.binomial(x, 0.5, 50), 30, -1);
    assertTraces((k, x) -> k.normal(0, x), chances, chances.neg());
    assertTraces((k, x) -> k.dirichlet(x, 4), chances, chances.neg());
    assertTraces((k, x) -> k.multinomial(50, x, 4), chances, chances.add(0.4));
    assertTraces((k, x) -> k.multivariateHypergeometric(x, 40, 4), urn, urn.floorDiv(10));
    assertTraces((k, x) -> k.choice(urn, true, x, 9), chances, chances.mul(2));
    assertTraces((k, x) -> k.choice(urn, false, x, 2), chances, Nd.array(new double[] {0, 1, 0}));
    assertTraces((k, x) -> k.permuted(k.split(0).exponential(x), 0), chances, chances.neg());
  }

  @Test
  void aProgramRefusesAnIndefiniteCovariance() {
    Program program = programOf((k, x) -> k.multivariateNormal(Nd.zeros(2), x, 5));
    assertSame(program.call(key, Nd.eye(2)), key.standardNormal(5, 2));
    assertThatThrownBy(() -> program.call(key, Nd.eye(2).neg()))
        .isInstanceOf(LinalgException.class);
  }

  private void assertTraces(BiFunction<RandomKey, NdArray, NdArray> draw, Object good, Object bad) {
    Program program = programOf(draw);
    assertSame(program.call(key, good), draw.apply(key, Nd.asarray(good)));
    assertThatThrownBy(() -> program.call(key, bad))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("draws need");
  }

  private static Program programOf(BiFunction<RandomKey, NdArray, NdArray> draw) {
    return Program.ofMany(in -> List.of(draw.apply(in.key(0), in.array(1))));
  }

  private static void assertLifted(Vec<?> drawn, NdArray expected) {
    assertThat(drawn.toNdArray().explain().fallbacks()).isEmpty();
    assertSame(drawn.toNdArray(), expected);
  }

  private static void assertSame(NdArray actual, NdArray expected) {
    assertThat(actual.dtype()).isEqualTo(expected.dtype());
    assertThat(actual.shape()).isEqualTo(expected.shape());
    assertThat(actual.toDoubleArray()).isEqualTo(expected.toDoubleArray());
  }
}
