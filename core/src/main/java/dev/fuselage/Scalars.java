package dev.fuselage;

import dev.fuselage.internal.cpu.emit.DoubleRoutine;
import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.ScalarType;

/**
 * Functions of numbers that {@link Math} lacks. They work in plain Java, and compile in a lambda.
 *
 * {@snippet :
 * Vec<Double> normalCdf = Vec.of(0.0).map(x -> (1 + Scalars.erf(x / Math.sqrt(2))) / 2);
 * assert normalCdf.get(0) == 0.5 && Scalars.floorMod(-1.0, 3.0) == 2;
 * }
 */
public final class Scalars {
  private Scalars() {}

  /** The error function. */
  public static double erf(double x) {
    return Erf.CODE.apply(x);
  }

  /** The quotient rounded down, as Python's {@code //} gives it. */
  public static double floorDiv(double a, double b) {
    if (b == 0) {
      return a / b;
    }
    double rest = a % b;
    double quotient = (a - rest) / b - (overshot(rest, b) ? 1 : 0);
    double floor = Math.floor(quotient);
    return quotient == 0 ? Math.copySign(0, a / b) : quotient - floor > 0.5 ? floor + 1 : floor;
  }

  /** What {@link #floorDiv} leaves, which has the sign of the divisor. */
  public static double floorMod(double a, double b) {
    double rest = a % b;
    return rest == 0 ? Math.copySign(0, b) : overshot(rest, b) ? rest + b : rest;
  }

  /** Whether {@code a < b}, both being the bits of a uint64. */
  public static boolean lessUnsigned(long a, long b) {
    return a + Long.MIN_VALUE < b + Long.MIN_VALUE;
  }

  /** The lesser of two uint64 values. */
  public static long minUnsigned(long a, long b) {
    return lessUnsigned(a, b) ? a : b;
  }

  /** The greater of two uint64 values. */
  public static long maxUnsigned(long a, long b) {
    return lessUnsigned(a, b) ? b : a;
  }

  /** The double nearest to a uint64 value. */
  public static double unsignedToDouble(long bits) {
    return bits >= 0 ? (double) bits : 2 * (double) (bits >>> 1 | (bits & 1));
  }

  private static boolean overshot(double rest, double divisor) {
    return rest != 0 && (rest < 0) != (divisor < 0);
  }

  /** Compiled on first use, and then a constant that the JIT inlines. */
  private static final class Erf {
    static final DoubleRoutine CODE = DoubleRoutine.of(MathFunction.ERF.routine(ScalarType.F64));
  }
}
