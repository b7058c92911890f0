package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Bit tricks, special functions and random draws, differentiated in compiled programs. */
class ElementDerivativesTest {
  private static final NdArray X = Nd.array(new double[] {-3, -0.3, 0, 0.6, 5});
  private static final RandomKey KEY = RandomKey.of(7);
  private static final int DRAWS = 20_000;

  @Test
  void arraysTakenApartKeepTheirSlopes() {
    assertSlopes(x -> Nd.frexp(x).mantissa(), 0.25, 2, 1, 1, 0.125);
    assertSlopes(x -> Nd.ldexp(x, 3), 8, 8, 8, 8, 8);
    assertSlopes(x -> Nd.round(x, 1).add(Nd.spacing(x)), 0, 0, 0, 0, 0);
    assertSlopes(x -> Nd.nanToNum(x), 1, 1, 1, 1, 1);
    assertSlopes(x -> x.astype(DType.FLOAT16).astype(DType.FLOAT64), 1, 1, 1, 1, 1);
    assertSlopes(x -> Nd.clip(x, -0.3, 0.6), 0, 0.5, 1, 0.5, 0);
  }

  @Test
  void theJdksBitTricksKeepTheirSlopes() {
    assertSlopes(Ufunc.of((Double x) -> Math.copySign(x, -2))::apply, 1, 1, -1, -1, -1);
    assertSlopes(
        Ufunc.of((Double x) -> Math.scalb(x, -Math.getExponent(x + 4)))::apply,
        1,
        0.5,
        0.25,
        0.25,
        0.125);
    assertSlopes(
        Ufunc.of((Double x) -> Math.signum(x) + Math.ulp(x) + Math.rint(x) + Math.round(x))::apply,
        0,
        0,
        0,
        0,
        0);
    assertSlopes(
        Ufunc.of((Double x) -> Math.nextUp(x) + Math.nextDown(x) + Math.nextAfter(x, 5))::apply,
        3,
        3,
        3,
        3,
        3);
    assertSlopes(Ufunc.of((Double x) -> Scalars.floorMod(x, -3.0))::apply, 1, 1, 1, 1, 1);
  }

  @Test
  void complexLambdasAreRightOnTheAxes() {
    assertSlopes(Ufunc.of((Double y) -> new Complex(0, y).abs())::apply, -1, -1, 0, 1, 1);
    NdArray zeros = Nd.array(new double[] {0, -0.0});
    Ufunc right = Ufunc.of((Double y) -> new Complex(4, y).sqrt().imag());
    Ufunc left = Ufunc.of((Double y) -> new Complex(-4, y).sqrt().real());
    assertThat(slopes(right::apply, zeros)).containsExactly(0.25, 0.25);
    assertThat(slopes(left::apply, zeros)).containsExactly(0.25, -0.25);
  }

  @Test
  void sincCurvesAtZero() {
    Program curvature = Program.of(x -> Nd.sinc(x)).grad(0).grad(0);
    assertThat(curvature.call(Nd.zeros()).toDouble())
        .isCloseTo(-Math.PI * Math.PI / 3, within(1e-14));
  }

  @Test
  void invertedDrawsAgreeWithDifferences() {
    List<UnaryOperator<NdArray>> draws =
        List.of(
            p -> KEY.normal(p, p, 8).add(KEY.uniform(p.neg(), p, 8)).add(KEY.exponential(p, 8)),
            p -> KEY.lognormal(p, p, 8).add(KEY.logistic(p, p, 8)).add(KEY.laplace(p, p, 8)),
            p -> KEY.gumbel(p, p, 8).add(KEY.weibull(p, 8)).add(KEY.pareto(p, 8)),
            p -> KEY.power(p, 8).add(KEY.rayleigh(p, 8)).add(KEY.vonmises(p, 2, 8)),
            p -> KEY.triangular(p.neg(), p, p.mul(2), 8).add(KEY.gamma(2, p, 8)),
            p -> KEY.noncentralChisquare(3, p, 8));
    for (UnaryOperator<NdArray> draw : draws) {
      NdArray p = Nd.full(new long[] {8}, 1.3);
      NdArray difference = draw.apply(p.add(1e-6)).sub(draw.apply(p.sub(1e-6))).div(2e-6);
      assertThat(slopes(draw, p)).containsExactly(difference.toDoubleArray(), within(1e-6));
    }
  }

  @Test
  void aGammaDrawMovesAsItsQuantileDoes() {
    NdArray shapes = Nd.array(new double[] {0.05, 0.7, 1, 4, 300});
    NdArray probabilities = Special.gammainc(shapes, KEY.standardGamma(shapes));
    double[] wanted = slopes(a -> Special.gammaincinv(a, probabilities), shapes);
    assertThat(slopes(a -> KEY.standardGamma(a), shapes)).containsExactly(wanted, within(1e-10));
    Ufunc lambda = Ufunc.of((Double a, Long position) -> RandomKey.of(7).gammaAt(position, a));
    assertThat(slopes(a -> lambda.apply(a, Nd.arange(5)), shapes))
        .containsExactly(wanted, within(1e-10));
  }

  @Test
  void rejectedDrawsGiveTheSlopesOfTheirMeans() {
    assertMeanSlope(a -> KEY.beta(a, 2), 0.5, 2 / 6.25);
    assertMeanSlope(a -> KEY.f(5, a), 20, -2.0 / 324);
    assertMeanSlope(a -> KEY.standardT(a).square(), 20, -2.0 / 324);
    assertMeanSlope(a -> KEY.noncentralChisquare(a, 2), 0.5, 1);
    Program share = Program.of(alpha -> KEY.dirichlet(alpha, DRAWS).slice(":, 0").mean());
    assertThat(share.grad(0).call(Nd.array(new double[] {0.5, 1.5})).toDoubleArray())
        .containsExactly(new double[] {0.375, -0.125}, within(0.01));
  }

  @Test
  void countsAreFlatAndDrawsThatJumpAreRefused() {
    NdArray half = Nd.full(new long[] {2}, 0.5);
    assertThat(slopes(p -> KEY.poisson(p).add(KEY.binomial(90, p)).add(p), half))
        .containsExactly(1, 1);
    Map<String, UnaryOperator<NdArray>> refused =
        Map.of(
            "wald", p -> KEY.wald(p, 1),
            "vonmises", p -> KEY.vonmises(0, p),
            "noncentral", p -> KEY.noncentralChisquare(0.5, p));
    refused.forEach(
        (name, draw) ->
            assertThatThrownBy(() -> slopes(draw, half))
                .isInstanceOf(NotDifferentiableException.class)
                .hasMessageContaining(name));
  }

  @Test
  void correlatedDrawsMoveWithTheirCovariance() {
    UnaryOperator<NdArray> total =
        half -> KEY.multivariateNormal(Nd.zeros(2), half.add(half.transpose()), 3).sin().sum();
    NdArray direction = Nd.array(new double[][] {{0.3, 0.5}, {-0.1, 0.7}});
    for (NdArray at : List.of(Nd.array(new double[][] {{1, 0.2}, {0.3, 2}}), Nd.eye(2))) {
      Program along = Program.of(t -> total.apply(at.add(direction.mul(t))));
      for (Program curve : List.of(along, along.grad(0))) {
        double difference = curve.call(1e-6).sub(curve.call(-1e-6)).toDouble() / 2e-6;
        assertThat(curve.grad(0).call(0.0).toDouble()).isCloseTo(difference, within(1e-7));
      }
      assertThatThrownBy(() -> along.grad(0).grad(0).grad(0).call(0.0))
          .hasMessageContaining("multivariate normal");
    }
  }

  /** Within five standard errors. */
  private static void assertMeanSlope(UnaryOperator<NdArray> draw, double at, double wanted) {
    NdArray slopes = Nd.array(slopes(draw, Nd.full(new long[] {DRAWS}, at)));
    double error = slopes.std().toDouble() / Math.sqrt(DRAWS);
    assertThat(slopes.mean().toDouble()).isCloseTo(wanted, within(5 * error));
  }

  private static void assertSlopes(UnaryOperator<NdArray> function, double... wanted) {
    assertThat(slopes(function, X)).containsExactly(wanted, within(1e-15));
  }

  private static double[] slopes(UnaryOperator<NdArray> function, NdArray at) {
    return Program.of(x -> function.apply(x).sum()).grad(0).call(at).toDoubleArray();
  }
}
