package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Conversions between Python's numbers, and from the values that stand for one. */
public final class Numbers {
  private Numbers() {}

  /** Whether the value is a Python bool or int. */
  public static boolean isInt(Object value) {
    return value instanceof Long || value instanceof Boolean || value instanceof BigInteger;
  }

  /** Whether the value is a Python bool, int or float. */
  public static boolean isReal(Object value) {
    return value instanceof Double || isInt(value);
  }

  /** Whether the value is a Python bool, int, float or complex. */
  public static boolean isNumber(Object value) {
    return isReal(value) || value instanceof Complex;
  }

  /** The Python number that a NumPy scalar stands for; any other value as it is. */
  public static Object unwrap(Object value) {
    Object number = value instanceof PyObject object ? object.number() : null;
    return number == null ? value : number;
  }

  /** The one representation of an int. */
  public static Object normalize(BigInteger value) {
    return value.bitLength() < Long.SIZE ? (Object) value.longValue() : value;
  }

  /** The value as an integer, where a float will not do. */
  public static BigInteger toBigInteger(Object value) {
    Object number = unwrap(value);
    if (number instanceof Long small) {
      return BigInteger.valueOf(small);
    }
    if (number instanceof Boolean flag) {
      return flag ? BigInteger.ONE : BigInteger.ZERO;
    }
    if (number instanceof BigInteger big) {
      return big;
    }
    throw Values.lacks(value, "cannot be interpreted as an integer");
  }

  public static long toLong(Object value) {
    if (unwrap(value) instanceof Long small) {
      return small;
    }
    BigInteger big = toBigInteger(value);
    if (big.bitLength() >= Long.SIZE) {
      throw ErrorClass.OVERFLOW.error("Python int too large to convert to a 64-bit integer");
    }
    return big.longValue();
  }

  public static int toInt(Object value) {
    long wide = toLong(value);
    if (wide != (int) wide) {
      throw ErrorClass.OVERFLOW.error(wide + " is too large to convert to a 32-bit integer");
    }
    return (int) wide;
  }

  /** The nearest long, as a slice's bounds are read. */
  public static long toClampedLong(Object value) {
    if (unwrap(value) instanceof Long small) {
      return Math.max(small, -Long.MAX_VALUE);
    }
    BigInteger big = toBigInteger(value);
    return big.abs().bitLength() < Long.SIZE ? big.longValue() : big.signum() * Long.MAX_VALUE;
  }

  public static double toDouble(Object value) {
    if (value instanceof Double real) {
      return real;
    }
    Object number = unwrap(value);
    if (!isReal(number)) {
      throw ErrorClass.TYPE.error("must be real number, not " + Values.typeName(value));
    }
    if (number instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    double nearest = ((Number) number).doubleValue();
    if (number instanceof BigInteger && Double.isInfinite(nearest)) {
      throw ErrorClass.OVERFLOW.error("int too large to convert to float");
    }
    return nearest;
  }

  /** Python's {@code int} of a float. */
  public static Object truncate(double value) {
    if (Double.isNaN(value)) {
      throw ErrorClass.VALUE.error("cannot convert float NaN to integer");
    }
    if (Double.isInfinite(value)) {
      throw ErrorClass.OVERFLOW.error("cannot convert float infinity to integer");
    }
    return Math.abs(value) < 0x1p63
        ? (Object) (long) value
        : normalize(exact(value).toBigInteger());
  }

  /** The exact value of a finite real number. */
  public static BigDecimal exact(Object value) {
    return value instanceof Double real
        ? new BigDecimal(real)
        : new BigDecimal(toBigInteger(value));
  }
}
