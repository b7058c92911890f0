package dev.fuselage.internal.ufunc;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/**
 * A condition on the values of an argument. It is checked at the call, or for traced values
 * whenever the argument is used.
 *
 * @param message of the {@link IllegalArgumentException}
 */
public record Requirement(String message) implements Failure {
  /** The real {@code values}, which can be had only if {@code holds} is true everywhere. */
  public NdArray guard(NdArray values, NdArray holds) {
    NdArray always = holds.all();
    if (!ArrayHandle.of(always).isSymbolic()) {
      if (!always.toBoolean()) {
        throw toException(new long[0]);
      }
      return values;
    }
    ScalarType type = DTypes.scalar(values.dtype());
    ScalarFunction check =
        Functions.cached(
            List.of("require", message, type),
            () ->
                ScalarFunction.of(
                    List.of(type, ScalarType.BOOL),
                    (f, x) -> {
                      f.failIf(x.getLast().not(), this);
                      return List.of(x.getFirst());
                    }));
    return Forms.map(values.dtype(), check, List.of(values, always));
  }

  @Override
  public RuntimeException toException(long[] details) {
    return new IllegalArgumentException(message);
  }
}
