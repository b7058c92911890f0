package dev.fuselage.script.internal.numpy;

import static java.util.Objects.requireNonNull;

import dev.fuselage.Nd;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.type.DType;

/** What {@code math}, {@code min} and {@code max} do with scalars that have no values. */
final class TracedScalars {
  private TracedScalars() {}

  static ArrayValue onFloats(String ufunc, Object... scalars) {
    Object[] operands = new Object[scalars.length];
    for (int i = 0; i < operands.length; i++) {
      operands[i] =
          scalars[i] instanceof ArrayValue given && given.ndim() == 0 && given.dtype().isScalar()
              ? Conversions.array(given, DType.FLOAT64)
              : Numbers.toDouble(scalars[i]);
    }
    return ArrayValue.result(
        ((UfuncValue) requireNonNull(UfuncValue.define(ufunc))).ufunc().apply(operands));
  }

  static Object select(ArrayValue test, Object ifTrue, Object ifFalse) {
    if (test.ndim() == 0 && isArrayOrNumber(ifTrue) && isArrayOrNumber(ifFalse)) {
      return ArrayValue.result(
          Nd.where(test.array(), Conversions.operand(ifTrue), Conversions.operand(ifFalse)));
    }
    return test.isTrue() ? ifTrue : ifFalse; // It says why there is no answer.
  }

  private static boolean isArrayOrNumber(Object value) {
    return value instanceof ArrayValue || Numbers.isNumber(value);
  }
}
