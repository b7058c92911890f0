package dev.fuselage.internal.math.special;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The special functions, on float32 and float64. Names, poles and domains are SciPy's.
 *
 * {@snippet :
 * Value twoSided = SpecialFunction.NDTR.apply(z.abs().neg()).mul(2);
 * }
 */
public enum SpecialFunction implements Routine.Meaning {
  ERFC(1),
  ERFCX(1),
  ERFINV(1),
  ERFCINV(1),
  NDTR(1),
  NDTRI(1),
  LOG_NDTR(1),
  GAMMA(1),
  GAMMALN(1),
  LOGGAMMA(1),
  GAMMASGN(1),
  DIGAMMA(1),
  BETA(2),
  BETALN(2),
  GAMMAINC(2),
  GAMMAINCC(2),
  GAMMAINCINV(2),
  GAMMAINCCINV(2),
  BETAINC(3),
  BETAINCC(3),
  BETAINCINV(3),
  BETAINCCINV(3),
  EXPIT(1),
  LOG_EXPIT(1),
  LOGIT(1),
  XLOGY(2),
  XLOG1PY(2),
  ENTR(1),
  I0(1),
  I0E(1);

  private final int arity;

  SpecialFunction(int arity) {
    this.arity = arity;
  }

  /** The one that SciPy calls by this name, or null. */
  public static @Nullable SpecialFunction named(String name) {
    for (SpecialFunction function : values()) {
      if (function.scipyName().equals(name)) {
        return function;
      }
    }
    return null;
  }

  public String scipyName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The number of arguments. */
  public int arity() {
    return arity;
  }

  /** Calls this function on arguments that are all float32 or all float64. */
  public Value apply(Value... arguments) {
    return arguments[0].builder().call(routine(arguments[0].type()), arguments);
  }

  /** The one routine for {@code type}, which is built on first use. */
  public Routine routine(ScalarType type) {
    return Routines.of(scipyName(), this, type, arity, this::define);
  }

  private Value define(List<Value> arguments) {
    Value x = arguments.getFirst();
    Value last = arguments.getLast();
    return switch (this) {
      case ERFC -> NormalTails.erfc(x);
      case ERFCX -> NormalTails.erfcx(x);
      case NDTR -> NormalTails.ndtr(x);
      case LOG_NDTR -> NormalTails.logNdtr(x);
      case ERFINV -> NormalQuantiles.erfinv(x);
      case ERFCINV -> NormalQuantiles.erfcinv(x);
      case NDTRI -> NormalQuantiles.ndtri(x);
      case GAMMA -> Gamma.gamma(x);
      case GAMMASGN -> Gamma.sign(x);
      case GAMMALN -> LogGamma.gammaln(x);
      case LOGGAMMA -> x.lt(0).select(x.like(Double.NaN), LogGamma.ofPositive(x));
      case DIGAMMA -> LogGamma.digamma(x);
      case BETA -> Beta.beta(x, last);
      case BETALN -> Beta.betaln(x, last);
      case GAMMAINC, GAMMAINCC -> Tails.ofGamma(x, last, this == GAMMAINCC);
      case BETAINC, BETAINCC -> Tails.ofBeta(x, arguments.get(1), last, this == BETAINCC);
      case GAMMAINCINV, GAMMAINCCINV -> Quantiles.ofGamma(x, last, this == GAMMAINCCINV);
      case BETAINCINV, BETAINCCINV ->
          Quantiles.ofBeta(x, arguments.get(1), last, this == BETAINCCINV);
      case EXPIT -> Logistic.expit(x);
      case LOG_EXPIT -> Logistic.logExpit(x);
      case LOGIT -> Logistic.logit(x);
      case XLOGY -> Entropy.weighted(x, MathFunction.LOG, last);
      case XLOG1PY -> Entropy.weighted(x, MathFunction.LOG1P, last);
      case ENTR -> Entropy.entr(x);
      case I0 -> Bessel.i0(x);
      case I0E -> Bessel.i0e(x);
    };
  }
}
