package dev.fuselage.internal.cpu.emit;

import dev.fuselage.internal.runtime.Events;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/**
 * A routine of one double or two as a plain method, with the bits that it has in a kernel. Keep it
 * in a static final field, and the JIT calls it directly.
 */
public abstract class DoubleRoutine {
  private static final List<ScalarType> ONE = List.of(ScalarType.F64);
  private static final List<ScalarType> TWO = List.of(ScalarType.F64, ScalarType.F64);

  DoubleRoutine() {}

  /** Generates a class. */
  public static DoubleRoutine of(Routine routine) {
    ScalarFunction function = routine.function();
    if (!function.resultTypes().equals(ONE)
        || !(function.parameters().equals(ONE) || function.parameters().equals(TWO))) {
      throw new IllegalArgumentException(routine + " is no function of one double or two");
    }
    return Events.compiling("scalar", () -> GeneratedClass.compileRoutine(function));
  }

  /** The value of a routine of one parameter. */
  public final double apply(double x) {
    return run(x, x);
  }

  /** The value of a routine of two. */
  public final double apply(double x, double y) {
    return run(x, y);
  }

  abstract double run(double first, double second);
}
