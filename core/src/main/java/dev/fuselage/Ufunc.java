package dev.fuselage;

import dev.fuselage.function.Function1;
import dev.fuselage.function.Function2;
import dev.fuselage.function.Function3;
import dev.fuselage.function.Function4;
import dev.fuselage.function.Function5;
import dev.fuselage.function.Function6;
import dev.fuselage.internal.lift.LambdaFunction;
import dev.fuselage.internal.ops.index.Assignments;
import dev.fuselage.internal.ops.index.Keys;
import dev.fuselage.internal.ops.index.Scatters;
import dev.fuselage.internal.ops.reduce.Reductions;
import dev.fuselage.internal.ops.reduce.Segments;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.internal.ufunc.ElementFunction;
import dev.fuselage.internal.ufunc.Elementwise;
import dev.fuselage.type.DType;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A function of elements that applies to whole arrays, with broadcasting. One of two operands can
 * also reduce, accumulate and scatter.
 *
 * {@snippet :
 * NdArray counts = Nd.zeros(DType.INT64, 3);
 * Ufunc.ADD.at(counts, new int[] {0, 2, 2}, 1);
 * assert Ufunc.MAXIMUM.accumulate(counts, 0).format().equals("[1 1 2]");
 * }
 */
public final class Ufunc implements Serializable {
  private static final Map<String, Ufunc> BUILT_IN = new HashMap<>();

  /** {@code -x}. */
  public static final Ufunc NEGATIVE = builtin("negative");

  /** {@code +x}, a copy. */
  public static final Ufunc POSITIVE = builtin("positive");

  /** The magnitude. */
  public static final Ufunc ABSOLUTE = builtin("absolute");

  /** The magnitude, as a float. */
  public static final Ufunc FABS = builtin("fabs");

  /** -1, 0 or 1. */
  public static final Ufunc SIGN = builtin("sign");

  /** {@code x * x}. */
  public static final Ufunc SQUARE = builtin("square");

  /** {@code 1 / x}. */
  public static final Ufunc RECIPROCAL = builtin("reciprocal");

  /** The complex conjugate. */
  public static final Ufunc CONJUGATE = builtin("conjugate");

  /** The square root. */
  public static final Ufunc SQRT = builtin("sqrt");

  /** The cube root. */
  public static final Ufunc CBRT = builtin("cbrt");

  /** {@code e} to the power of {@code x}. */
  public static final Ufunc EXP = builtin("exp");

  /** 2 to the power of {@code x}. */
  public static final Ufunc EXP2 = builtin("exp2");

  /** {@code exp(x) - 1}, accurate near 0. */
  public static final Ufunc EXPM1 = builtin("expm1");

  /** The natural logarithm. */
  public static final Ufunc LOG = builtin("log");

  /** The logarithm to base 2. */
  public static final Ufunc LOG2 = builtin("log2");

  /** The logarithm to base 10. */
  public static final Ufunc LOG10 = builtin("log10");

  /** {@code log(1 + x)}, accurate near 0. */
  public static final Ufunc LOG1P = builtin("log1p");

  /** The error function. */
  public static final Ufunc ERF = builtin("erf");

  /** The sine of an angle in radians. */
  public static final Ufunc SIN = builtin("sin");

  /** The cosine of an angle in radians. */
  public static final Ufunc COS = builtin("cos");

  /** The tangent of an angle in radians. */
  public static final Ufunc TAN = builtin("tan");

  /** The inverse sine. */
  public static final Ufunc ARCSIN = builtin("arcsin");

  /** The inverse cosine. */
  public static final Ufunc ARCCOS = builtin("arccos");

  /** The inverse tangent. */
  public static final Ufunc ARCTAN = builtin("arctan");

  /** The hyperbolic sine. */
  public static final Ufunc SINH = builtin("sinh");

  /** The hyperbolic cosine. */
  public static final Ufunc COSH = builtin("cosh");

  /** The hyperbolic tangent. */
  public static final Ufunc TANH = builtin("tanh");

  /** The inverse hyperbolic sine. */
  public static final Ufunc ARCSINH = builtin("arcsinh");

  /** The inverse hyperbolic cosine. */
  public static final Ufunc ARCCOSH = builtin("arccosh");

  /** The inverse hyperbolic tangent. */
  public static final Ufunc ARCTANH = builtin("arctanh");

  /** Degrees as radians. */
  public static final Ufunc RADIANS = builtin("radians");

  /** Radians as degrees. */
  public static final Ufunc DEGREES = builtin("degrees");

  /** The nearest whole number that is not greater. */
  public static final Ufunc FLOOR = builtin("floor");

  /** The nearest whole number that is not less. */
  public static final Ufunc CEIL = builtin("ceil");

  /** The nearest whole number toward zero. */
  public static final Ufunc TRUNC = builtin("trunc");

  /** The nearest whole number, ties to even. */
  public static final Ufunc RINT = builtin("rint");

  /** Whether it is NaN. */
  public static final Ufunc ISNAN = builtin("isnan");

  /** Whether it is infinite. */
  public static final Ufunc ISINF = builtin("isinf");

  /** Whether it is neither infinite nor NaN. */
  public static final Ufunc ISFINITE = builtin("isfinite");

  /** Whether the sign bit is set, as it is in -0.0. */
  public static final Ufunc SIGNBIT = builtin("signbit");

  /** The gap to the next float. */
  public static final Ufunc SPACING = builtin("spacing");

  /** Whether it is zero. */
  public static final Ufunc LOGICAL_NOT = builtin("logical_not");

  /** {@code ~x}, which for a bool is its negation. */
  public static final Ufunc INVERT = builtin("invert");

  /** The number of one bits in the magnitude. */
  public static final Ufunc BITWISE_COUNT = builtin("bitwise_count");

  /** {@code a + b}. */
  public static final Ufunc ADD = builtin("add");

  /** {@code a - b}. */
  public static final Ufunc SUBTRACT = builtin("subtract");

  /** {@code a * b}. */
  public static final Ufunc MULTIPLY = builtin("multiply");

  /** {@code a / b}, which is a float also for integers. */
  public static final Ufunc DIVIDE = builtin("divide");

  /** The quotient rounded down, as in Python. */
  public static final Ufunc FLOOR_DIVIDE = builtin("floor_divide");

  /** What floor division leaves, with the sign of the divisor. */
  public static final Ufunc REMAINDER = builtin("remainder");

  /** What truncating division leaves, with the sign of the dividend. */
  public static final Ufunc FMOD = builtin("fmod");

  /** {@code a} to the power of {@code b}. */
  public static final Ufunc POWER = builtin("power");

  /** A power that is computed in float64. */
  public static final Ufunc FLOAT_POWER = builtin("float_power");

  /** The greatest common divisor. */
  public static final Ufunc GCD = builtin("gcd");

  /** The least common multiple. */
  public static final Ufunc LCM = builtin("lcm");

  /** The lesser of the two, or NaN if either is. */
  public static final Ufunc MINIMUM = builtin("minimum");

  /** The greater of the two, or NaN if either is. */
  public static final Ufunc MAXIMUM = builtin("maximum");

  /** The lesser of the two, ignoring a NaN. */
  public static final Ufunc FMIN = builtin("fmin");

  /** The greater of the two, ignoring a NaN. */
  public static final Ufunc FMAX = builtin("fmax");

  /** {@code a == b}. */
  public static final Ufunc EQUAL = builtin("equal");

  /** {@code a != b}. */
  public static final Ufunc NOT_EQUAL = builtin("not_equal");

  /** {@code a < b}. */
  public static final Ufunc LESS = builtin("less");

  /** {@code a <= b}. */
  public static final Ufunc LESS_EQUAL = builtin("less_equal");

  /** {@code a > b}. */
  public static final Ufunc GREATER = builtin("greater");

  /** {@code a >= b}. */
  public static final Ufunc GREATER_EQUAL = builtin("greater_equal");

  /** Whether neither is zero. */
  public static final Ufunc LOGICAL_AND = builtin("logical_and");

  /** Whether either is not zero. */
  public static final Ufunc LOGICAL_OR = builtin("logical_or");

  /** Whether exactly one is zero. */
  public static final Ufunc LOGICAL_XOR = builtin("logical_xor");

  /** {@code a & b}. */
  public static final Ufunc BITWISE_AND = builtin("bitwise_and");

  /** {@code a | b}. */
  public static final Ufunc BITWISE_OR = builtin("bitwise_or");

  /** {@code a ^ b}. */
  public static final Ufunc BITWISE_XOR = builtin("bitwise_xor");

  /** {@code a << b}, which is 0 once the count reaches the width. */
  public static final Ufunc LEFT_SHIFT = builtin("left_shift");

  /** {@code a >> b}, which keeps the sign of a signed {@code a}. */
  public static final Ufunc RIGHT_SHIFT = builtin("right_shift");

  /** The magnitude of {@code a} with the sign of {@code b}. */
  public static final Ufunc COPYSIGN = builtin("copysign");

  /** The float next to {@code a} in the direction of {@code b}. */
  public static final Ufunc NEXTAFTER = builtin("nextafter");

  /** {@code a} times 2 to the power of {@code b}. */
  public static final Ufunc LDEXP = builtin("ldexp");

  /** 0 below zero, 1 above it, and {@code b} at zero. */
  public static final Ufunc HEAVISIDE = builtin("heaviside");

  /** {@code sqrt(a * a + b * b)}, with no overflow on the way. */
  public static final Ufunc HYPOT = builtin("hypot");

  /** The angle of the point whose y is {@code a} and whose x is {@code b}. */
  public static final Ufunc ARCTAN2 = builtin("arctan2");

  /** {@code log(exp(a) + exp(b))}, with no overflow on the way. */
  public static final Ufunc LOGADDEXP = builtin("logaddexp");

  /** {@code log2(exp2(a) + exp2(b))}, with no overflow on the way. */
  public static final Ufunc LOGADDEXP2 = builtin("logaddexp2");

  private final transient ElementFunction function;

  Ufunc(ElementFunction function) {
    this.function = function;
  }

  /** The built-in that NumPy calls by this name, such as {@code "floor_divide"}. */
  public static Optional<Ufunc> named(String name) {
    return Optional.ofNullable(BUILT_IN.get(name));
  }

  /**
   * The ufunc of a lambda. Operands are cast to its parameter types, and what it captures is read
   * at each use.
   */
  public static <A, R> Ufunc of(Function1<A, R> lambda) {
    return new Ufunc(new LambdaFunction(lambda, Function1.class));
  }

  /** The ufunc of a lambda of 2 operands. It reduces and accumulates from left to right. */
  public static <A, B, R> Ufunc of(Function2<A, B, R> lambda) {
    return new Ufunc(new LambdaFunction(lambda, Function2.class));
  }

  /** The ufunc of a lambda of 3 operands. */
  public static <A, B, C, R> Ufunc of(Function3<A, B, C, R> lambda) {
    return new Ufunc(new LambdaFunction(lambda, Function3.class));
  }

  /** The ufunc of a lambda of 4 operands. */
  public static <A, B, C, D, R> Ufunc of(Function4<A, B, C, D, R> lambda) {
    return new Ufunc(new LambdaFunction(lambda, Function4.class));
  }

  /** The ufunc of a lambda of 5 operands. */
  public static <A, B, C, D, E, R> Ufunc of(Function5<A, B, C, D, E, R> lambda) {
    return new Ufunc(new LambdaFunction(lambda, Function5.class));
  }

  /** The ufunc of a lambda of 6 operands. */
  public static <A, B, C, D, E, F, R> Ufunc of(Function6<A, B, C, D, E, F, R> lambda) {
    return new Ufunc(new LambdaFunction(lambda, Function6.class));
  }

  /** Its name. */
  public String name() {
    return function.name();
  }

  /** The number of operands. */
  public int arity() {
    return function.arity();
  }

  /** Applies it to each element of the broadcast operands. */
  public NdArray apply(Object... operands) {
    return Elementwise.apply(function, operands);
  }

  /**
   * Writes the results to {@code out}, which may be an operand. They may not be of a higher kind
   * than its dtype.
   */
  public void applyInto(NdArray out, Object... operands) {
    Assignments.applyInto(out, function, operands);
  }

  /** Folds all elements into one. */
  public NdArray reduce(NdArray a) {
    return reduce(a, Axes.all());
  }

  /** Folds along one axis. */
  public NdArray reduce(NdArray a, int axis) {
    return reduce(a, Axes.of(axis));
  }

  /** Folds over some axes. */
  public NdArray reduce(NdArray a, Axes axes) {
    return Reductions.reduce(function, a, axes, null);
  }

  /** Folds in a chosen dtype. */
  public NdArray reduce(NdArray a, Axes axes, DType dtype) {
    return Reductions.reduce(function, a, axes, dtype);
  }

  /** The running folds along an axis. */
  public NdArray accumulate(NdArray a, int axis) {
    return Reductions.accumulate(function, a, axis, null);
  }

  /** The running folds in a chosen dtype. */
  public NdArray accumulate(NdArray a, int axis, DType dtype) {
    return Reductions.accumulate(function, a, axis, dtype);
  }

  /**
   * Reduces from each index up to the next along an axis, and from the last to the end. Where the
   * next is not greater, the result is the element at the index.
   */
  public NdArray reduceat(NdArray a, Object indices, int axis) {
    return Segments.reduce(function, a, indices, axis, null);
  }

  /** The same in a chosen dtype. */
  public NdArray reduceat(NdArray a, Object indices, int axis, DType dtype) {
    return Segments.reduce(function, a, indices, axis, dtype);
  }

  /**
   * Applies it to every pair of elements. The result has the axes of {@code a}, then those of
   * {@code b}.
   */
  public NdArray outer(NdArray a, NdArray b) {
    return apply(AxisMoves.withTrailingAxes(a, b.ndim()), b);
  }

  /**
   * Applies it in place at a key as for {@link NdArray#set}, once for each time that an index
   * occurs.
   */
  public void at(NdArray target, Object key, Object... operands) {
    Scatters.at(function, target, Keys.entries(key), operands);
  }

  @Override
  public String toString() {
    return "Ufunc(" + name() + ")";
  }

  private static Ufunc builtin(String name) {
    Ufunc ufunc = new Ufunc(Builtin.named(name));
    BUILT_IN.put(name, ufunc);
    return ufunc;
  }

  /**
   * Serialization is for sending a ufunc to another JVM that has the same classes, not for storage.
   */
  private Object writeReplace() {
    return function instanceof LambdaFunction lifted
        ? new Sent(lifted.lambda(), lifted.face())
        : new Sent(name(), Ufunc.class);
  }

  private record Sent(Object source, Class<?> face) implements Serializable {
    private Object readResolve() {
      return source instanceof String name
          ? named(name).or(() -> Special.ufunc(name)).orElseThrow()
          : new Ufunc(new LambdaFunction(source, face));
    }
  }
}
