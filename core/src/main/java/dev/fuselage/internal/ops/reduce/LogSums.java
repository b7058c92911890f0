package dev.fuselage.internal.ops.reduce;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import org.jspecify.annotations.Nullable;

/**
 * Sums of exponentials, each as {@code exp(shift) * (peak + rest)}. The shift is the largest
 * exponent, so that nothing overflows. The terms that have it are summed apart, so that the
 * logarithm keeps what a far smaller term adds to them. Shifts and corrections cancel out, so
 * derivatives do not follow them.
 */
public final class LogSums {
  private final AxisSet axes;
  private final NdArray shift;
  private final NdArray peak;
  private final NdArray rest;
  private final NdArray total;

  private LogSums(NdArray exponents, @Nullable NdArray weights, NdArray shift, Axes axes) {
    NdArray shifted = exponents.sub(shift);
    NdArray isPeak = shifted.equal(0);
    NdArray terms = weights == null ? shifted.exp() : weighted(shifted.exp(), weights);
    this.axes = AxisSet.of(axes, exponents);
    this.shift = shift;
    this.peak = Nd.where(isPeak, terms, 0).sum(axes.keepDims());
    this.rest = Nd.where(isPeak, 0, terms).sum(axes.keepDims());
    this.total = peak.add(rest);
  }

  /** The sums over some axes of {@code weights * exp(a)}; no weights are ones. */
  public static LogSums of(NdArray a, @Nullable Object weights, Axes axes) {
    DType dtype = Nd.resultType(a, weights == null ? a : weights, 1.0);
    NdArray exponents = Casts.to(a.ndim() == 0 ? a.reshape(1) : a, dtype);
    NdArray factors = weights == null ? null : Casts.to(Nd.asarray(weights), dtype);
    NdArray real = exponents.real();
    if (factors != null) {
      real = Nd.where(factors.equal(0), Double.NEGATIVE_INFINITY, real);
      exponents = exponents.broadcastTo(real.shape());
    }
    NdArray shift = real.size() == 0 ? real.sum(axes.keepDims()) : finiteMaximum(real, axes);
    return new LogSums(exponents, factors, shift, axes);
  }

  public static NdArray softmax(NdArray x, Axes axes) {
    NdArray values = inexact(x);
    NdArray terms = values.sub(Casts.asConstant(values.max(axes.keepDims()))).exp();
    return terms.div(terms.sum(axes.keepDims()));
  }

  public static NdArray logSoftmax(NdArray x, Axes axes) {
    NdArray values = inexact(x);
    NdArray shift = finiteMaximum(values, axes);
    LogSums sums = new LogSums(values, null, shift, axes);
    return values.sub(shift).sub(sums.total.log().add(sums.roundedAway()));
  }

  public NdArray log() {
    return axes.finish(total.log().add(roundedAway()).add(shift));
  }

  public NdArray logOfMagnitude() {
    return axes.finish(total.abs().log().add(roundedAway().real()).add(shift));
  }

  public NdArray sign() {
    return axes.finish(total.sign());
  }

  /** What rounding the total took from its logarithm. */
  private NdArray roundedAway() {
    NdArray lost = peak.sub(total).add(rest).div(total);
    return Casts.asConstant(Nd.where(Nd.isfinite(lost), lost, 0));
  }

  private static NdArray finiteMaximum(NdArray values, Axes axes) {
    NdArray maximum = values.max(axes.keepDims());
    return Casts.asConstant(Nd.where(Nd.isfinite(maximum), maximum, 0));
  }

  /** A weight of 0 cancels anything. Beside a finite power it still has its slope. */
  private static NdArray weighted(NdArray powers, NdArray weights) {
    return Nd.where(weights.notEqual(0).logicalOr(powers.isfinite()), weights.mul(powers), 0);
  }

  private static NdArray inexact(NdArray x) {
    return Casts.to(x, DType.FLOAT16.promote(x.dtype()));
  }
}
