package dev.fuselage.script.internal.numpy;

import dev.fuselage.Linalg;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Rng;
import dev.fuselage.error.LinalgException;
import dev.fuselage.internal.element.TracedArrays;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.type.DType;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The methods of a {@code Generator} that draw from a distribution. */
final class DistributionMethods {
  /** NumPy's default for the check of a covariance. */
  private static final double TOLERANCE = 1e-8;

  private DistributionMethods() {}

  private interface OfTwo {
    NdArray draw(Object first, Object second, long[] shape);
  }

  private interface OfThree {
    NdArray draw(Object first, Object second, Object third, long[] shape);
  }

  static @Nullable Builtin define(Rng rng, String name) {
    return switch (name) {
      case "beta" -> two(name, "a", "b", rng::beta);
      case "binomial" -> two(name, "n", "p", rng::binomial);
      case "chisquare" -> one(name, "df", rng::chisquare);
      case "exponential" -> one(name, "scale=1", rng::exponential);
      case "f" -> two(name, "dfnum", "dfden", rng::f);
      case "gamma" -> two(name, "shape", "scale=1", rng::gamma);
      case "geometric" -> one(name, "p", rng::geometric);
      case "gumbel" -> two(name, "loc=0", "scale=1", rng::gumbel);
      case "hypergeometric" -> three(name, "ngood", "nbad", "nsample", rng::hypergeometric);
      case "laplace" -> two(name, "loc=0", "scale=1", rng::laplace);
      case "logistic" -> two(name, "loc=0", "scale=1", rng::logistic);
      case "lognormal" -> two(name, "mean=0", "sigma=1", rng::lognormal);
      case "logseries" -> one(name, "p", rng::logseries);
      case "negative_binomial" -> two(name, "n", "p", rng::negativeBinomial);
      case "noncentral_chisquare" -> two(name, "df", "nonc", rng::noncentralChisquare);
      case "noncentral_f" -> three(name, "dfnum", "dfden", "nonc", rng::noncentralF);
      case "normal" -> two(name, "loc=0", "scale=1", rng::normal);
      case "pareto" -> one(name, "a", rng::pareto);
      case "poisson" -> one(name, "lam=1", rng::poisson);
      case "power" -> one(name, "a", rng::power);
      case "rayleigh" -> one(name, "scale=1", rng::rayleigh);
      case "standard_t" -> one(name, "df", rng::standardT);
      case "triangular" -> three(name, "left", "mode", "right", rng::triangular);
      case "uniform" -> two(name, "low=0", "high=1", rng::uniform);
      case "vonmises" -> two(name, "mu", "kappa", rng::vonmises);
      case "wald" -> two(name, "mean", "scale", rng::wald);
      case "weibull" -> one(name, "a", rng::weibull);
      case "zipf" -> one(name, "a", rng::zipf);
      case "standard_cauchy" -> numbers(name, "size=", a -> rng.standardCauchy(a.longs("size")));
      case "random" -> typed(name, "size=, dtype=, out=", a -> rng.random(dtype(a), shape(a)));
      case "standard_normal" ->
          typed(name, "size=, dtype=, out=", a -> rng.standardNormal(dtype(a), shape(a)));
      // NumPy's methods are two routes to one distribution, and it takes any other word as 'inv'.
      case "standard_exponential" ->
          typed(
              name,
              "size=, dtype=, method=, out=",
              a -> rng.standardExponential(dtype(a), shape(a)));
      case "standard_gamma" ->
          typed(
              name,
              "shape, size=, dtype=, out=",
              a -> rng.standardGamma(parameter(a, "shape"), dtype(a), shape(a)));
      case "dirichlet" -> Args.function(name, "alpha, size=", a -> dirichlet(rng, a));
      case "multinomial" ->
          Args.function(
              name,
              "n, pvals, size=",
              a ->
                  sized(
                      a,
                      rng.multinomial(parameter(a, "n"), a.operand("pvals"), a.longs("size")),
                      1));
      case "multivariate_hypergeometric" ->
          Args.function(
              name, "colors, nsample, size=, method=", a -> multivariateHypergeometric(rng, a));
      case "multivariate_normal" ->
          Args.function(
              name,
              "mean, cov, size=, check_valid=, tol=, *, method=",
              a -> multivariateNormal(rng, a));
      default -> null;
    };
  }

  /** With no size, NumPy gives a Python number. */
  static Object result(Args a, NdArray drawn) {
    if (drawn.ndim() == 0 && !a.has("size")) {
      return TracedArrays.isTraced(drawn) ? ArrayValue.result(drawn) : drawn.item();
    }
    return ArrayValue.of(sized(a, drawn, 0));
  }

  /** Java reads an empty shape as none, but to NumPy {@code size=()} asks for one draw. */
  static NdArray sized(Args a, NdArray drawn, int axesOfOneDraw) {
    if (a.has("size") && drawn.ndim() != a.longs("size").length + axesOfOneDraw) {
      throw ErrorClass.VALUE.error(
          "size=() cannot hold draws of shape " + Tuple.ofInts(drawn.shape()).repr());
    }
    return drawn;
  }

  private static Builtin one(
      String name, String first, BiFunction<Object, long[], NdArray> method) {
    return numbers(name, signature(first), a -> method.apply(parameter(a, first), a.longs("size")));
  }

  private static Builtin two(String name, String first, String second, OfTwo method) {
    return numbers(
        name,
        signature(first, second),
        a -> method.draw(parameter(a, first), parameter(a, second), a.longs("size")));
  }

  private static Builtin three(
      String name, String first, String second, String third, OfThree method) {
    return numbers(
        name,
        signature(first, second, third),
        a ->
            method.draw(
                parameter(a, first), parameter(a, second), parameter(a, third), a.longs("size")));
  }

  private static Builtin numbers(String name, String parameters, Function<Args, NdArray> draw) {
    return Args.function(name, parameters, a -> result(a, draw.apply(a)));
  }

  private static Builtin typed(String name, String parameters, Function<Args, NdArray> draw) {
    return Args.function(
        name, parameters, a -> a.has("out") ? a.into(draw.apply(a)) : result(a, draw.apply(a)));
  }

  /** The parameters are each a name, or a name with a default of one digit, as in {@code loc=0}. */
  private static String signature(String... parameters) {
    StringBuilder text = new StringBuilder();
    for (String parameter : parameters) {
      boolean hasDefault = parameter.indexOf('=') >= 0;
      text.append(parameter, 0, parameter.length() - (hasDefault ? 1 : 0)).append(", ");
    }
    return text.append("size=").toString();
  }

  /** A NumPy scalar counts as a plain number, which may be truncated to a count. */
  private static Object parameter(Args a, String declared) {
    int equals = declared.indexOf('=');
    Object given =
        equals < 0
            ? a.get(declared)
            : a.get(declared.substring(0, equals), (double) (declared.charAt(equals + 1) - '0'));
    return Conversions.operand(
        given instanceof ArrayValue value && value.isScalar() ? Conversions.plain(given) : given);
  }

  private static DType dtype(Args a) {
    DType dtype = a.dtype(DType.FLOAT64);
    if (a.has("out") && !a.target("out").dtype().equals(dtype)) {
      throw ErrorClass.TYPE.error("out must be " + dtype + ", not " + a.target("out").dtype());
    }
    return dtype;
  }

  private static long[] shape(Args a) {
    return a.has("out") && !a.has("size") ? a.target("out").shape() : a.longs("size");
  }

  private static NdArray dirichlet(Rng rng, Args a) {
    NdArray alpha = a.array("alpha");
    if (alpha.ndim() == 0) {
      throw ErrorClass.TYPE.error("alpha must be a sequence, not " + alpha.format());
    }
    return rng.dirichlet(alpha, a.longs("size"));
  }

  /** Every method gives the same distribution, but Cholesky's refuses a singular matrix. */
  private static NdArray multivariateNormal(Rng rng, Args a) {
    String check = a.choice("check_valid", "warn", "raise", "ignore");
    NdArray mean = a.array("mean");
    NdArray covariance = a.array("cov");
    boolean isSquare = covariance.ndim() == 2 && covariance.shape(0) == covariance.shape(1);
    if (a.choice("method", "svd", "eigh", "cholesky").equals("cholesky") && isSquare) {
      Linalg.cholesky(covariance.astype(DType.FLOAT64));
    } else if (check.equals("raise") && isSquare) {
      mended(covariance, check, a.real("tol", TOLERANCE));
    }
    try {
      return rng.multivariateNormal(mean, covariance, a.longs("size"));
    } catch (LinalgException indefinite) {
      NdArray mended = mended(covariance, check, a.real("tol", TOLERANCE));
      return rng.multivariateNormal(mean, mended, a.longs("size"));
    }
  }

  /** The covariance that NumPy draws with, in which negative eigenvalues have lost their sign. */
  private static NdArray mended(NdArray covariance, String check, double tolerance) {
    Linalg.Svd svd = Linalg.svd(covariance.astype(DType.FLOAT64));
    NdArray mended = Nd.matmul(svd.vh().transpose().mul(svd.s()), svd.vh());
    if (!check.equals("ignore") && !Nd.allclose(mended, covariance, tolerance, tolerance)) {
      String complaint = "the covariance is not symmetric and positive semi-definite";
      if (check.equals("raise")) {
        throw ErrorClass.VALUE.error(complaint);
      }
      System.getLogger("dev.fuselage")
          .log(System.Logger.Level.WARNING, "multivariate_normal: " + complaint);
    }
    return mended;
  }

  private static NdArray multivariateHypergeometric(Rng rng, Args a) {
    a.choice("method", "marginals", "count"); // Both give the same distribution.
    if (!Numbers.isInt(Numbers.unwrap(a.get("nsample")))) {
      throw ErrorClass.VALUE.error("nsample must be an integer");
    }
    return rng.multivariateHypergeometric(
        a.array("colors"), Numbers.toClampedLong(a.get("nsample")), a.longs("size"));
  }
}
