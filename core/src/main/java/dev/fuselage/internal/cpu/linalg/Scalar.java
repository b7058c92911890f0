package dev.fuselage.internal.cpu.linalg;

/** One entry of a matrix, which has no imaginary part if the matrix is real. */
record Scalar(double re, double im) {
  static final Scalar ZERO = of(0);
  static final Scalar ONE = of(1);

  /** The largest relative error of one rounding. */
  static final double ROUNDING = 0x1p-53;

  static Scalar of(double real) {
    return new Scalar(real, 0);
  }

  /** Whether a sum of squares has neither overflowed nor lost digits to underflow. */
  static boolean isSafe(double squares) {
    return squares > 0x1p-900 && squares < Double.POSITIVE_INFINITY;
  }

  static double hypot(double x, double y) {
    double squares = x * x + y * y;
    return isSafe(squares) ? Math.sqrt(squares) : StrictMath.hypot(x, y);
  }

  boolean isZero() {
    return re == 0 && im == 0;
  }

  double abs() {
    return im == 0 ? Math.abs(re) : hypot(re, im);
  }

  /** Within a factor of 1.5 of {@link #abs}, and cheaper. */
  double size() {
    return Math.abs(re) + Math.abs(im);
  }

  Scalar conjugate() {
    return new Scalar(re, -im);
  }

  Scalar plus(Scalar other) {
    return new Scalar(re + other.re, im + other.im);
  }

  Scalar minus(Scalar other) {
    return new Scalar(re - other.re, im - other.im);
  }

  Scalar times(double factor) {
    return new Scalar(re * factor, im == 0 ? 0 : im * factor);
  }

  Scalar times(Scalar other) {
    return other.im == 0
        ? times(other.re)
        : new Scalar(re * other.re - im * other.im, re * other.im + im * other.re);
  }

  /** Smith's division, which squares nothing. */
  Scalar over(Scalar other) {
    if (other.im == 0) {
      return new Scalar(re / other.re, im == 0 ? 0 : im / other.re);
    }
    if (Math.abs(other.re) < Math.abs(other.im)) {
      return new Scalar(im, -re).over(new Scalar(other.im, -other.re));
    }
    double ratio = other.im / other.re;
    double divisor = other.re + other.im * ratio;
    return new Scalar((re + im * ratio) / divisor, (im - re * ratio) / divisor);
  }

  /** The root whose real part is not negative. */
  Scalar sqrt() {
    if (isZero()) {
      return ZERO;
    }
    double larger = Math.sqrt((abs() + Math.abs(re)) / 2);
    double smaller = Math.abs(im) / (2 * larger);
    return re >= 0
        ? new Scalar(larger, Math.copySign(smaller, im))
        : new Scalar(smaller, Math.copySign(larger, im));
  }
}
