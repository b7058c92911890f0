package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** Python's complex number. */
public record Complex(double real, double imag) implements PyObject {
  private static final Complex ONE = new Complex(1, 0);
  private static final int LARGEST_MULTIPLIED_POWER = 100;

  /** Any number as a complex one. */
  public static Complex of(Object number) {
    return Numbers.unwrap(number) instanceof Complex z
        ? z
        : new Complex(Numbers.toDouble(number), 0);
  }

  @Override
  public String typeName() {
    return "complex";
  }

  @Override
  public String repr() {
    String imaginary = part(imag) + "j";
    if (Double.compare(real, 0) == 0) {
      return imaginary;
    }
    return "(" + part(real) + (imaginary.startsWith("-") ? "" : "+") + imaginary + ")";
  }

  @Override
  public boolean isTrue() {
    return real != 0 || imag != 0;
  }

  @Override
  public @Nullable Object binary(Operator operator, Object left, Object right) {
    if (!Numbers.isNumber(left) || !Numbers.isNumber(right)) {
      return null;
    }
    Complex a = of(left);
    Complex b = of(right);
    return switch (operator) {
      case ADD -> new Complex(a.real + b.real, a.imag + b.imag);
      case SUBTRACT -> new Complex(a.real - b.real, a.imag - b.imag);
      case MULTIPLY -> a.times(b);
      case DIVIDE -> a.over(b);
      case POWER -> a.power(b);
      case EQUAL -> a.real == b.real && a.imag == b.imag;
      case NOT_EQUAL -> a.real != b.real || a.imag != b.imag;
      default -> null;
    };
  }

  @Override
  public @Nullable Object prefix(PrefixOperator operator) {
    return switch (operator) {
      case NEGATE -> new Complex(-real, -imag);
      case PLUS -> this;
      case ABSOLUTE -> Math.hypot(real, imag);
      case INVERT -> null;
    };
  }

  @Override
  public Object key() {
    return imag == 0 ? Dict.keyOf(real) : this;
  }

  Complex power(Complex exponent) {
    if (exponent.imag == 0
        && exponent.real == Math.rint(exponent.real)
        && Math.abs(exponent.real) <= LARGEST_MULTIPLIED_POWER) {
      Complex product = wholePower((int) Math.abs(exponent.real));
      return exponent.real < 0 ? ONE.over(product) : product;
    }
    if (!isTrue()) {
      if (exponent.imag != 0 || exponent.real < 0) {
        throw ErrorClass.ZERO_DIVISION.error("zero to a negative or complex power");
      }
      return new Complex(0, 0);
    }
    double modulus = Math.hypot(real, imag);
    double angle = Math.atan2(imag, real);
    double length = Math.pow(modulus, exponent.real) / Math.exp(angle * exponent.imag);
    double phase = angle * exponent.real + exponent.imag * Math.log(modulus);
    return new Complex(length * Math.cos(phase), length * Math.sin(phase));
  }

  private Complex wholePower(int exponent) {
    Complex product = ONE;
    Complex square = this;
    for (int rest = exponent; rest > 0; rest >>= 1) {
      product = (rest & 1) == 0 ? product : product.times(square);
      square = square.times(square);
    }
    return product;
  }

  private Complex times(Complex other) {
    return new Complex(
        real * other.real - imag * other.imag, real * other.imag + imag * other.real);
  }

  /** Smith's method, which scales by the larger part so that nothing overflows needlessly. */
  private Complex over(Complex divisor) {
    if (!divisor.isTrue()) {
      throw ErrorClass.ZERO_DIVISION.error("complex division by zero");
    }
    if (Math.abs(divisor.real) >= Math.abs(divisor.imag)) {
      double ratio = divisor.imag / divisor.real;
      double scale = divisor.real + divisor.imag * ratio;
      return new Complex((real + imag * ratio) / scale, (imag - real * ratio) / scale);
    }
    double ratio = divisor.real / divisor.imag;
    double scale = divisor.real * ratio + divisor.imag;
    return new Complex((real * ratio + imag) / scale, (imag * ratio - real) / scale);
  }

  private static String part(double value) {
    String text = FloatText.repr(value);
    return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
  }
}
