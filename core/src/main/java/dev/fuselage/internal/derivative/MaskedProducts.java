package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Products with a derivative that was zeroed by a selection in another function, whose condition is
 * therefore unknown. Such a zero wins over an infinite or NaN slope.
 */
public final class MaskedProducts {
  private MaskedProducts() {}

  /** {@code derivative * slope}, but zero wherever the derivative is. */
  public static Value of(Value derivative, Value slope) {
    return zeroWith(derivative, derivative.mul(slope));
  }

  /** A product, but zero where it is NaN and its factor is zero. */
  public static Value zeroWith(Value factor, Value product) {
    return product.isNaN().and(factor.eq(0)).select(product.like(0), product);
  }

  /** Which parameter is the derivative, if a function is {@link #of} its two parameters, or -1. */
  public static int derivativeOf(ScalarFunction function) {
    if (function.parameters().size() == 2 && function.results().size() == 1) {
      Instruction result = function.instruction(function.results().getFirst());
      if (result.operation() == Primitive.SELECT
          && factorsIn(function).get(result.input(2)) instanceof Integer factor
          && function.instruction(result.input(2)) instanceof Instruction product
          && product.operation() == Primitive.MUL
          && product.inputs().contains(factor)
          && product.input(0) != product.input(1)
          && product.inputs().stream().allMatch(input -> parameterAt(function, input) >= 0)) {
        return parameterAt(function, factor);
      }
    }
    return -1;
  }

  private static int parameterAt(ScalarFunction function, int position) {
    return function.instruction(position).operation() instanceof Operation.Parameter(int index)
        ? index
        : -1;
  }

  /**
   * The position of each such product in a function, and that of its factor. A finite slope may
   * have an infinite tangent, and the zero has to win over that too.
   */
  static Map<Integer, Integer> factorsIn(ScalarFunction function) {
    Map<Integer, Integer> factors = new HashMap<>();
    for (Instruction select : function.instructions()) {
      if (select.operation() == Primitive.SELECT
          && function.instruction(select.input(0)) instanceof Instruction both
          && both.operation() == Primitive.AND) {
        int product = select.input(2);
        Instruction isNaN = function.instruction(both.input(0));
        Instruction isZero = function.instruction(both.input(1));
        if (isNaN.operation() == Primitive.NOT_EQUAL
            && isNaN.inputs().equals(List.of(product, product))
            && isZero.operation() == Primitive.EQUAL
            && isZero.input(1) == select.input(1)
            && function
                .instruction(select.input(1))
                .operation()
                .equals(new Operation.Constant(0))) {
          factors.put(product, isZero.input(0));
        }
      }
    }
    return factors;
  }
}
