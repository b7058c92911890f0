package dev.fuselage.internal.cpu.emit;

import dev.fuselage.internal.runtime.Events;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Collections;
import java.util.List;

/**
 * A routine of one to three doubles as a plain method, with the bits that it has in a kernel. Keep
 * it in a static final field, and the JIT calls it directly.
 */
public abstract class DoubleRoutine {
  private static final int MOST_PARAMETERS = 3;

  DoubleRoutine() {}

  /** Generates a class. */
  public static DoubleRoutine of(Routine routine) {
    ScalarFunction function = routine.function();
    int count = function.parameters().size();
    if (!function.resultTypes().equals(List.of(ScalarType.F64))
        || count > MOST_PARAMETERS
        || !function.parameters().equals(Collections.nCopies(count, ScalarType.F64))) {
      throw new IllegalArgumentException(routine + " is no function of up to three doubles");
    }
    return Events.compiling("scalar", () -> GeneratedClass.compileRoutine(function));
  }

  /** The value of a routine of one parameter. */
  public final double apply(double x) {
    return run(x, x, x);
  }

  /** The value of a routine of two. */
  public final double apply(double x, double y) {
    return run(x, y, y);
  }

  /** The value of a routine of three. */
  public final double apply(double x, double y, double z) {
    return run(x, y, z);
  }

  abstract double run(double first, double second, double third);
}
