package dev.fuselage.internal.random;

import dev.fuselage.NdArray;
import dev.fuselage.error.LinalgException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Functions;
import java.util.List;
import java.util.function.Function;

/**
 * A condition that parameters must not meet. As in NumPy, NaN passes most of them, and gives NaN.
 *
 * @param shown the number that the error's message ends with
 */
record Rule(
    Refusal refusal, Function<List<Value>, Value> shown, Function<List<Value>, Value> isBroken) {

  /** What is wrong, which decides the class of the exception. */
  enum Fault {
    RANGE,
    OVERFLOW,
    MATRIX
  }

  /** The details of this failure are the bits of the shown number, and whether that is a float. */
  record Refusal(Fault fault, String text) implements Failure {
    @Override
    public RuntimeException toException(long[] details) {
      String message =
          details[1] != 0 ? text + Double.longBitsToDouble(details[0]) : text + details[0];
      return switch (fault) {
        case RANGE -> new IllegalArgumentException(message);
        case OVERFLOW -> new ArithmeticException(message);
        case MATRIX -> new LinalgException(message);
      };
    }
  }

  /** A rule that may involve all the parameters, and shows the one at {@code index}. */
  static Rule of(String text, int index, Function<List<Value>, Value> isBroken) {
    return new Rule(new Refusal(Fault.RANGE, text), x -> x.get(index), isBroken);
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

  /**
   * The values of the only parameter. They are checked now, or if they are being traced, when the
   * result is used. Rules with one text must have one condition.
   */
  NdArray checked(NdArray values) {
    ScalarFunction check =
        Functions.cached(
            List.of("checked", refusal, values.dtype()),
            () ->
                ScalarFunction.of(
                    List.of(DTypes.scalar(values.dtype())),
                    (f, x) -> {
                      enforce(f.constant(true), x);
                      return x;
                    }));
    NdArray result = Forms.map(values.dtype(), check, List.of(values));
    return ArrayHandle.of(values).isSymbolic() ? result : result.eval();
  }
}
