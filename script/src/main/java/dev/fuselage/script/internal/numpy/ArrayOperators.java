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
    if (isArrayOrReal(left) && isArrayOrReal(right)) {
      return ofOperands(operator, left, right);
    }
    if (equalsNoNumber(left) || equalsNoNumber(right)) {
      long[] shape = Conversions.array(equalsNoNumber(left) ? right : left).shape();
      return operator == Operator.EQUAL || operator == Operator.NOT_EQUAL
          ? ArrayValue.result(Nd.full(shape, operator == Operator.NOT_EQUAL))
          : null;
    }
    if (operator == Operator.MULTIPLY
        && left instanceof ArrayValue count
        && count.isScalar()
        && count.dtype().isInteger()
        && right instanceof Sequence sequence) {
      return sequence.binary(operator, right, Numbers.unwrap(count)); // It repeats, as for an int.
    }
    return Conversions.isOperand(left) && Conversions.isOperand(right)
        ? ofOperands(operator, left, right)
        : null;
  }

  static boolean update(Operator operator, NdArray target, Object right) {
    if (!Conversions.isOperand(right)) {
      return false;
    }
    if (operator == Operator.MATMUL) {
      Ufunc.POSITIVE.applyInto(target, target.matmul(Conversions.array(right)));
    } else {
      UfuncValue.of(operator).ufunc().applyInto(target, target, Conversions.operand(right));
    }
    return true;
  }

  private static boolean equalsNoNumber(Object value) {
    return value == Singleton.NONE || value instanceof String;
  }

  private static boolean isArrayOrReal(Object value) {
    return value instanceof ArrayValue || value instanceof Double || value instanceof Long;
  }

  private static Object ofOperands(Operator operator, Object left, Object right) {
    return operator == Operator.MATMUL
        ? ArrayValue.result(Nd.matmul(Conversions.array(left), Conversions.array(right)))
        : UfuncValue.of(operator).apply(left, right);
  }
}
