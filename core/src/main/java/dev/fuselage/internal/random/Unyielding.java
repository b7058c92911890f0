package dev.fuselage.internal.random;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.derivative.OrderLimit;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.type.DType;
import java.util.List;

/**
 * Marks a parameter in which a draw has no derivative, so that one is refused by name. Such a draw
 * jumps as the parameter changes, and the slope of the path that it took would be biased.
 */
final class Unyielding {
  private Unyielding() {}

  /** The same float64 value; {@code what} names the draw and the parameter. */
  static Value mark(Value parameter, String what) {
    Routine marker =
        Functions.cached(
            List.of("unyielding", what),
            () -> Routine.inlined(what, null, ScalarFunction.identity(List.of(ScalarType.F64)), 0));
    return parameter.builder().call(marker, parameter);
  }

  /** The same float64 values, whose derivatives are refused past some order. */
  static NdArray past(int orders, NdArray values, String what) {
    ScalarFunction limit =
        Functions.cached(
            List.of("unyielding", what, orders),
            () ->
                ScalarFunction.of(
                    List.of(ScalarType.F64),
                    (_, x) -> {
                      Value zero = new OrderLimit(what, orders).apply(x.getFirst());
                      return List.of(x.getFirst().following(x.getFirst().add(zero)));
                    }));
    return Forms.map(DType.FLOAT64, limit, List.of(values));
  }
}
