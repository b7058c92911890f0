package dev.fuselage.internal.scalar;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rewrites that never change a result's bits, applied as each primitive is built. */
final class Simplifier {
  private Simplifier() {}

  /** A cheaper value for the primitive, or null. */
  static @Nullable Value simplify(Primitive primitive, ScalarType type, List<Value> inputs) {
    Value first = inputs.getFirst();
    Value last = inputs.getLast();
    if (allConstant(inputs)) {
      long[] bits = new long[inputs.size()];
      for (int i = 0; i < bits.length; i++) {
        bits[i] = inputs.get(i).constantBits();
      }
      return first.builder().fromBits(type, Arithmetic.apply(primitive, last.type(), type, bits));
    }
    if (primitive == Primitive.SELECT) {
      return select(first, inputs.get(1), last);
    }
    if (inputs.size() != 2 || last.type().isFloat()) {
      return null;
    }
    return switch (primitive) {
      case ADD, XOR -> withoutNeutral(first, last, 0);
      case MUL -> withoutNeutral(first, last, 1);
      case SUB, SHIFT_LEFT, SHIFT_RIGHT -> last.is(0) ? first : null;
      case AND -> lattice(first, last, -1, 0);
      case OR -> lattice(first, last, 0, -1);
      case DIV -> isPowerOfTwo(last) ? shiftedQuotient(first, last.constantBits()) : null;
      case REM ->
          isPowerOfTwo(last)
              ? first.sub(first.div(last).shiftLeft(log2(last.constantBits())))
              : null;
      default -> null;
    };
  }

  static boolean allConstant(List<Value> inputs) {
    for (Value input : inputs) {
      if (!input.isConstant()) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Value select(Value condition, Value whenTrue, Value whenFalse) {
    if (condition.isConstant() || whenTrue.equals(whenFalse)) {
      return condition.is(0) ? whenFalse : whenTrue;
    }
    // Vector masks have logic, but no blend.
    return whenTrue.type() == ScalarType.BOOL
        ? condition.and(whenTrue).or(condition.not().and(whenFalse))
        : null;
  }

  private static @Nullable Value withoutNeutral(Value a, Value b, long neutral) {
    return a.is(neutral) ? b : b.is(neutral) ? a : null;
  }

  private static @Nullable Value lattice(Value a, Value b, long neutral, long absorbing) {
    if (a.equals(b) || a.is(absorbing)) {
      return a;
    }
    return b.is(absorbing) ? b : withoutNeutral(a, b, neutral);
  }

  private static boolean isPowerOfTwo(Value value) {
    return value.isConstant()
        && value.constantBits() > 0
        && Long.bitCount(value.constantBits()) == 1;
  }

  /** SIMD has no integer division, but it has shifts. */
  private static Value shiftedQuotient(Value dividend, long divisor) {
    if (dividend.type().isUnsigned()) {
      return dividend.shiftRight(log2(divisor));
    }
    Value towardZero = dividend.shiftRight(dividend.type().bitSize() - 1).and(divisor - 1);
    return dividend.add(towardZero).shiftRight(log2(divisor));
  }

  private static int log2(long powerOfTwo) {
    return Long.numberOfTrailingZeros(powerOfTwo);
  }
}
