package dev.fuselage;

import dev.fuselage.internal.cpu.emit.DoubleRoutine;
import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.math.special.SpecialFunction;
import dev.fuselage.internal.scalar.ScalarType;
import org.jspecify.annotations.Nullable;

/**
 * Functions of numbers that {@link Math} lacks. They work in plain Java, and compile in a lambda.
 * Those that {@link Special} has too give the bits that it gives for float64.
 *
 * {@snippet :
 * Vec<Double> normalCdf = Vec.of(0.0).map(x -> Scalars.ndtr(x));
 * assert normalCdf.get(0) == 0.5 && Scalars.floorMod(-1.0, 3.0) == 2;
 * }
 */
public final class Scalars {
  private static final @Nullable DoubleRoutine[] COMPILED =
      new DoubleRoutine[SpecialFunction.values().length];

  private Scalars() {}

  /** The error function. */
  public static double erf(double x) {
    return Erf.CODE.apply(x);
  }

  /** {@code 1 - erf(x)}, accurate far into the tail. */
  public static double erfc(double x) {
    return compiled(SpecialFunction.ERFC).apply(x);
  }

  /** {@code exp(x * x) * erfc(x)}, which does not underflow. */
  public static double erfcx(double x) {
    return compiled(SpecialFunction.ERFCX).apply(x);
  }

  /** The inverse of {@link #erf}, from -1 to 1. */
  public static double erfinv(double y) {
    return compiled(SpecialFunction.ERFINV).apply(y);
  }

  /** The inverse of {@link #erfc}, from 0 to 2. */
  public static double erfcinv(double y) {
    return compiled(SpecialFunction.ERFCINV).apply(y);
  }

  /** The probability that a standard normal variable is below {@code x}. */
  public static double ndtr(double x) {
    return compiled(SpecialFunction.NDTR).apply(x);
  }

  /** The inverse of {@link #ndtr}: the standard normal quantile. */
  public static double ndtri(double p) {
    return compiled(SpecialFunction.NDTRI).apply(p);
  }

  /** The logarithm of {@link #ndtr}, also where that underflows or rounds to 1. */
  public static double logNdtr(double x) {
    return compiled(SpecialFunction.LOG_NDTR).apply(x);
  }

  /** The gamma function, which is {@code (x - 1)!} for a whole {@code x}. */
  public static double gamma(double x) {
    return compiled(SpecialFunction.GAMMA).apply(x);
  }

  /** The logarithm of the magnitude of {@link #gamma}. */
  public static double gammaln(double x) {
    return compiled(SpecialFunction.GAMMALN).apply(x);
  }

  /** The logarithm of {@link #gamma}, which is NaN for a negative real number. */
  public static double loggamma(double x) {
    return compiled(SpecialFunction.LOGGAMMA).apply(x);
  }

  /** The sign of {@link #gamma}, or NaN at a negative whole number. */
  public static double gammasgn(double x) {
    return compiled(SpecialFunction.GAMMASGN).apply(x);
  }

  /** The derivative of {@link #gammaln}. */
  public static double digamma(double x) {
    return compiled(SpecialFunction.DIGAMMA).apply(x);
  }

  /** {@code gamma(a) * gamma(b) / gamma(a + b)}, with no overflow on the way. */
  public static double beta(double a, double b) {
    return compiled(SpecialFunction.BETA).apply(a, b);
  }

  /** The logarithm of the magnitude of {@link #beta}. */
  public static double betaln(double a, double b) {
    return compiled(SpecialFunction.BETALN).apply(a, b);
  }

  /**
   * The regularised lower incomplete gamma function: the probability that a gamma variable of shape
   * {@code a} is below {@code x}.
   */
  public static double gammainc(double a, double x) {
    return compiled(SpecialFunction.GAMMAINC).apply(a, x);
  }

  /** {@code 1 - gammainc(a, x)}, accurate far into the tail. */
  public static double gammaincc(double a, double x) {
    return compiled(SpecialFunction.GAMMAINCC).apply(a, x);
  }

  /** The {@code x} at which {@link #gammainc} is {@code p}. */
  public static double gammaincinv(double a, double p) {
    return compiled(SpecialFunction.GAMMAINCINV).apply(a, p);
  }

  /** The {@code x} at which {@link #gammaincc} is {@code q}. */
  public static double gammainccinv(double a, double q) {
    return compiled(SpecialFunction.GAMMAINCCINV).apply(a, q);
  }

  /**
   * The regularised incomplete beta function: the probability that a beta variable of shapes {@code
   * a} and {@code b} is below {@code x}.
   */
  public static double betainc(double a, double b, double x) {
    return compiled(SpecialFunction.BETAINC).apply(a, b, x);
  }

  /** {@code 1 - betainc(a, b, x)}, accurate far into the tail. */
  public static double betaincc(double a, double b, double x) {
    return compiled(SpecialFunction.BETAINCC).apply(a, b, x);
  }

  /** The {@code x} at which {@link #betainc} is {@code p}. */
  public static double betaincinv(double a, double b, double p) {
    return compiled(SpecialFunction.BETAINCINV).apply(a, b, p);
  }

  /** The {@code x} at which {@link #betaincc} is {@code q}. */
  public static double betainccinv(double a, double b, double q) {
    return compiled(SpecialFunction.BETAINCCINV).apply(a, b, q);
  }

  /** The logistic function, {@code 1 / (1 + exp(-x))}. */
  public static double expit(double x) {
    return compiled(SpecialFunction.EXPIT).apply(x);
  }

  /** The logarithm of {@link #expit}, also where that underflows or rounds to 1. */
  public static double logExpit(double x) {
    return compiled(SpecialFunction.LOG_EXPIT).apply(x);
  }

  /** The inverse of {@link #expit}, {@code log(p / (1 - p))}. */
  public static double logit(double p) {
    return compiled(SpecialFunction.LOGIT).apply(p);
  }

  /** {@code x * log(y)}, or 0 if {@code x} is 0 and {@code y} is not NaN. */
  public static double xlogy(double x, double y) {
    return compiled(SpecialFunction.XLOGY).apply(x, y);
  }

  /** {@code x * log1p(y)}, or 0 if {@code x} is 0 and {@code y} is not NaN. */
  public static double xlog1py(double x, double y) {
    return compiled(SpecialFunction.XLOG1PY).apply(x, y);
  }

  /** {@code -x * log(x)}, which is 0 at 0 and minus infinity below. */
  public static double entr(double x) {
    return compiled(SpecialFunction.ENTR).apply(x);
  }

  /** The modified Bessel function of the first kind and order 0. */
  public static double i0(double x) {
    return compiled(SpecialFunction.I0).apply(x);
  }

  /** {@code exp(-abs(x)) * i0(x)}, which does not overflow. */
  public static double i0e(double x) {
    return compiled(SpecialFunction.I0E).apply(x);
  }

  /** The same number, which the derivative of a lambda takes as a constant. */
  public static double stopGradient(double x) {
    return x;
  }

  /** The same number, which the derivative of a lambda takes as a constant. */
  public static float stopGradient(float x) {
    return x;
  }

  /** The quotient rounded down, as Python's {@code //} gives it. */
  public static double floorDiv(double a, double b) {
    if (b == 0) {
      return a / b;
    }
    double rest = a % b;
    double quotient = (a - rest) / b - (overshot(rest, b) ? 1 : 0);
    double floor = Math.floor(quotient);
    return quotient == 0 ? Math.copySign(0, a / b) : quotient - floor > 0.5 ? floor + 1 : floor;
  }

  /** What {@link #floorDiv} leaves, which has the sign of the divisor. */
  public static double floorMod(double a, double b) {
    double rest = a % b;
    return rest == 0 ? signedLike(b, rest) : overshot(rest, b) ? rest + b : rest;
  }

  /** Whether {@code a < b}, both being the bits of a uint64. */
  public static boolean lessUnsigned(long a, long b) {
    return a + Long.MIN_VALUE < b + Long.MIN_VALUE;
  }

  /** The lesser of two uint64 values. */
  public static long minUnsigned(long a, long b) {
    return lessUnsigned(a, b) ? a : b;
  }

  /** The greater of two uint64 values. */
  public static long maxUnsigned(long a, long b) {
    return lessUnsigned(a, b) ? b : a;
  }

  /** The double nearest to a uint64 value. */
  public static double unsignedToDouble(long bits) {
    return bits >= 0 ? (double) bits : 2 * (double) (bits >>> 1 | (bits & 1));
  }

  private static DoubleRoutine compiled(SpecialFunction function) {
    DoubleRoutine known = COMPILED[function.ordinal()];
    if (known == null) {
      known = DoubleRoutine.of(function.routine(ScalarType.F64));
      COMPILED[function.ordinal()] = known; // a lost race only repeats the work
    }
    return known;
  }

  /** Gives a zero the divisor's sign, and unlike {@code copySign} keeps its derivative. */
  private static double signedLike(double divisor, double zero) {
    return divisor < 0 ? -(0 - zero) : zero + 0;
  }

  private static boolean overshot(double rest, double divisor) {
    return rest != 0 && (rest < 0) != (divisor < 0);
  }

  /** Compiled on first use, and then a constant that the JIT inlines. */
  private static final class Erf {
    static final DoubleRoutine CODE = DoubleRoutine.of(MathFunction.ERF.routine(ScalarType.F64));
  }
}
