package dev.fuselage.type;

/**
 * A complex number: the Java value of an element of complex64 or complex128.
 *
 * <p>Its methods are short formulas that a lambda can use in a kernel. They do not treat infinite
 * parts specially, as the functions of arrays do.
 *
 * {@snippet :
 * Complex z = new Complex(3, 4);
 * assert z.mul(z.conj()).equals(new Complex(25, 0));
 * assert z.abs() == 5;
 * }
 */
public record Complex(double real, double imag) {
  /** The number with this magnitude and this angle in radians. */
  public static Complex polar(double magnitude, double angle) {
    return new Complex(magnitude * Math.cos(angle), magnitude * Math.sin(angle));
  }

  /** The sum. */
  public Complex add(Complex other) {
    return new Complex(real + other.real, imag + other.imag);
  }

  /** The sum with a real number. */
  public Complex add(double other) {
    return new Complex(real + other, imag);
  }

  /** The difference. */
  public Complex sub(Complex other) {
    return new Complex(real - other.real, imag - other.imag);
  }

  /** This less a real number. */
  public Complex sub(double other) {
    return new Complex(real - other, imag);
  }

  /** The product. */
  public Complex mul(Complex other) {
    return new Complex(
        real * other.real - imag * other.imag, real * other.imag + imag * other.real);
  }

  /** The product with a real number. */
  public Complex mul(double factor) {
    return new Complex(real * factor, imag * factor);
  }

  /** The quotient, by Smith's method, which squares nothing and so seldom overflows. */
  public Complex div(Complex other) {
    if (Math.abs(other.real) >= Math.abs(other.imag)) {
      double ratio = other.imag / other.real;
      return new Complex(real + imag * ratio, imag - real * ratio)
          .div(other.real + other.imag * ratio);
    }
    double ratio = other.real / other.imag;
    return new Complex(real * ratio + imag, imag * ratio - real)
        .div(other.imag + other.real * ratio);
  }

  /** This divided by a real number. */
  public Complex div(double divisor) {
    return new Complex(real / divisor, imag / divisor);
  }

  /** The negation. */
  public Complex negative() {
    return new Complex(-real, -imag);
  }

  /** The conjugate. */
  public Complex conj() {
    return new Complex(real, -imag);
  }

  /** The magnitude. */
  public double abs() {
    return Math.hypot(real, imag);
  }

  /** The square of the magnitude, which costs much less than {@link #abs}. */
  public double absSquared() {
    return real * real + imag * imag;
  }

  /** The angle from the positive real axis, from -pi to pi. */
  public double angle() {
    return Math.atan2(imag, real);
  }

  /** The exponential. */
  public Complex exp() {
    return polar(Math.exp(real), imag);
  }

  /** The principal natural logarithm. */
  public Complex log() {
    return new Complex(Math.log(abs()), angle());
  }

  /** The principal square root. */
  public Complex sqrt() {
    double larger = Math.sqrt(0.5 * Math.abs(real) + 0.5 * abs());
    // With no abs of imag, whose kink would spoil a lambda's derivative on the real axis.
    double signed = real < 0 ? Math.copySign(larger, imag) : larger;
    double other = larger == 0 ? Math.copySign(0, imag) : 0.5 * imag / signed;
    return real < 0 ? new Complex(other, signed) : new Complex(signed, other);
  }
}
