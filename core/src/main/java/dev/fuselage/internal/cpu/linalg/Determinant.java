package dev.fuselage.internal.cpu.linalg;

import java.util.List;

/** A product of pivots, with an exponent of its own so that no step overflows. */
final class Determinant {
  private static final double LOG_OF_TWO = StrictMath.log(2);

  private double re;
  private double im;
  private long exponent;

  Determinant(boolean isNegated) {
    re = isNegated ? -1 : 1;
  }

  void multiply(Scalar pivot) {
    Scalar product = moderated(moderated(pivot).times(new Scalar(re, im)));
    re = product.re();
    im = product.im();
  }

  /** Stores its value in a lone result, or its sign and its logarithm in two. */
  void write(List<MatrixStack> results, long item) {
    results.getFirst().write(item, results.size() == 1 ? value() : sign());
    if (results.size() > 1) {
      results.getLast().write(item, Scalar.of(logOfMagnitude()));
    }
  }

  Scalar value() {
    int power = Math.clamp(exponent, Short.MIN_VALUE, Short.MAX_VALUE);
    return power == 0
        ? new Scalar(re + 0.0, im)
        : new Scalar(Math.scalb(re + 0.0, power), Math.scalb(im, power));
  }

  private Scalar sign() {
    Scalar product = new Scalar(re, im);
    return im == 0 ? Scalar.of(Math.signum(re) + 0.0) : product.over(Scalar.of(product.abs()));
  }

  private double logOfMagnitude() {
    return StrictMath.log(new Scalar(re, im).abs()) + (double) exponent * LOG_OF_TWO;
  }

  private Scalar moderated(Scalar value) {
    double size = Math.max(Math.abs(value.re()), Math.abs(value.im()));
    if ((size > 0x1p-400 && size < 0x1p400) || size == 0 || !Double.isFinite(size)) {
      return value;
    }
    int power = Math.getExponent(size);
    exponent += power;
    return value.times(Math.scalb(1.0, -power));
  }
}
