package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Special;
import dev.fuselage.Ufunc;
import dev.fuselage.internal.element.TracedArrays;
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
    Ufunc function =
        UfuncValue.define(ufunc) instanceof UfuncValue known
            ? known.ufunc()
            : Special.ufunc(ufunc).orElseThrow();
    return ArrayValue.result(function.apply(operands));
  }

  static Object select(ArrayValue test, Object ifTrue, Object ifFalse) {
    if (test.ndim() == 0 && isArrayOrNumber(ifTrue) && isArrayOrNumber(ifFalse)) {
      return ArrayValue.result(
          Nd.where(test.array(), Conversions.operand(ifTrue), Conversions.operand(ifFalse)));
    }
    return test.isTrue() ? ifTrue : ifFalse; // It says why there is no answer.
  }

  /** A Python bool, or a NumPy one if it is traced. */
  static Object truth(NdArray flag) {
    return TracedArrays.isTraced(flag) ? flag : flag.toBoolean();
  }

  private static boolean isArrayOrNumber(Object value) {
    return value instanceof ArrayValue || Numbers.isNumber(value);
  }
}
