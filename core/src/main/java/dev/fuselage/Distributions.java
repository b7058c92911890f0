package dev.fuselage;

import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.random.Choices;
import dev.fuselage.internal.random.Distribution;
import dev.fuselage.internal.random.Multivariate;
import dev.fuselage.internal.random.MultivariateNormal;
import dev.fuselage.internal.random.Population;
import dev.fuselage.internal.random.RandomArrays;
import dev.fuselage.type.DType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The methods of NumPy's {@code Generator}, which {@link Rng} and {@link RandomKey} share. An
 * {@code Rng} gives new numbers at each call, and a key the first draws of its stream, in C order.
 *
 * {@snippet :
 * Rng rng = Nd.defaultRng(7);
 * NdArray claims = rng.poisson(new double[] {0.5, 30}, 100_000, 2);
 * assert Nd.allclose(claims.mean(0), new double[] {0.5, 30}, 0.02, 0);
 * assert Math.abs(RandomKey.of(1).gamma(2.5, 2, 100_000).mean().toDouble() - 5) < 0.05;
 * }
 *
 * <p>A parameter of type {@code Object} is a number or an array. The parameters broadcast to the
 * {@code shape}, and with none given they set it. Draws are float64, or int64 where they are
 * counts. A float32 draw is the float64 one, rounded, except from {@link #random(DType, long...)}.
 *
 * <p>A parameter that NumPy refuses is an {@link IllegalArgumentException}, thrown by the call, or
 * by the {@link Program} whose argument it comes from.
 */
public abstract sealed class Distributions permits RandomKey, Rng {
  Distributions() {}

  /** The key that one call draws from. */
  abstract RandomKey keyForCall();

  /** Float64 draws from [0, 1). */
  public NdArray random(long... shape) {
    return random(DType.FLOAT64, shape);
  }

  /** Float32 or float64 draws from [0, 1). */
  public NdArray random(DType dtype, long... shape) {
    return keyForCall().arrays().random(dtype, Forms.positions(shape.clone()));
  }

  /** Int64 draws from {@code low} up to, but without, {@code high}. */
  public NdArray integers(long low, long high, long... shape) {
    return keyForCall().arrays().integers(low, high, Forms.positions(shape.clone()));
  }

  /** The same, between bounds that broadcast to the shape. */
  public NdArray integers(NdArray low, NdArray high, long... shape) {
    return draw(Distribution.INTEGERS, shape, low, high);
  }

  /** Random bytes. */
  public byte[] bytes(int length) {
    return keyForCall().arrays().bytes(length).toByteArray();
  }

  /**
   * Draws from {@code low} to {@code high}.
   *
   * @throws ArithmeticException if {@code high - low} is not finite
   * @throws IllegalArgumentException if it is negative
   */
  public NdArray uniform(Object low, Object high, long... shape) {
    return draw(Distribution.UNIFORM, shape, low, high);
  }

  /** Normal draws with mean 0 and standard deviation 1. */
  public NdArray standardNormal(long... shape) {
    return keyForCall().arrays().normal(Forms.positions(shape.clone()));
  }

  /** Standard normal draws in float32 or float64. */
  public NdArray standardNormal(DType dtype, long... shape) {
    RandomArrays.requireFloat(dtype);
    return rounded(standardNormal(shape), dtype);
  }

  /** Normal draws. */
  public NdArray normal(Object mean, Object deviation, long... shape) {
    return draw(Distribution.NORMAL, shape, mean, deviation);
  }

  /** The exponentials of normal draws with this mean and standard deviation. */
  public NdArray lognormal(Object mean, Object sigma, long... shape) {
    return draw(Distribution.LOGNORMAL, shape, mean, sigma);
  }

  /** Exponential draws with mean 1. */
  public NdArray standardExponential(long... shape) {
    return exponential(1.0, shape);
  }

  /** Exponential draws with mean 1, in float32 or float64. */
  public NdArray standardExponential(DType dtype, long... shape) {
    RandomArrays.requireFloat(dtype);
    return rounded(standardExponential(shape), dtype);
  }

  /** Exponential draws whose mean is {@code scale}. */
  public NdArray exponential(Object scale, long... shape) {
    return draw(Distribution.EXPONENTIAL, shape, scale);
  }

  /** Gamma draws with shape parameter {@code k} and scale 1. */
  public NdArray standardGamma(Object k, long... shape) {
    return gamma(k, 1.0, shape);
  }

  /** Gamma draws with scale 1, in float32 or float64. */
  public NdArray standardGamma(Object k, DType dtype, long... shape) {
    RandomArrays.requireFloat(dtype);
    return rounded(standardGamma(k, shape), dtype);
  }

  /** Gamma draws with shape parameter {@code k}, whose mean is {@code k * scale}. */
  public NdArray gamma(Object k, Object scale, long... shape) {
    return draw(Distribution.GAMMA, shape, k, scale);
  }

  /** Beta draws from 0 to 1, whose mean is {@code a / (a + b)}. */
  public NdArray beta(Object a, Object b, long... shape) {
    return draw(Distribution.BETA, shape, a, b);
  }

  /** Chi-square draws with {@code df} degrees of freedom. */
  public NdArray chisquare(Object df, long... shape) {
    return draw(Distribution.CHISQUARE, shape, df);
  }

  /** Noncentral chi-square draws, whose mean is {@code df + noncentrality}. */
  public NdArray noncentralChisquare(Object df, Object noncentrality, long... shape) {
    return draw(Distribution.NONCENTRAL_CHISQUARE, shape, df, noncentrality);
  }

  /** Draws of F, the ratio of two chi-square draws over their degrees of freedom. */
  public NdArray f(Object numeratorDf, Object denominatorDf, long... shape) {
    return draw(Distribution.F, shape, numeratorDf, denominatorDf);
  }

  /** Draws of F whose numerator is noncentral. */
  public NdArray noncentralF(
      Object numeratorDf, Object denominatorDf, Object noncentrality, long... shape) {
    return draw(Distribution.NONCENTRAL_F, shape, numeratorDf, denominatorDf, noncentrality);
  }

  /** Draws of Student's t with {@code df} degrees of freedom. */
  public NdArray standardT(Object df, long... shape) {
    return draw(Distribution.STANDARD_T, shape, df);
  }

  /** Cauchy draws with median 0 and quartiles at -1 and 1. */
  public NdArray standardCauchy(long... shape) {
    return draw(Distribution.STANDARD_CAUCHY, shape);
  }

  /** Gumbel draws, which model the greatest of many values. The location is their mode. */
  public NdArray gumbel(Object location, Object scale, long... shape) {
    return draw(Distribution.GUMBEL, shape, location, scale);
  }

  /** Laplace draws, whose distance from the location is exponential. */
  public NdArray laplace(Object location, Object scale, long... shape) {
    return draw(Distribution.LAPLACE, shape, location, scale);
  }

  /** Logistic draws, whose mean is the location. */
  public NdArray logistic(Object location, Object scale, long... shape) {
    return draw(Distribution.LOGISTIC, shape, location, scale);
  }

  /** Lomax draws, from 0 up. Adding 1 gives the classical Pareto with index {@code a}. */
  public NdArray pareto(Object a, long... shape) {
    return draw(Distribution.PARETO, shape, a);
  }

  /** Draws from 0 to 1 with density {@code a x^(a - 1)}. */
  public NdArray power(Object a, long... shape) {
    return draw(Distribution.POWER, shape, a);
  }

  /** Rayleigh draws, whose mode is {@code scale}. */
  public NdArray rayleigh(Object scale, long... shape) {
    return draw(Distribution.RAYLEIGH, shape, scale);
  }

  /** Draws from {@code left} to {@code right}, whose density peaks at {@code mode}. */
  public NdArray triangular(Object left, Object mode, Object right, long... shape) {
    return draw(Distribution.TRIANGULAR, shape, left, mode, right);
  }

  /** Von Mises angles from -pi to pi, about {@code mu} with concentration {@code kappa}. */
  public NdArray vonmises(Object mu, Object kappa, long... shape) {
    return draw(Distribution.VONMISES, shape, mu, kappa);
  }

  /** Inverse Gaussian draws, whose variance is {@code mean^3 / scale}. */
  public NdArray wald(Object mean, Object scale, long... shape) {
    return draw(Distribution.WALD, shape, mean, scale);
  }

  /** Weibull draws with shape parameter {@code a} and scale 1. */
  public NdArray weibull(Object a, long... shape) {
    return draw(Distribution.WEIBULL, shape, a);
  }

  /** The successes in {@code n} trials of chance {@code p}. */
  public NdArray binomial(Object n, Object p, long... shape) {
    return draw(Distribution.BINOMIAL, shape, n, p);
  }

  /** The failures before success {@code n}, in trials of chance {@code p}. */
  public NdArray negativeBinomial(Object n, Object p, long... shape) {
    return draw(Distribution.NEGATIVE_BINOMIAL, shape, n, p);
  }

  /** The trials of chance {@code p} up to and including the first success. */
  public NdArray geometric(Object p, long... shape) {
    return draw(Distribution.GEOMETRIC, shape, p);
  }

  /** Poisson counts, for a mean of up to 9.2e18. */
  public NdArray poisson(Object mean, long... shape) {
    return draw(Distribution.POISSON, shape, mean);
  }

  /** The good ones in a sample drawn without replacement. Each kind must number under 1e9. */
  public NdArray hypergeometric(Object good, Object bad, Object sample, long... shape) {
    return draw(Distribution.HYPERGEOMETRIC, shape, good, bad, sample);
  }

  /** Counts k from 1 up, with chances in proportion to {@code p^k / k}. */
  public NdArray logseries(Object p, long... shape) {
    return draw(Distribution.LOGSERIES, shape, p);
  }

  /** Counts k from 1 to the last int64, with chances in proportion to {@code k^-a}. */
  public NdArray zipf(Object a, long... shape) {
    return draw(Distribution.ZIPF, shape, a);
  }

  /**
   * Correlated normal draws along a new last axis, for a 1-d mean. The covariance may be singular.
   *
   * @throws dev.fuselage.error.LinalgException if it is not symmetric and positive semi-definite,
   *     beyond rounding
   */
  public NdArray multivariateNormal(Object mean, Object covariance, long... shape) {
    return MultivariateNormal.of(mean, covariance).draw(keyForCall(), shape);
  }

  /** Shares that add up to 1 along a new last axis, one for each of the 1-d {@code alpha}. */
  public NdArray dirichlet(Object alpha, long... shape) {
    return Multivariate.dirichlet(this::keyForCall, alpha, shape);
  }

  /**
   * How many of {@code n} trials fall in each category, along a new last axis. The categories'
   * probabilities lie along a last axis too, and the last one is taken as what the others leave.
   */
  public NdArray multinomial(Object n, Object probabilities, long... shape) {
    return Multivariate.multinomial(this::keyForCall, n, probabilities, shape);
  }

  /**
   * How many of each colour a sample without replacement has, along a new last axis. The 1-d {@code
   * colors} must add up to under 1e9.
   */
  public NdArray multivariateHypergeometric(Object colors, long sample, long... shape) {
    return Multivariate.hypergeometric(this::keyForCall, colors, sample, shape);
  }

  /** The numbers from 0 up to {@code count}, in random order. */
  public NdArray permutation(long count) {
    return Nd.argsort(keyForCall().arrays().bits(Forms.positions(count)));
  }

  /** A copy with its first axis in random order. */
  public NdArray permutation(NdArray a) {
    return permutation(a, 0);
  }

  /** A copy with its slices along an axis in random order. */
  public NdArray permutation(NdArray a, int axis) {
    return a.take(permutation(a.shape(axis)), axis);
  }

  /** A copy with all its elements in random order. */
  public NdArray permuted(NdArray a) {
    return permutation(a.ravel()).reshape(a.shape());
  }

  /** A copy in which each line along an axis is in a random order of its own. */
  public NdArray permuted(NdArray a, int axis) {
    int along = Axes.resolve(axis, a.ndim());
    NdArray order = Nd.argsort(keyForCall().arrays().bits(Forms.positions(a.shape())), along);
    return Nd.takeAlongAxis(a, order, along);
  }

  /** Puts the first axis in random order, in place. */
  public void shuffle(NdArray a) {
    shuffle(a, 0);
  }

  /** Puts the slices along an axis in random order, in place. */
  public void shuffle(NdArray a, int axis) {
    a.assign(permutation(a, axis));
  }

  /** Draws along the first axis of {@code a}, with replacement and equal chances. */
  public NdArray choice(NdArray a, long... shape) {
    return choice(a, true, null, shape);
  }

  /**
   * Draws along the first axis of {@code a}.
   *
   * @param probabilities one for each position, adding up to 1; or null for equal chances
   */
  public NdArray choice(
      NdArray a, boolean replace, @Nullable NdArray probabilities, long... shape) {
    return a.take(Choices.positions(keyForCall(), a.shape(0), replace, probabilities, shape), 0);
  }

  /** Independent sources of this one's kind, such as one for each thread. */
  public abstract List<? extends Distributions> spawn(int count);

  static int checkedSpawnCount(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("cannot spawn " + count + " children");
    }
    return count;
  }

  private NdArray draw(Distribution distribution, long[] shape, Object... arguments) {
    // Bad arguments are refused before they use up a key.
    Population population = Population.of(distribution, arguments);
    long[] whole = population.shapeFor(shape);
    return population.draw(keyForCall(), whole);
  }

  private static NdArray rounded(NdArray draws, DType dtype) {
    return dtype == DType.FLOAT64 ? draws : draws.astype(dtype);
  }
}
