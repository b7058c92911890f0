package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Arithmetic on Python's unbounded ints. */
final class Ints {
  private static final int DOUBLE_PRECISION = 53;

  private Ints() {}

  /** The result, or null for an operator that ints lack. */
  static @Nullable Object apply(Operator operator, long a, long b) {
    if (operator.isComparison()) {
      return operator.holdsFor(Long.compare(a, b));
    }
    if (!isSimple(operator, a, b)) {
      return apply(operator, BigInteger.valueOf(a), BigInteger.valueOf(b));
    }
    return switch (operator) {
      case ADD -> (Object) (a + b);
      case SUBTRACT -> (Object) (a - b);
      case MULTIPLY -> (Object) (a * b);
      case DIVIDE -> (Object) ((double) a / b);
      case FLOOR_DIVIDE -> (Object) Math.floorDiv(a, b);
      case MODULO -> (Object) Math.floorMod(a, b);
      case AND -> (Object) (a & b);
      case OR -> (Object) (a | b);
      case XOR -> (Object) (a ^ b);
      case LEFT_SHIFT -> (Object) (a << b);
      case RIGHT_SHIFT -> (Object) (a >> b);
      default -> null;
    };
  }

  /** Whether Java's operator gives Python's result. */
  private static boolean isSimple(Operator operator, long a, long b) {
    return switch (operator) {
      case ADD, SUBTRACT -> Math.max(bitLength(a), bitLength(b)) < Long.SIZE - 2;
      case MULTIPLY -> bitLength(a) + bitLength(b) < Long.SIZE - 1;
      case DIVIDE -> b != 0 && Math.max(bitLength(a), bitLength(b)) <= DOUBLE_PRECISION;
      case FLOOR_DIVIDE, MODULO -> b != 0 && a != Long.MIN_VALUE;
      case LEFT_SHIFT -> b >= 0 && b < Long.SIZE - bitLength(a);
      case RIGHT_SHIFT -> b >= 0 && b < Long.SIZE;
      case POWER -> false;
      default -> true;
    };
  }

  /** As {@link BigInteger#bitLength}. */
  private static int bitLength(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? ~value : value);
  }

  static @Nullable Object apply(Operator operator, BigInteger a, BigInteger b) {
    return switch (operator) {
      case ADD -> Numbers.normalize(a.add(b));
      case SUBTRACT -> Numbers.normalize(a.subtract(b));
      case MULTIPLY -> multiply(a, b);
      case DIVIDE -> divide(a, b);
      case FLOOR_DIVIDE -> Numbers.normalize(a.subtract(modulo(a, b)).divide(b));
      case MODULO -> Numbers.normalize(modulo(a, b));
      case POWER -> power(a, b);
      case AND -> Numbers.normalize(a.and(b));
      case OR -> Numbers.normalize(a.or(b));
      case XOR -> Numbers.normalize(a.xor(b));
      case LEFT_SHIFT -> shiftLeft(a, shiftCount(b));
      case RIGHT_SHIFT -> Numbers.normalize(a.shiftRight(shiftCount(b)));
      case MATMUL -> null;
      default -> operator.holdsFor(a.compareTo(b));
    };
  }

  static String decimal(BigInteger value) {
    // A decimal digit takes less than four bits, so the first test spares a slow conversion.
    String text = value.bitLength() > 4 * Limits.INT_DIGITS ? null : value.abs().toString();
    if (text == null || text.length() > Limits.INT_DIGITS) {
      throw ErrorClass.VALUE.error(
          "Exceeds the limit (" + Limits.INT_DIGITS + " digits) for integer string conversion");
    }
    return value.signum() < 0 ? "-" + text : text;
  }

  private static Object multiply(BigInteger a, BigInteger b) {
    Limits.checkIntBits(a.bitLength() + b.bitLength());
    return Numbers.normalize(a.multiply(b));
  }

  /** Rounds once: the quotient keeps two extra bits, and a last one that says if it was exact. */
  private static double divide(BigInteger a, BigInteger b) {
    if (b.signum() == 0) {
      throw ErrorClass.ZERO_DIVISION.error("division by zero");
    }
    int scale = DOUBLE_PRECISION + 3 + b.bitLength() - a.bitLength();
    BigInteger[] parts =
        a.abs()
            .shiftLeft(Math.max(scale, 0))
            .divideAndRemainder(b.abs().shiftLeft(Math.max(-scale, 0)));
    BigInteger quotient = parts[1].signum() == 0 ? parts[0] : parts[0].setBit(0);
    double magnitude = Math.scalb(quotient.doubleValue(), -scale);
    if (Double.isInfinite(magnitude)) {
      throw ErrorClass.OVERFLOW.error("integer division result too large for a float");
    }
    return (a.signum() < 0) == (b.signum() < 0) ? magnitude : -magnitude;
  }

  private static BigInteger modulo(BigInteger a, BigInteger b) {
    if (b.signum() == 0) {
      throw ErrorClass.ZERO_DIVISION.error("integer division or modulo by zero");
    }
    BigInteger remainder = a.remainder(b);
    return remainder.signum() * b.signum() < 0 ? remainder.add(b) : remainder;
  }

  private static Object power(BigInteger base, BigInteger exponent) {
    if (exponent.signum() < 0) {
      return Floats.power(Numbers.toDouble(base), Numbers.toDouble(exponent));
    }
    int wholeBits = base.abs().bitLength() - 1;
    if (wholeBits <= 0 && exponent.signum() > 0) {
      return Numbers.normalize(exponent.testBit(0) ? base : base.abs());
    }
    Limits.checkIntBits(wholeBits * exponent.doubleValue());
    return Numbers.normalize(base.pow(exponent.intValueExact()));
  }

  private static Object shiftLeft(BigInteger value, int count) {
    if (value.signum() != 0) {
      Limits.checkIntBits((double) value.bitLength() + count);
    }
    return Numbers.normalize(value.shiftLeft(count));
  }

  private static int shiftCount(BigInteger count) {
    if (count.signum() < 0) {
      throw ErrorClass.VALUE.error("negative shift count");
    }
    return count.min(BigInteger.valueOf(Integer.MAX_VALUE)).intValue();
  }
}
