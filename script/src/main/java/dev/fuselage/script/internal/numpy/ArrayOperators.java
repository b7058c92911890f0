package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Singleton;
import org.jspecify.annotations.Nullable;

/** Python's operators as ufuncs. */
final class ArrayOperators {
  private ArrayOperators() {}

  /** The result, or null if an operand is nothing that an array can meet. */
  static @Nullable Object apply(Operator operator, Object left, Object right) {
    if (equalsNoNumber(left) || equalsNoNumber(right)) {
      long[] shape = Conversions.array(equalsNoNumber(left) ? right : left).shape();
      return operator == Operator.EQUAL || operator == Operator.NOT_EQUAL
          ? ArrayValue.result(Nd.full(shape, operator == Operator.NOT_EQUAL))
          : null;
    }
    if (operator == Operator.MULTIPLY
        && left instanceof ArrayValue count
        && count.isScalar()
        && count.array().dtype().isInteger()
        && right instanceof Sequence sequence) {
      return sequence.binary(operator, right, Numbers.unwrap(count)); // It repeats, as for an int.
    }
    if (!Conversions.isOperand(left) || !Conversions.isOperand(right)) {
      return null;
    }
    return ArrayValue.result(
        operator == Operator.MATMUL
            ? Nd.matmul(Conversions.array(left), Conversions.array(right))
            : ufuncOf(operator).apply(Conversions.operand(left), Conversions.operand(right)));
  }

  static boolean update(Operator operator, NdArray target, Object right) {
    if (!Conversions.isOperand(right)) {
      return false;
    }
    if (operator == Operator.MATMUL) {
      Ufunc.POSITIVE.applyInto(target, target.matmul(Conversions.array(right)));
    } else {
      ufuncOf(operator).applyInto(target, target, Conversions.operand(right));
    }
    return true;
  }

  private static boolean equalsNoNumber(Object value) {
    return value == Singleton.NONE || value instanceof String;
  }

  private static Ufunc ufuncOf(Operator operator) {
    return switch (operator) {
      case ADD -> Ufunc.ADD;
      case SUBTRACT -> Ufunc.SUBTRACT;
      case MULTIPLY -> Ufunc.MULTIPLY;
      case DIVIDE -> Ufunc.DIVIDE;
      case FLOOR_DIVIDE -> Ufunc.FLOOR_DIVIDE;
      case MODULO -> Ufunc.REMAINDER;
      case POWER -> Ufunc.POWER;
      case LESS -> Ufunc.LESS;
      case LESS_EQUAL -> Ufunc.LESS_EQUAL;
      case GREATER -> Ufunc.GREATER;
      case GREATER_EQUAL -> Ufunc.GREATER_EQUAL;
      case EQUAL -> Ufunc.EQUAL;
      case NOT_EQUAL -> Ufunc.NOT_EQUAL;
      case AND -> Ufunc.BITWISE_AND;
      case OR -> Ufunc.BITWISE_OR;
      case XOR -> Ufunc.BITWISE_XOR;
      case LEFT_SHIFT -> Ufunc.LEFT_SHIFT;
      case RIGHT_SHIFT -> Ufunc.RIGHT_SHIFT;
      case IS, IS_NOT, IN, NOT_IN, MATMUL ->
          throw new IllegalStateException(operator + " is not a ufunc");
    };
  }
}
