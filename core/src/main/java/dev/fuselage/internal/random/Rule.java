package dev.fuselage.internal.random;

import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.Value;
import java.util.List;
import java.util.function.Function;

/**
 * A condition that parameters must not meet. As in NumPy, NaN passes most of them, and gives NaN.
 *
 * @param shown the number that the error's message ends with
 */
record Rule(
    Refusal refusal, Function<List<Value>, Value> shown, Function<List<Value>, Value> isBroken) {

  /** The details of this failure are the bits of the shown number, and whether that is a float. */
  record Refusal(String text, boolean isOverflow) implements Failure {
    @Override
    public RuntimeException toException(long[] details) {
      String message =
          details[1] != 0 ? text + Double.longBitsToDouble(details[0]) : text + details[0];
      return isOverflow ? new ArithmeticException(message) : new IllegalArgumentException(message);
    }
  }

  /** A rule that may involve all the parameters, and shows the one at {@code index}. */
  static Rule of(String text, int index, Function<List<Value>, Value> isBroken) {
    return new Rule(new Refusal(text, false), x -> x.get(index), isBroken);
  }

  /** Fails the evaluation where the guard holds and the rule is broken. */
  void enforce(Value guard, List<Value> parameters) {
    Value number = shown.apply(parameters);
    guard
        .builder()
        .failIf(
            guard.and(isBroken.apply(parameters)),
            refusal,
            number.bits(),
            guard.like(number.type().isFloat() ? 1 : 0));
  }
}
