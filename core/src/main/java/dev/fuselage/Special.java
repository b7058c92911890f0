package dev.fuselage;

import dev.fuselage.internal.ops.reduce.LogSums;
import dev.fuselage.internal.ufunc.Elementwise;
import dev.fuselage.internal.ufunc.SpecialBuiltins;
import java.util.Optional;

/**
 * The special functions of {@code scipy.special}, with its dtypes, poles and domains. An operand is
 * an array or a number, and operands are broadcast. An argument outside a function's domain gives
 * NaN, and a complex one that SciPy does not take is a {@link dev.fuselage.error.DTypeException}.
 * {@link Scalars} has the same functions for lambdas.
 *
 * {@snippet :
 * NdArray z = Nd.array(new double[] {-1.96, 0, 30});
 * NdArray twoSided = Special.ndtr(z.abs().negative()).mul(2);
 * assert twoSided.min().toDouble() > 0 && twoSided.min().toDouble() < 1e-196;
 * NdArray weights = Special.softmax(Nd.array(new double[] {1000, 1000}), 0);
 * assert weights.format().equals("[0.5 0.5]");
 * }
 */
public final class Special {
  private Special() {}

  /** A logarithm of a magnitude, and the sign that goes with it. */
  public static final class SignedLog {
    private final NdArray log;
    private final NdArray sign;

    private SignedLog(NdArray log, NdArray sign) {
      this.log = log;
      this.sign = sign;
    }

    /** The logarithm of the magnitude, which is real. */
    public NdArray log() {
      return log;
    }

    /** 1, -1 or 0; or for a complex sum, the number of magnitude 1 in its direction. */
    public NdArray sign() {
      return sign;
    }
  }

  /**
   * The element-wise function that SciPy calls by this name, such as {@code "log_ndtr"}, as a ufunc
   * that can also write into an array or take an outer product.
   */
  public static Optional<Ufunc> ufunc(String name) {
    return Optional.ofNullable(SpecialBuiltins.named(name)).map(Ufunc::new);
  }

  /** The error function. Unlike {@link Nd#erf}, it never gives float16. */
  public static NdArray erf(Object x) {
    return Elementwise.apply(SpecialBuiltins.ERF, x);
  }

  /** {@code 1 - erf(x)}, accurate far into the tail. */
  public static NdArray erfc(Object x) {
    return Elementwise.apply("erfc", x);
  }

  /** {@code exp(x * x) * erfc(x)}, which does not underflow. */
  public static NdArray erfcx(Object x) {
    return Elementwise.apply("erfcx", x);
  }

  /** The inverse of {@link #erf}, from -1 to 1. */
  public static NdArray erfinv(Object y) {
    return Elementwise.apply("erfinv", y);
  }

  /** The inverse of {@link #erfc}, from 0 to 2. */
  public static NdArray erfcinv(Object y) {
    return Elementwise.apply("erfcinv", y);
  }

  /** The probability that a standard normal variable is below {@code x}. */
  public static NdArray ndtr(Object x) {
    return Elementwise.apply("ndtr", x);
  }

  /** The inverse of {@link #ndtr}: the standard normal quantile. */
  public static NdArray ndtri(Object p) {
    return Elementwise.apply("ndtri", p);
  }

  /** The logarithm of {@link #ndtr}, also where that underflows or rounds to 1. */
  public static NdArray logNdtr(Object x) {
    return Elementwise.apply("log_ndtr", x);
  }

  /** The gamma function, which is {@code (x - 1)!} for a whole {@code x}. */
  public static NdArray gamma(Object x) {
    return Elementwise.apply("gamma", x);
  }

  /** The logarithm of the magnitude of {@link #gamma}. */
  public static NdArray gammaln(Object x) {
    return Elementwise.apply("gammaln", x);
  }

  /** The logarithm of {@link #gamma}, which is NaN for a negative real number. */
  public static NdArray loggamma(Object x) {
    return Elementwise.apply("loggamma", x);
  }

  /** The sign of {@link #gamma}, or NaN at a negative whole number. */
  public static NdArray gammasgn(Object x) {
    return Elementwise.apply("gammasgn", x);
  }

  /** The derivative of {@link #gammaln}. */
  public static NdArray digamma(Object x) {
    return Elementwise.apply("digamma", x);
  }

  /** {@code gamma(a) * gamma(b) / gamma(a + b)}, with no overflow on the way. */
  public static NdArray beta(Object a, Object b) {
    return Elementwise.apply("beta", a, b);
  }

  /** The logarithm of the magnitude of {@link #beta}. */
  public static NdArray betaln(Object a, Object b) {
    return Elementwise.apply("betaln", a, b);
  }

  /**
   * The regularised lower incomplete gamma function: the probability that a gamma variable of shape
   * {@code a} is below {@code x}.
   */
  public static NdArray gammainc(Object a, Object x) {
    return Elementwise.apply("gammainc", a, x);
  }

  /** {@code 1 - gammainc(a, x)}, accurate far into the tail. */
  public static NdArray gammaincc(Object a, Object x) {
    return Elementwise.apply("gammaincc", a, x);
  }

  /** The {@code x} at which {@link #gammainc} is {@code p}. */
  public static NdArray gammaincinv(Object a, Object p) {
    return Elementwise.apply("gammaincinv", a, p);
  }

  /** The {@code x} at which {@link #gammaincc} is {@code q}. */
  public static NdArray gammainccinv(Object a, Object q) {
    return Elementwise.apply("gammainccinv", a, q);
  }

  /**
   * The regularised incomplete beta function: the probability that a beta variable of shapes {@code
   * a} and {@code b} is below {@code x}.
   */
  public static NdArray betainc(Object a, Object b, Object x) {
    return Elementwise.apply("betainc", a, b, x);
  }

  /** {@code 1 - betainc(a, b, x)}, accurate far into the tail. */
  public static NdArray betaincc(Object a, Object b, Object x) {
    return Elementwise.apply("betaincc", a, b, x);
  }

  /** The {@code x} at which {@link #betainc} is {@code p}. */
  public static NdArray betaincinv(Object a, Object b, Object p) {
    return Elementwise.apply("betaincinv", a, b, p);
  }

  /** The {@code x} at which {@link #betaincc} is {@code q}. */
  public static NdArray betainccinv(Object a, Object b, Object q) {
    return Elementwise.apply("betainccinv", a, b, q);
  }

  /** The logistic function, {@code 1 / (1 + exp(-x))}. */
  public static NdArray expit(Object x) {
    return Elementwise.apply("expit", x);
  }

  /** The logarithm of {@link #expit}, also where that underflows or rounds to 1. */
  public static NdArray logExpit(Object x) {
    return Elementwise.apply("log_expit", x);
  }

  /** The inverse of {@link #expit}, {@code log(p / (1 - p))}. */
  public static NdArray logit(Object p) {
    return Elementwise.apply("logit", p);
  }

  /** {@code x * log(y)}, or 0 if {@code x} is 0 and {@code y} is not NaN. */
  public static NdArray xlogy(Object x, Object y) {
    return Elementwise.apply("xlogy", x, y);
  }

  /** {@code x * log1p(y)}, or 0 if {@code x} is 0 and {@code y} is not NaN. */
  public static NdArray xlog1py(Object x, Object y) {
    return Elementwise.apply("xlog1py", x, y);
  }

  /** {@code -x * log(x)}, which is 0 at 0 and minus infinity below. */
  public static NdArray entr(Object x) {
    return Elementwise.apply("entr", x);
  }

  /** The modified Bessel function of the first kind and order 0. */
  public static NdArray i0(Object x) {
    return Elementwise.apply("i0", x);
  }

  /** {@code exp(-abs(x)) * i0(x)}, which does not overflow. */
  public static NdArray i0e(Object x) {
    return Elementwise.apply("i0e", x);
  }

  /** The softmax of all the elements together. */
  public static NdArray softmax(NdArray x) {
    return softmax(x, Axes.all());
  }

  /** The softmax along one axis. */
  public static NdArray softmax(NdArray x, int axis) {
    return softmax(x, Axes.of(axis));
  }

  /** {@code exp(x)}, scaled to sum to 1 over some axes, with no overflow on the way. */
  public static NdArray softmax(NdArray x, Axes axes) {
    return LogSums.softmax(x, axes);
  }

  /** The logarithm of the softmax of all the elements together. */
  public static NdArray logSoftmax(NdArray x) {
    return logSoftmax(x, Axes.all());
  }

  /** The logarithm of the softmax along one axis. */
  public static NdArray logSoftmax(NdArray x, int axis) {
    return logSoftmax(x, Axes.of(axis));
  }

  /** The logarithm of the softmax over some axes, also where that underflows. */
  public static NdArray logSoftmax(NdArray x, Axes axes) {
    return LogSums.logSoftmax(x, axes);
  }

  /** {@code log(sum(exp(a)))} of all the elements. */
  public static NdArray logsumexp(NdArray a) {
    return logsumexp(a, Axes.all());
  }

  /** {@code log(sum(exp(a)))} along one axis. */
  public static NdArray logsumexp(NdArray a, int axis) {
    return logsumexp(a, Axes.of(axis));
  }

  /**
   * {@code log(sum(exp(a)))} over some axes, with no overflow or underflow on the way. With no
   * terms it is minus infinity.
   */
  public static NdArray logsumexp(NdArray a, Axes axes) {
    return LogSums.of(a, null, axes).log();
  }

  /**
   * {@code log(sum(weights * exp(a)))}, which is NaN if a real sum is negative. The weights are
   * broadcast with {@code a}, and one of 0 drops its term, even if that is infinite or NaN.
   */
  public static NdArray logsumexp(NdArray a, Axes axes, Object weights) {
    return LogSums.of(a, weights, axes).log();
  }

  /** The weighted {@link #logsumexp} of a sum that may be negative: SciPy's {@code return_sign}. */
  public static SignedLog signedLogsumexp(NdArray a, Axes axes, Object weights) {
    LogSums sums = LogSums.of(a, weights, axes);
    return new SignedLog(sums.logOfMagnitude(), sums.sign());
  }
}
