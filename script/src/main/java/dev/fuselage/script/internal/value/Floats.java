package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** Arithmetic on Python's floats, which raise where IEEE arithmetic would give an infinity. */
public final class Floats {
  private Floats() {}

  /** The result for two real numbers, one of them a float, or null if floats lack the operator. */
  static @Nullable Object apply(Operator operator, Object left, Object right) {
    if (operator.isComparison()) {
      return compare(operator, left, right);
    }
    double a = Numbers.toDouble(left);
    double b = Numbers.toDouble(right);
    return switch (operator) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> divide(a, b);
      case FLOOR_DIVIDE -> floorDivide(a, b);
      case MODULO -> modulo(a, b);
      case POWER -> power(a, b);
      default -> null;
    };
  }

  /** A float, or a complex number for a fractional power of a negative one. */
  public static Object power(double base, double exponent) {
    if (base == 1 || (base == -1 && Double.isInfinite(exponent))) {
      return 1.0;
    }
    boolean finite = Double.isFinite(base) && Double.isFinite(exponent);
    if (finite && base == 0 && exponent < 0) {
      throw ErrorClass.ZERO_DIVISION.error("0.0 cannot be raised to a negative power");
    }
    if (finite && base < 0 && exponent != Math.rint(exponent)) {
      return new Complex(base, 0).power(new Complex(exponent, 0));
    }
    double result = Math.pow(base, exponent);
    if (finite && Double.isInfinite(result)) {
      throw ErrorClass.OVERFLOW.error("the result of a float power is out of range");
    }
    return result;
  }

  /** An int is compared exactly, not as the nearest float. */
  private static boolean compare(Operator operator, Object left, Object right) {
    double a = left instanceof Number number ? number.doubleValue() : Numbers.toDouble(left);
    double b = right instanceof Number number ? number.doubleValue() : Numbers.toDouble(right);
    if (Double.isNaN(a) || Double.isNaN(b)) {
      return operator == Operator.NOT_EQUAL;
    }
    if (a != b) {
      return operator.holdsFor(a < b ? -1 : 1);
    }
    if (left instanceof Double && right instanceof Double) {
      return operator.holdsFor(0);
    }
    if (Double.isInfinite(a)) {
      return operator.holdsFor((left instanceof Double) == (a > 0) ? 1 : -1);
    }
    return operator.holdsFor(Numbers.exact(left).compareTo(Numbers.exact(right)));
  }

  private static double divisor(double value) {
    if (value == 0) {
      throw ErrorClass.ZERO_DIVISION.error("float division by zero");
    }
    return value;
  }

  public static double divide(double a, double b) {
    return a / divisor(b);
  }

  public static double modulo(double a, double b) {
    double remainder = a % divisor(b);
    if (remainder == 0) {
      return Math.copySign(0, b);
    }
    return (remainder < 0) == (b < 0) ? remainder : remainder + b;
  }

  public static double floorDivide(double a, double b) {
    double remainder = a % divisor(b);
    double quotient = (a - remainder) / b;
    if (remainder != 0 && (remainder < 0) != (b < 0)) {
      quotient -= 1;
    }
    if (quotient == 0) {
      return Math.copySign(0, a / b);
    }
    double floor = Math.floor(quotient);
    return quotient - floor > 0.5 ? floor + 1 : floor;
  }
}
