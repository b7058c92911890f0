package dev.fuselage.internal.scalar;

/** The meaning of each {@link Primitive}, on canonical bits. */
public final class Arithmetic {
  private Arithmetic() {}

  /** Applies {@code primitive} to inputs of type {@code from}, for a result of type {@code to}. */
  public static long apply(Primitive primitive, ScalarType from, ScalarType to, long... inputs) {
    return switch (primitive) {
      case SELECT -> inputs[0] != 0 ? inputs[1] : inputs[2];
      case BITCAST -> to.canonical(inputs[0]);
      case CONVERT -> from.isFloat() ? to.bitsOf(from.toDouble(inputs[0])) : to.bitsOf(inputs[0]);
      case FMA ->
          fma(from, from.toDouble(inputs[0]), from.toDouble(inputs[1]), from.toDouble(inputs[2]));
      default -> binary(primitive, from, inputs[0], inputs[inputs.length - 1]);
    };
  }

  /** Applies an operation of one or two inputs; a unary one ignores {@code b}. */
  static long binary(Primitive primitive, ScalarType type, long a, long b) {
    if (primitive.isComparison()) {
      return compare(primitive, type, a, b) ? 1 : 0;
    }
    if (type.isFloat()) {
      // A double has over twice a float's digits, so rounding twice gives the float result.
      return type.bitsOf(ofFloats(primitive, type.toDouble(a), type.toDouble(b)));
    }
    return type.canonical(ofIntegers(primitive, type, a, b));
  }

  private static long fma(ScalarType type, double a, double b, double c) {
    return type.bitsOf(
        type == ScalarType.F32 ? Math.fma((float) a, (float) b, (float) c) : Math.fma(a, b, c));
  }

  private static boolean compare(Primitive primitive, ScalarType type, long a, long b) {
    boolean equal = type.isFloat() ? type.toDouble(a) == type.toDouble(b) : a == b;
    boolean less = type.isFloat() ? type.toDouble(a) < type.toDouble(b) : isLess(type, a, b);
    return switch (primitive) {
      case EQUAL -> equal;
      case NOT_EQUAL -> !equal;
      case LESS -> less;
      default -> less || equal;
    };
  }

  private static boolean isLess(ScalarType type, long a, long b) {
    return type.isUnsigned() ? Long.compareUnsigned(a, b) < 0 : a < b;
  }

  private static double ofFloats(Primitive primitive, double a, double b) {
    return switch (primitive) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case DIV -> a / b;
      case REM -> a % b;
      case NEG -> -a;
      case ABS -> Math.abs(a);
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case SQRT -> Math.sqrt(a);
      default -> throw new IllegalArgumentException(primitive + " is not defined on floats");
    };
  }

  private static long ofIntegers(Primitive primitive, ScalarType type, long a, long b) {
    int width = type.bitSize();
    int count = (int) b & (width - 1);
    boolean unsigned = type.isUnsigned();
    long zeroExtended = type.unsigned().canonical(a);
    return switch (primitive) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case DIV -> b == 0 ? 0 : unsigned ? Long.divideUnsigned(a, b) : a / b;
      case REM -> b == 0 ? 0 : unsigned ? Long.remainderUnsigned(a, b) : a % b;
      case NEG -> -a;
      case ABS -> unsigned || a >= 0 ? a : -a;
      case MIN -> isLess(type, a, b) ? a : b;
      case MAX -> isLess(type, a, b) ? b : a;
      case MUL_HIGH -> unsigned ? Math.unsignedMultiplyHigh(a, b) : Math.multiplyHigh(a, b);
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case NOT -> type == ScalarType.BOOL ? a ^ 1 : ~a;
      case SHIFT_LEFT -> a << count;
      case SHIFT_RIGHT -> unsigned ? a >>> count : a >> count;
      case ROTATE_LEFT -> zeroExtended << count | zeroExtended >>> (width - count);
      case BIT_COUNT -> Long.bitCount(zeroExtended);
      case LEADING_ZEROS -> Long.numberOfLeadingZeros(zeroExtended) - (Long.SIZE - width);
      case TRAILING_ZEROS -> Math.min(width, Long.numberOfTrailingZeros(a));
      default -> throw new IllegalArgumentException(primitive + " is not defined on integers");
    };
  }
}
