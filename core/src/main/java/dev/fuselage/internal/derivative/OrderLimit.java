package dev.fuselage.internal.derivative;

import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * A function that is zero, and refuses to be differentiated more than some number of times. It is
 * added to a formula that has only so many true derivatives.
 *
 * @param what names that formula in the refusal
 */
public record OrderLimit(String what, int orders) implements Routine.Meaning {
  public Value apply(Value x) {
    ScalarFunction zero =
        ScalarFunction.of(List.of(x.type()), (f, _) -> List.of(f.constant(x.type(), 0)));
    return x.builder().call(Routine.inlined("zero", this, zero, 0), x);
  }

  Value slope(Value x) {
    if (orders == 0) {
      throw new NotDifferentiableException(what + " has no derivative of so high an order");
    }
    return new OrderLimit(what, orders - 1).apply(x);
  }
}
