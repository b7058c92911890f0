package dev.fuselage;

import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.ops.Bits;
import dev.fuselage.internal.ops.Calculus;
import dev.fuselage.internal.ops.Compositions;
import dev.fuselage.internal.ops.Creation;
import dev.fuselage.internal.ops.EvenSpacing;
import dev.fuselage.internal.ops.Exchange;
import dev.fuselage.internal.ops.Polynomials;
import dev.fuselage.internal.ops.Tapers;
import dev.fuselage.internal.ops.index.Coordinates;
import dev.fuselage.internal.ops.index.Gathers;
import dev.fuselage.internal.ops.index.Scatters;
import dev.fuselage.internal.ops.index.Views;
import dev.fuselage.internal.ops.order.Histograms;
import dev.fuselage.internal.ops.order.Interpolation;
import dev.fuselage.internal.ops.order.Membership;
import dev.fuselage.internal.ops.order.Partitions;
import dev.fuselage.internal.ops.order.Quantiles;
import dev.fuselage.internal.ops.order.Searching;
import dev.fuselage.internal.ops.order.SetOperations;
import dev.fuselage.internal.ops.order.Sorting;
import dev.fuselage.internal.ops.order.Tallies;
import dev.fuselage.internal.ops.product.Convolution;
import dev.fuselage.internal.ops.product.Covariances;
import dev.fuselage.internal.ops.product.Einsum;
import dev.fuselage.internal.ops.product.Norms;
import dev.fuselage.internal.ops.product.Products;
import dev.fuselage.internal.ops.product.VectorProducts;
import dev.fuselage.internal.ops.reduce.Extremes;
import dev.fuselage.internal.ops.reduce.Moments;
import dev.fuselage.internal.ops.reduce.NanReductions;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.ops.shape.Diagonals;
import dev.fuselage.internal.ops.shape.Edits;
import dev.fuselage.internal.ops.shape.Joins;
import dev.fuselage.internal.ops.shape.Padding;
import dev.fuselage.internal.ops.shape.Repeats;
import dev.fuselage.internal.ops.shape.Windows;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.internal.ufunc.Elementwise;
import dev.fuselage.io.ArrayCodec;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * NumPy's functions, meant for a static import. Reductions such as {@code sum} are methods of
 * {@link NdArray}.
 *
 * {@snippet :
 * NdArray x = Nd.linspace(-3, 3, 1001);
 * NdArray bell = Nd.exp(x.square().div(-2));
 * assert Nd.where(bell.greater(0.5), 1, 0).sum().toLong() == 393;
 * }
 *
 * <p>An operand of type {@code Object} is an array, a number, or anything that {@link #asarray}
 * takes. Operands broadcast, and promote by NumPy 2's rules: a Java number is weak, and takes the
 * precision of the array beside it. Results are lazy, but shape and dtype errors are thrown by the
 * call.
 */
public final class Nd {
  private Nd() {}

  // Creation

  /** A copy of a number, an array, or Java arrays, lists and records nested to any depth. */
  public static NdArray array(Object data) {
    return Creation.copyOf(data, null);
  }

  /** A copy in {@code dtype}. A plain number must be in its range. */
  public static NdArray array(Object data, DType dtype) {
    return Creation.copyOf(data, dtype);
  }

  /** An array as it is, a library's own type through its {@link ArrayCodec}, or else a copy. */
  public static NdArray asarray(Object data) {
    return Arguments.array(data);
  }

  /** A 0-d array. Unlike a Java number, it keeps its dtype in arithmetic. */
  public static NdArray scalar(DType dtype, Object value) {
    return Creation.scalar(dtype, value);
  }

  /**
   * Shares a primitive array, a buffer, a {@code MemorySegment} (as uint8) or a type that has an
   * {@link ArrayCodec}. Writes reach the memory, and it is read when a result is computed.
   */
  public static NdArray wrap(Object memory) {
    return Exchange.wrap(memory);
  }

  /**
   * Shares the first bytes of {@code memory} as a C-ordered array; with no shape, all of them as a
   * 1-d one.
   */
  public static NdArray wrap(Object memory, DType dtype, long... shape) {
    return Exchange.wrap(memory, dtype, shape);
  }

  /** Float64 zeros, which take no memory until they are written to. */
  public static NdArray zeros(long... shape) {
    return zeros(DType.FLOAT64, shape);
  }

  /** Zeros of any dtype. */
  public static NdArray zeros(DType dtype, long... shape) {
    return full(shape, 0, dtype);
  }

  /** Float64 ones. */
  public static NdArray ones(long... shape) {
    return ones(DType.FLOAT64, shape);
  }

  /** Ones of any dtype. */
  public static NdArray ones(DType dtype, long... shape) {
    return full(shape, 1, dtype);
  }

  /** One value everywhere, or an array repeated to fill the shape. */
  public static NdArray full(long[] shape, Object value) {
    return full(shape, value, asarray(value).dtype());
  }

  /** The same in {@code dtype}. */
  public static NdArray full(long[] shape, Object value, DType dtype) {
    return Creation.full(dtype, shape, value);
  }

  /** Zeros of the shape and dtype of {@code a}. */
  public static NdArray zerosLike(NdArray a) {
    return fullLike(a, 0);
  }

  /** Ones of the shape and dtype of {@code a}. */
  public static NdArray onesLike(NdArray a) {
    return fullLike(a, 1);
  }

  /** One value in the shape and dtype of {@code a}. */
  public static NdArray fullLike(NdArray a, Object value) {
    return full(a.shape(), value, a.dtype());
  }

  /** The int64 values from 0 up to, but without, {@code stop}. */
  public static NdArray arange(long stop) {
    return arange(0, stop, 1);
  }

  /** The int64 values from {@code start} up to, but without, {@code stop}. */
  public static NdArray arange(long start, long stop) {
    return arange(start, stop, 1);
  }

  /** The int64 values from {@code start} by {@code step}, short of {@code stop}. */
  public static NdArray arange(long start, long stop, long step) {
    return Creation.arange(null, start, stop, step);
  }

  /** The float64 values from {@code start} by {@code step}, short of {@code stop}. */
  public static NdArray arange(double start, double stop, double step) {
    return Creation.arange(null, start, stop, step);
  }

  /** The values of {@code dtype} from {@code start} by {@code step}, short of {@code stop}. */
  public static NdArray arange(Number start, Number stop, Number step, DType dtype) {
    return Creation.arange(dtype, start, stop, step);
  }

  /** Evenly spaced float64 values, both ends included. */
  public static NdArray linspace(double start, double stop, long count) {
    return linspace(start, stop, count, true);
  }

  /** Evenly spaced float64 values, with or without {@code stop}. */
  public static NdArray linspace(double start, double stop, long count, boolean endpoint) {
    return EvenSpacing.of(start, stop, count, endpoint);
  }

  /** The same between arrays or complex numbers, in their precision, along a new first axis. */
  public static NdArray linspace(Object start, Object stop, long count, boolean endpoint) {
    return EvenSpacing.of(start, stop, count, endpoint);
  }

  /** Values with equal ratios, along a new first axis. Neither end may be zero. */
  public static NdArray geomspace(Object start, Object stop, long count, boolean endpoint) {
    return EvenSpacing.geometric(start, stop, count, endpoint);
  }

  /** The float64 identity matrix. */
  public static NdArray eye(long size) {
    return eye(DType.FLOAT64, size, size, 0);
  }

  /** Ones on the diagonal that is {@code offset} above the main one. */
  public static NdArray eye(DType dtype, long rows, long columns, long offset) {
    return Creation.eye(dtype, rows, columns, offset);
  }

  /** Coordinate arrays as for a picture: the first varies along columns, the second along rows. */
  public static List<NdArray> meshgrid(NdArray... coordinates) {
    return Repeats.meshgrid(List.of(coordinates), true);
  }

  /** Coordinate arrays as for a matrix: each varies along its own axis. */
  public static List<NdArray> meshgridIj(NdArray... coordinates) {
    return Repeats.meshgrid(List.of(coordinates), false);
  }

  /** Each element's index on each axis of a shape, along a new first axis. */
  public static NdArray indices(long... shape) {
    return Coordinates.grid(shape);
  }

  /** The Hann window, a raised cosine that falls to 0 at both ends. */
  public static NdArray hanning(long length) {
    return Tapers.cosines(length, 0.5, 0.5);
  }

  /** The Hamming window, which falls to 0.08. */
  public static NdArray hamming(long length) {
    return Tapers.cosines(length, 0.54, 0.46);
  }

  /** The Blackman window, of three cosines. */
  public static NdArray blackman(long length) {
    return Tapers.cosines(length, 0.42, 0.5, 0.08);
  }

  /** The triangular window. */
  public static NdArray bartlett(long length) {
    return Tapers.triangle(length);
  }

  /** The Kaiser window. A greater {@code beta} lowers the side lobes and widens the main one. */
  public static NdArray kaiser(long length, double beta) {
    return Tapers.kaiser(length, beta);
  }

  /** A random number generator. Its stream is not NumPy's. */
  public static Rng defaultRng(long seed) {
    return new Rng(RandomKey.of(seed));
  }

  // Evaluation and types

  /** Evaluates arrays together, so that they share their passes over memory. */
  public static void eval(NdArray... arrays) {
    Reads.evaluate(List.of(arrays));
  }

  /** The kernels that {@link #eval} would run. */
  public static Plan explain(NdArray... arrays) {
    return Reads.explain(List.of(arrays));
  }

  /** The dtype that these dtypes, arrays and numbers promote to. */
  public static DType resultType(Object... operands) {
    return Arguments.resultType(operands);
  }

  /** The shape that all of these broadcast to. */
  public static long[] broadcastShapes(long[]... shapes) {
    return Views.broadcastShapes(shapes);
  }

  /** Whether a write to one might change the other, judged by their ranges of memory. */
  public static boolean mayShareMemory(NdArray a, NdArray b) {
    return Views.mayShareMemory(a, b);
  }

  /** The same, element by element, but not for separate {@link #wrap}s of overlapping memory. */
  public static boolean sharesMemory(NdArray a, NdArray b) {
    return Views.sharesMemory(a, b);
  }

  // Functions of one element

  /** {@code -x}. */
  public static NdArray negative(Object x) {
    return Ufunc.NEGATIVE.apply(x);
  }

  /** {@code +x}, a copy. */
  public static NdArray positive(Object x) {
    return Ufunc.POSITIVE.apply(x);
  }

  /** The magnitude. */
  public static NdArray abs(Object x) {
    return Ufunc.ABSOLUTE.apply(x);
  }

  /** The magnitude, as a float. */
  public static NdArray fabs(Object x) {
    return Ufunc.FABS.apply(x);
  }

  /** -1, 0 or 1. */
  public static NdArray sign(Object x) {
    return Ufunc.SIGN.apply(x);
  }

  /** {@code x * x}. */
  public static NdArray square(Object x) {
    return Ufunc.SQUARE.apply(x);
  }

  /** {@code 1 / x}. */
  public static NdArray reciprocal(Object x) {
    return Ufunc.RECIPROCAL.apply(x);
  }

  /** The complex conjugate. */
  public static NdArray conj(Object x) {
    return Ufunc.CONJUGATE.apply(x);
  }

  /** The square root. */
  public static NdArray sqrt(Object x) {
    return Ufunc.SQRT.apply(x);
  }

  /** The cube root. */
  public static NdArray cbrt(Object x) {
    return Ufunc.CBRT.apply(x);
  }

  /** {@code e} to the power of {@code x}. */
  public static NdArray exp(Object x) {
    return Ufunc.EXP.apply(x);
  }

  /** 2 to the power of {@code x}. */
  public static NdArray exp2(Object x) {
    return Ufunc.EXP2.apply(x);
  }

  /** {@code exp(x) - 1}, accurate near 0. */
  public static NdArray expm1(Object x) {
    return Ufunc.EXPM1.apply(x);
  }

  /** The natural logarithm. */
  public static NdArray log(Object x) {
    return Ufunc.LOG.apply(x);
  }

  /** The logarithm to base 2. */
  public static NdArray log2(Object x) {
    return Ufunc.LOG2.apply(x);
  }

  /** The logarithm to base 10. */
  public static NdArray log10(Object x) {
    return Ufunc.LOG10.apply(x);
  }

  /** {@code log(1 + x)}, accurate near 0. */
  public static NdArray log1p(Object x) {
    return Ufunc.LOG1P.apply(x);
  }

  /** The error function. */
  public static NdArray erf(Object x) {
    return Ufunc.ERF.apply(x);
  }

  /** The sine of an angle in radians. */
  public static NdArray sin(Object x) {
    return Ufunc.SIN.apply(x);
  }

  /** The cosine of an angle in radians. */
  public static NdArray cos(Object x) {
    return Ufunc.COS.apply(x);
  }

  /** The tangent of an angle in radians. */
  public static NdArray tan(Object x) {
    return Ufunc.TAN.apply(x);
  }

  /** The inverse sine. */
  public static NdArray arcsin(Object x) {
    return Ufunc.ARCSIN.apply(x);
  }

  /** The inverse cosine. */
  public static NdArray arccos(Object x) {
    return Ufunc.ARCCOS.apply(x);
  }

  /** The inverse tangent. */
  public static NdArray arctan(Object x) {
    return Ufunc.ARCTAN.apply(x);
  }

  /** The hyperbolic sine. */
  public static NdArray sinh(Object x) {
    return Ufunc.SINH.apply(x);
  }

  /** The hyperbolic cosine. */
  public static NdArray cosh(Object x) {
    return Ufunc.COSH.apply(x);
  }

  /** The hyperbolic tangent. */
  public static NdArray tanh(Object x) {
    return Ufunc.TANH.apply(x);
  }

  /** The inverse hyperbolic sine. */
  public static NdArray arcsinh(Object x) {
    return Ufunc.ARCSINH.apply(x);
  }

  /** The inverse hyperbolic cosine. */
  public static NdArray arccosh(Object x) {
    return Ufunc.ARCCOSH.apply(x);
  }

  /** The inverse hyperbolic tangent. */
  public static NdArray arctanh(Object x) {
    return Ufunc.ARCTANH.apply(x);
  }

  /** Degrees as radians. */
  public static NdArray radians(Object x) {
    return Ufunc.RADIANS.apply(x);
  }

  /** Radians as degrees. */
  public static NdArray degrees(Object x) {
    return Ufunc.DEGREES.apply(x);
  }

  /** The nearest whole number that is not greater. */
  public static NdArray floor(Object x) {
    return Ufunc.FLOOR.apply(x);
  }

  /** The nearest whole number that is not less. */
  public static NdArray ceil(Object x) {
    return Ufunc.CEIL.apply(x);
  }

  /** The nearest whole number toward zero. */
  public static NdArray trunc(Object x) {
    return Ufunc.TRUNC.apply(x);
  }

  /** The nearest whole number, ties to even. */
  public static NdArray rint(Object x) {
    return Ufunc.RINT.apply(x);
  }

  /** Whether it is NaN. */
  public static NdArray isnan(Object x) {
    return Ufunc.ISNAN.apply(x);
  }

  /** Whether it is infinite. */
  public static NdArray isinf(Object x) {
    return Ufunc.ISINF.apply(x);
  }

  /** Whether it is neither infinite nor NaN. */
  public static NdArray isfinite(Object x) {
    return Ufunc.ISFINITE.apply(x);
  }

  /** Whether the sign bit is set, as it is in -0.0. */
  public static NdArray signbit(Object x) {
    return Ufunc.SIGNBIT.apply(x);
  }

  /** The gap to the next float. */
  public static NdArray spacing(Object x) {
    return Ufunc.SPACING.apply(x);
  }

  /** Whether it is zero. */
  public static NdArray logicalNot(Object x) {
    return Ufunc.LOGICAL_NOT.apply(x);
  }

  /** {@code ~x}, which for a bool is its negation. */
  public static NdArray invert(Object x) {
    return Ufunc.INVERT.apply(x);
  }

  /** The number of one bits in the magnitude. */
  public static NdArray bitwiseCount(Object x) {
    return Ufunc.BITWISE_COUNT.apply(x);
  }

  /** The angle of a complex number, from -pi to pi. */
  public static NdArray angle(Object z) {
    return Compositions.angle(z);
  }

  /** {@code sin(pi * x) / (pi * x)}, which is 1 at zero. */
  public static NdArray sinc(Object x) {
    return Compositions.sinc(x);
  }

  /** The mantissas and exponents that {@link #ldexp} would put together again. */
  public static Frexp frexp(Object x) {
    return new Frexp(asarray(x));
  }

  /** Rounds to a number of decimals, ties to even. */
  public static NdArray round(Object x, int decimals) {
    return Compositions.round(x, decimals);
  }

  /**
   * The same values, of any dtype, which derivatives take as constants. It is a lazy copy, which in
   * a program is read in place.
   *
   * {@snippet :
   * NdArray x = Nd.array(new double[] {0.4, 1.7});
   * // Rounds, but has the slope of x.
   * NdArray straightThrough = x.add(Nd.stopGradient(x.rint().sub(x)));
   * assert Nd.allclose(straightThrough, x.rint());
   * }
   */
  public static NdArray stopGradient(Object x) {
    return Arguments.array(x).stopGradient();
  }

  /** Replaces NaN with 0, and each infinity with the nearest finite value. */
  public static NdArray nanToNum(Object x) {
    return Compositions.nanToNum(x, 0, null, null);
  }

  /** Replaces NaN and the infinities; null stands for the nearest finite value. */
  public static NdArray nanToNum(
      Object x, double nan, @Nullable Double posinf, @Nullable Double neginf) {
    return Compositions.nanToNum(x, nan, posinf, neginf);
  }

  // Functions of several elements

  /** {@code a + b}. */
  public static NdArray add(Object a, Object b) {
    return Ufunc.ADD.apply(a, b);
  }

  /** {@code a - b}. */
  public static NdArray subtract(Object a, Object b) {
    return Ufunc.SUBTRACT.apply(a, b);
  }

  /** {@code a * b}. */
  public static NdArray multiply(Object a, Object b) {
    return Ufunc.MULTIPLY.apply(a, b);
  }

  /** {@code a / b}, which is a float also for integers. */
  public static NdArray divide(Object a, Object b) {
    return Ufunc.DIVIDE.apply(a, b);
  }

  /** The quotient rounded down, as in Python. */
  public static NdArray floorDivide(Object a, Object b) {
    return Ufunc.FLOOR_DIVIDE.apply(a, b);
  }

  /** What floor division leaves, with the sign of the divisor. */
  public static NdArray remainder(Object a, Object b) {
    return Ufunc.REMAINDER.apply(a, b);
  }

  /** What truncating division leaves, with the sign of the dividend. */
  public static NdArray fmod(Object a, Object b) {
    return Ufunc.FMOD.apply(a, b);
  }

  /** {@code a} to the power of {@code b}. */
  public static NdArray power(Object a, Object b) {
    return Ufunc.POWER.apply(a, b);
  }

  /** A power that is computed in float64. */
  public static NdArray floatPower(Object a, Object b) {
    return Ufunc.FLOAT_POWER.apply(a, b);
  }

  /** The greatest common divisor. */
  public static NdArray gcd(Object a, Object b) {
    return Ufunc.GCD.apply(a, b);
  }

  /** The least common multiple. */
  public static NdArray lcm(Object a, Object b) {
    return Ufunc.LCM.apply(a, b);
  }

  /** The lesser of the two, or NaN if either is. */
  public static NdArray minimum(Object a, Object b) {
    return Ufunc.MINIMUM.apply(a, b);
  }

  /** The greater of the two, or NaN if either is. */
  public static NdArray maximum(Object a, Object b) {
    return Ufunc.MAXIMUM.apply(a, b);
  }

  /** The lesser of the two, ignoring a NaN. */
  public static NdArray fmin(Object a, Object b) {
    return Ufunc.FMIN.apply(a, b);
  }

  /** The greater of the two, ignoring a NaN. */
  public static NdArray fmax(Object a, Object b) {
    return Ufunc.FMAX.apply(a, b);
  }

  /** {@code a == b}. */
  public static NdArray equal(Object a, Object b) {
    return Ufunc.EQUAL.apply(a, b);
  }

  /** {@code a != b}. */
  public static NdArray notEqual(Object a, Object b) {
    return Ufunc.NOT_EQUAL.apply(a, b);
  }

  /** {@code a < b}. */
  public static NdArray less(Object a, Object b) {
    return Ufunc.LESS.apply(a, b);
  }

  /** {@code a <= b}. */
  public static NdArray lessEqual(Object a, Object b) {
    return Ufunc.LESS_EQUAL.apply(a, b);
  }

  /** {@code a > b}. */
  public static NdArray greater(Object a, Object b) {
    return Ufunc.GREATER.apply(a, b);
  }

  /** {@code a >= b}. */
  public static NdArray greaterEqual(Object a, Object b) {
    return Ufunc.GREATER_EQUAL.apply(a, b);
  }

  /** Whether neither is zero. */
  public static NdArray logicalAnd(Object a, Object b) {
    return Ufunc.LOGICAL_AND.apply(a, b);
  }

  /** Whether either is not zero. */
  public static NdArray logicalOr(Object a, Object b) {
    return Ufunc.LOGICAL_OR.apply(a, b);
  }

  /** Whether exactly one is zero. */
  public static NdArray logicalXor(Object a, Object b) {
    return Ufunc.LOGICAL_XOR.apply(a, b);
  }

  /** {@code a & b}. */
  public static NdArray bitwiseAnd(Object a, Object b) {
    return Ufunc.BITWISE_AND.apply(a, b);
  }

  /** {@code a | b}. */
  public static NdArray bitwiseOr(Object a, Object b) {
    return Ufunc.BITWISE_OR.apply(a, b);
  }

  /** {@code a ^ b}. */
  public static NdArray bitwiseXor(Object a, Object b) {
    return Ufunc.BITWISE_XOR.apply(a, b);
  }

  /** {@code a << b}, which is 0 once the count reaches the width. */
  public static NdArray leftShift(Object a, Object b) {
    return Ufunc.LEFT_SHIFT.apply(a, b);
  }

  /** {@code a >> b}, which keeps the sign of a signed {@code a}. */
  public static NdArray rightShift(Object a, Object b) {
    return Ufunc.RIGHT_SHIFT.apply(a, b);
  }

  /** The magnitude of {@code a} with the sign of {@code b}. */
  public static NdArray copysign(Object a, Object b) {
    return Ufunc.COPYSIGN.apply(a, b);
  }

  /** The float next to {@code a} in the direction of {@code b}. */
  public static NdArray nextafter(Object a, Object b) {
    return Ufunc.NEXTAFTER.apply(a, b);
  }

  /** {@code a} times 2 to the power of {@code b}. */
  public static NdArray ldexp(Object a, Object b) {
    return Ufunc.LDEXP.apply(a, b);
  }

  /** 0 below zero, 1 above it, and {@code b} at zero. */
  public static NdArray heaviside(Object a, Object b) {
    return Ufunc.HEAVISIDE.apply(a, b);
  }

  /** {@code sqrt(a * a + b * b)}, with no overflow on the way. */
  public static NdArray hypot(Object a, Object b) {
    return Ufunc.HYPOT.apply(a, b);
  }

  /** The angle of the point whose y is {@code a} and whose x is {@code b}. */
  public static NdArray arctan2(Object a, Object b) {
    return Ufunc.ARCTAN2.apply(a, b);
  }

  /** {@code log(exp(a) + exp(b))}, with no overflow on the way. */
  public static NdArray logaddexp(Object a, Object b) {
    return Ufunc.LOGADDEXP.apply(a, b);
  }

  /** {@code log2(exp2(a) + exp2(b))}, with no overflow on the way. */
  public static NdArray logaddexp2(Object a, Object b) {
    return Ufunc.LOGADDEXP2.apply(a, b);
  }

  /** {@code a} where the condition is not zero, and {@code b} elsewhere. */
  public static NdArray where(Object condition, Object a, Object b) {
    return Elementwise.apply(Builtin.WHERE, condition, a, b);
  }

  /** The choice of the first condition that holds, and {@code otherwise} where none does. */
  public static NdArray select(
      List<? extends NdArray> conditions, List<?> choices, Object otherwise) {
    return Compositions.select(conditions, choices, otherwise);
  }

  /** At each place, the element of the choice that the index there names. All broadcast. */
  public static NdArray choose(Object indices, List<?> choices) {
    return Coordinates.choose(indices, choices);
  }

  /** Limits values to an interval, either end of which may be null. */
  public static NdArray clip(Object x, @Nullable Object min, @Nullable Object max) {
    return Compositions.clip(x, min, max);
  }

  /** Whether values are close, by NumPy's default tolerances. */
  public static NdArray isclose(Object a, Object b) {
    return isclose(a, b, 1e-5, 1e-8, false);
  }

  /** Whether {@code abs(a - b) <= atol + rtol * abs(b)}. */
  public static NdArray isclose(Object a, Object b, double rtol, double atol, boolean equalNan) {
    return Compositions.isClose(a, b, rtol, atol, equalNan);
  }

  /** Whether all values are close, by NumPy's default tolerances. */
  public static boolean allclose(Object a, Object b) {
    return isclose(a, b).all().toBoolean();
  }

  /** Whether all values are close. */
  public static boolean allclose(Object a, Object b, double rtol, double atol) {
    return isclose(a, b, rtol, atol, false).all().toBoolean();
  }

  /** Whether both have the same shape and values. */
  public static boolean arrayEqual(NdArray a, NdArray b) {
    return Arrays.equals(a.shape(), b.shape()) && a.equal(b).all().toBoolean();
  }

  // Reductions that are not methods of NdArray

  /** The sum of what is not NaN. */
  public static NdArray nansum(NdArray a) {
    return nansum(a, Axes.all());
  }

  /** The sum of what is not NaN, along one axis. */
  public static NdArray nansum(NdArray a, int axis) {
    return nansum(a, Axes.of(axis));
  }

  /** The sum of what is not NaN, over some axes. */
  public static NdArray nansum(NdArray a, Axes axes) {
    return NanReductions.replacing(a, 0).sum(axes);
  }

  /** The product of what is not NaN. */
  public static NdArray nanprod(NdArray a) {
    return nanprod(a, Axes.all());
  }

  /** The product of what is not NaN, along one axis. */
  public static NdArray nanprod(NdArray a, int axis) {
    return nanprod(a, Axes.of(axis));
  }

  /** The product of what is not NaN, over some axes. */
  public static NdArray nanprod(NdArray a, Axes axes) {
    return NanReductions.replacing(a, 1).prod(axes);
  }

  /** The least element that is not NaN. */
  public static NdArray nanmin(NdArray a) {
    return nanmin(a, Axes.all());
  }

  /** The least element that is not NaN, along one axis. */
  public static NdArray nanmin(NdArray a, int axis) {
    return nanmin(a, Axes.of(axis));
  }

  /** The least element that is not NaN, over some axes. */
  public static NdArray nanmin(NdArray a, Axes axes) {
    return Ufunc.FMIN.reduce(a, axes);
  }

  /** The greatest element that is not NaN. */
  public static NdArray nanmax(NdArray a) {
    return nanmax(a, Axes.all());
  }

  /** The greatest element that is not NaN, along one axis. */
  public static NdArray nanmax(NdArray a, int axis) {
    return nanmax(a, Axes.of(axis));
  }

  /** The greatest element that is not NaN, over some axes. */
  public static NdArray nanmax(NdArray a, Axes axes) {
    return Ufunc.FMAX.reduce(a, axes);
  }

  /** The position of the least element that is not NaN. */
  public static NdArray nanargmin(NdArray a) {
    return nanargmin(a, Axes.all());
  }

  /** The position of the least element that is not NaN, along one axis. */
  public static NdArray nanargmin(NdArray a, int axis) {
    return nanargmin(a, Axes.of(axis));
  }

  /** The position of the least element that is not NaN, over some axes. */
  public static NdArray nanargmin(NdArray a, Axes axes) {
    return Extremes.LEAST.findSkippingNaN(a, axes);
  }

  /** The position of the greatest element that is not NaN. */
  public static NdArray nanargmax(NdArray a) {
    return nanargmax(a, Axes.all());
  }

  /** The position of the greatest element that is not NaN, along one axis. */
  public static NdArray nanargmax(NdArray a, int axis) {
    return nanargmax(a, Axes.of(axis));
  }

  /** The position of the greatest element that is not NaN, over some axes. */
  public static NdArray nanargmax(NdArray a, Axes axes) {
    return Extremes.GREATEST.findSkippingNaN(a, axes);
  }

  /** The mean of what is not NaN. */
  public static NdArray nanmean(NdArray a) {
    return nanmean(a, Axes.all());
  }

  /** The mean of what is not NaN, along one axis. */
  public static NdArray nanmean(NdArray a, int axis) {
    return nanmean(a, Axes.of(axis));
  }

  /** The mean of what is not NaN, over some axes. */
  public static NdArray nanmean(NdArray a, Axes axes) {
    return NanReductions.mean(a, axes);
  }

  /** The variance of what is not NaN. */
  public static NdArray nanvar(NdArray a) {
    return nanvar(a, Axes.all());
  }

  /** The variance of what is not NaN, along one axis. */
  public static NdArray nanvar(NdArray a, int axis) {
    return nanvar(a, Axes.of(axis));
  }

  /** The variance of what is not NaN, over some axes. */
  public static NdArray nanvar(NdArray a, Axes axes) {
    return nanvar(a, axes, 0);
  }

  /** The standard deviation of what is not NaN. */
  public static NdArray nanstd(NdArray a) {
    return nanstd(a, Axes.all());
  }

  /** The standard deviation of what is not NaN, along one axis. */
  public static NdArray nanstd(NdArray a, int axis) {
    return nanstd(a, Axes.of(axis));
  }

  /** The standard deviation of what is not NaN, over some axes. */
  public static NdArray nanstd(NdArray a, Axes axes) {
    return nanstd(a, axes, 0);
  }

  /** The number of elements that are not zero. */
  public static NdArray countNonzero(NdArray a) {
    return countNonzero(a, Axes.all());
  }

  /** The number of elements that are not zero, along one axis. */
  public static NdArray countNonzero(NdArray a, int axis) {
    return countNonzero(a, Axes.of(axis));
  }

  /** The number of elements that are not zero, over some axes. */
  public static NdArray countNonzero(NdArray a, Axes axes) {
    return a.astype(DType.BOOL).sum(axes);
  }

  /** The greatest element less the least. */
  public static NdArray ptp(NdArray a) {
    return ptp(a, Axes.all());
  }

  /** The greatest element less the least, along one axis. */
  public static NdArray ptp(NdArray a, int axis) {
    return ptp(a, Axes.of(axis));
  }

  /** The greatest element less the least, over some axes. */
  public static NdArray ptp(NdArray a, Axes axes) {
    return a.max(axes).sub(a.min(axes));
  }

  /** The median. */
  public static NdArray median(NdArray a) {
    return median(a, Axes.all());
  }

  /** The median, along one axis. */
  public static NdArray median(NdArray a, int axis) {
    return median(a, Axes.of(axis));
  }

  /** The median, over some axes. */
  public static NdArray median(NdArray a, Axes axes) {
    return Quantiles.median(a, axes, false);
  }

  /** The median of what is not NaN. */
  public static NdArray nanmedian(NdArray a) {
    return nanmedian(a, Axes.all());
  }

  /** The median of what is not NaN, along one axis. */
  public static NdArray nanmedian(NdArray a, int axis) {
    return nanmedian(a, Axes.of(axis));
  }

  /** The median of what is not NaN, over some axes. */
  public static NdArray nanmedian(NdArray a, Axes axes) {
    return Quantiles.median(a, axes, true);
  }

  /** The same, dividing by the count less {@code ddof}. */
  public static NdArray nanvar(NdArray a, Axes axes, double ddof) {
    return NanReductions.variance(a, axes, ddof);
  }

  /** The root of {@link #nanvar(NdArray, Axes, double)}. */
  public static NdArray nanstd(NdArray a, Axes axes, double ddof) {
    return Moments.deviation(nanvar(a, axes, ddof));
  }

  /**
   * The weighted mean. The weights have the array's shape, or that of the axes.
   *
   * @throws ArithmeticException if they add up to zero
   */
  public static NdArray average(NdArray a, Axes axes, NdArray weights) {
    return Moments.weightedMean(a, axes, weights);
  }

  /** Quantiles of all elements, for one or several {@code q} from 0 to 1. */
  public static NdArray quantile(NdArray a, Object q) {
    return quantile(a, q, Axes.all());
  }

  /** Quantiles by linear interpolation. The axes of {@code q} come first in the result. */
  public static NdArray quantile(NdArray a, Object q, Axes axes) {
    return quantile(a, q, axes, QuantileMethod.LINEAR);
  }

  /** Quantiles by any method. One that picks a sample keeps its dtype. */
  public static NdArray quantile(NdArray a, Object q, Axes axes, QuantileMethod method) {
    return Quantiles.of(a, q, axes, method, false);
  }

  /** Quantiles by {@link QuantileMethod#INVERTED_CDF}, with weights as for {@link #average}. */
  public static NdArray quantile(NdArray a, Object q, Axes axes, NdArray weights) {
    return Quantiles.weighted(a, q, axes, weights, false);
  }

  /** Quantiles of what is not NaN. */
  public static NdArray nanquantile(NdArray a, Object q, Axes axes) {
    return nanquantile(a, q, axes, QuantileMethod.LINEAR);
  }

  /** The same by any method. */
  public static NdArray nanquantile(NdArray a, Object q, Axes axes, QuantileMethod method) {
    return Quantiles.of(a, q, axes, method, true);
  }

  /** The same with weights. */
  public static NdArray nanquantile(NdArray a, Object q, Axes axes, NdArray weights) {
    return Quantiles.weighted(a, q, axes, weights, true);
  }

  /** The running sums along an axis, in which NaN counts as 0. */
  public static NdArray nancumsum(NdArray a, int axis) {
    return NanReductions.replacing(a, 0).cumsum(axis);
  }

  /** The running products along an axis, in which NaN counts as 1. */
  public static NdArray nancumprod(NdArray a, int axis) {
    return NanReductions.replacing(a, 1).cumprod(axis);
  }

  // Shapes

  /** Joins arrays along their first axis. */
  public static NdArray concatenate(NdArray... arrays) {
    return concatenate(List.of(arrays), 0);
  }

  /** Joins arrays along an axis that they have. */
  public static NdArray concatenate(List<? extends NdArray> arrays, int axis) {
    return Joins.concatenate(arrays, axis);
  }

  /** Joins arrays of one shape along a new first axis. */
  public static NdArray stack(NdArray... arrays) {
    return stack(List.of(arrays), 0);
  }

  /** Joins arrays of one shape along a new axis. */
  public static NdArray stack(List<? extends NdArray> arrays, int axis) {
    return Joins.stack(arrays, axis);
  }

  /** Joins nested lists of arrays: the innermost along the last axis, and so on outward. */
  public static NdArray block(List<?> blocks) {
    return Joins.block(blocks);
  }

  /** A view of each slice along an axis. */
  public static List<NdArray> unstack(NdArray a, int axis) {
    return Joins.unstack(a, axis);
  }

  /**
   * A copy with values before each of the positions, which are one integer, a vector or a slice.
   */
  public static NdArray insert(NdArray a, Object positions, Object values, int axis) {
    return Edits.insert(a, positions, values, axis);
  }

  /** A copy without some positions on an axis: one integer, an array, a mask or a slice. */
  public static NdArray delete(NdArray a, Object positions, int axis) {
    return Edits.delete(a, positions, axis);
  }

  /** A view without the slices of zeros at the front or the back of some axes. */
  public static NdArray trimZeros(NdArray a, boolean front, boolean back, Axes axes) {
    return Edits.trimZeros(a, front, back, axes);
  }

  /** Views of equal parts. */
  public static List<NdArray> split(NdArray a, int sections, int axis) {
    return Joins.split(a, sections, axis, true);
  }

  /** Views of the parts between positions. */
  public static List<NdArray> split(NdArray a, long[] positions, int axis) {
    return Joins.split(a, positions, axis);
  }

  /** Views of nearly equal parts, the longer ones first. */
  public static List<NdArray> arraySplit(NdArray a, int sections, int axis) {
    return Joins.split(a, sections, axis, false);
  }

  /** A view with every axis reversed. */
  public static NdArray flip(NdArray a) {
    return flip(a, Axes.all());
  }

  /** A view with one axis reversed. */
  public static NdArray flip(NdArray a, int axis) {
    return flip(a, Axes.of(axis));
  }

  /** A view with some axes reversed. */
  public static NdArray flip(NdArray a, Axes axes) {
    return AxisMoves.flip(a, axes);
  }

  /** A view that is turned by right angles, from one axis toward another. */
  public static NdArray rot90(NdArray a, int turns, int fromAxis, int towardAxis) {
    return AxisMoves.rotate(a, turns, fromAxis, towardAxis);
  }

  /** A view with new axes of extent 1, at these places in the result. */
  public static NdArray expandDims(NdArray a, int... axes) {
    return AxisMoves.expandDims(a, axes);
  }

  /** A view with one axis moved; the others keep their order. */
  public static NdArray moveaxis(NdArray a, int source, int destination) {
    return moveaxis(a, new int[] {source}, new int[] {destination});
  }

  /** A view with several axes moved. */
  public static NdArray moveaxis(NdArray a, int[] sources, int[] destinations) {
    return AxisMoves.move(a, sources, destinations);
  }

  /** Moves the elements forward in C order; those that leave the end come back at the start. */
  public static NdArray roll(NdArray a, long shift) {
    return roll(a.ravel(), shift, 0).reshape(a.shape());
  }

  /** The same along one axis. */
  public static NdArray roll(NdArray a, long shift, int axis) {
    return Repeats.roll(a, shift, axis);
  }

  /** Repeats each element in C order, by one count or by a count for each. */
  public static NdArray repeat(NdArray a, Object repeats) {
    return repeat(a.ravel(), repeats, 0);
  }

  /** The same along one axis. */
  public static NdArray repeat(NdArray a, Object repeats, int axis) {
    return Repeats.repeat(a, repeats, axis);
  }

  /** Repeats the whole array along its last axes. */
  public static NdArray tile(NdArray a, long... repeats) {
    return Repeats.tile(a, repeats);
  }

  /** Adds zeros at both ends of every axis. */
  public static NdArray pad(NdArray a, long width) {
    return pad(a, new long[][] {{width, width}}, 0);
  }

  /**
   * Adds constants. The widths are a pair of before and after, for each axis or for all. The value
   * is one number, or an array of such pairs.
   */
  public static NdArray pad(NdArray a, long[][] widths, Object value) {
    return Padding.constant(a, widths, value);
  }

  /** Extends the array with its own elements. */
  public static NdArray pad(NdArray a, long[][] widths, PadMode mode) {
    return Padding.extend(a, widths, mode);
  }

  /** The differences of neighbours along the last axis. */
  public static NdArray diff(NdArray a) {
    return diff(a, 1, -1);
  }

  /** The differences of neighbours, taken repeatedly. */
  public static NdArray diff(NdArray a, int times, int axis) {
    return Windows.diff(a, times, axis);
  }

  /** Angles in radians with whole turns added, so that no step along the last axis exceeds pi. */
  public static NdArray unwrap(NdArray angles) {
    return unwrap(angles, 2 * Math.PI, Math.PI, -1);
  }

  /** The same for any period, leaving alone the steps that are shorter than {@code discont}. */
  public static NdArray unwrap(NdArray a, Number period, double discont, int axis) {
    return Windows.unwrap(a, period, discont, axis);
  }

  /** A read-only view of every window, whose own axes come last. */
  public static NdArray slidingWindowView(NdArray a, long... window) {
    return Windows.sliding(a, window, Axes.all());
  }

  /** The same for windows along some axes. */
  public static NdArray slidingWindowView(NdArray a, long[] window, Axes axes) {
    return Windows.sliding(a, window, axes);
  }

  /**
   * A view from the first element of {@code a}, with any strides in bytes. It is read-only if its
   * elements may overlap.
   *
   * @throws IllegalArgumentException if it would reach outside the array that {@code a} is part of,
   *     or outside {@code a} itself if that {@link #wrap}s memory or is a {@link Program}'s
   *     argument
   */
  public static NdArray asStrided(NdArray a, long[] shape, long[] strides) {
    return Views.strided(a, shape, strides);
  }

  /** A diagonal of a matrix, or the matrix that has a vector on a diagonal. */
  public static NdArray diag(NdArray a, long offset) {
    return Diagonals.diag(a, offset);
  }

  /** The matrices with zeros above a diagonal. */
  public static NdArray tril(NdArray a, long offset) {
    return Diagonals.triangle(a, offset, true);
  }

  /** The matrices with zeros below a diagonal. */
  public static NdArray triu(NdArray a, long offset) {
    return Diagonals.triangle(a, offset, false);
  }

  /** The lower triangles. */
  public static NdArray tril(NdArray a) {
    return tril(a, 0);
  }

  /** The upper triangles. */
  public static NdArray triu(NdArray a) {
    return triu(a, 0);
  }

  /** Packs truths along an axis into uint8, eight to a byte, padding with zeros. */
  public static NdArray packbits(NdArray a, int axis, BitOrder order) {
    return Bits.pack(a, axis, order);
  }

  /** The bits of uint8 along an axis, each as a uint8. */
  public static NdArray unpackbits(NdArray a, int axis, BitOrder order) {
    return Bits.unpack(a, axis, order);
  }

  // Indices

  /**
   * Picks in each line along {@code axis} by that line of {@code indices}, as {@code argsort} gives
   * them.
   */
  public static NdArray takeAlongAxis(NdArray a, NdArray indices, int axis) {
    return Gathers.get(a, Gathers.alongAxis(a, indices, axis));
  }

  /** Writes where {@link #takeAlongAxis} reads. */
  public static void putAlongAxis(NdArray a, NdArray indices, Object values, int axis) {
    Scatters.set(a, Gathers.alongAxis(a, indices, axis), values);
  }

  /** The positions in C order of the elements that are not zero. */
  public static NdArray flatnonzero(NdArray a) {
    return Gathers.flatNonzero(a);
  }

  /** One row of indices for each element that is not zero. */
  public static NdArray argwhere(NdArray a) {
    return Gathers.argwhere(a);
  }

  /** The index on each axis of the elements at positions in C order. */
  public static List<NdArray> unravelIndex(Object positions, long... shape) {
    return Gathers.unravelIndex(positions, shape);
  }

  /** The reverse of {@link #unravelIndex}: positions in C order, from the indices on each axis. */
  public static NdArray ravelMultiIndex(List<?> indices, long... shape) {
    return Coordinates.ravel(indices, shape);
  }

  /** The rows and the columns of the elements on and below a diagonal. */
  public static List<NdArray> trilIndices(long rows, long columns, long offset) {
    return Diagonals.triangleIndices(rows, columns, offset, true);
  }

  /** The rows and the columns of the elements on and above a diagonal. */
  public static List<NdArray> triuIndices(long rows, long columns, long offset) {
    return Diagonals.triangleIndices(rows, columns, offset, false);
  }

  // Order

  /** A copy that is sorted along the last axis, with NaN last. */
  public static NdArray sort(NdArray a) {
    return sort(a, -1);
  }

  /** A sorted copy. Complex numbers and structs compare field by field. */
  public static NdArray sort(NdArray a, int axis) {
    return Sorting.sort(a, axis);
  }

  /** The positions that would sort the last axis. Equal elements keep their order. */
  public static NdArray argsort(NdArray a) {
    return argsort(a, -1);
  }

  /** The positions that would sort an axis stably. */
  public static NdArray argsort(NdArray a, int axis) {
    return Sorting.argsort(a, axis);
  }

  /** A copy that is sorted from the greatest down, with NaN still last. */
  public static NdArray sortDescending(NdArray a, int axis) {
    return Sorting.sortDescending(a, axis);
  }

  /** The positions for {@link #sortDescending}. Equal elements keep their order. */
  public static NdArray argsortDescending(NdArray a, int axis) {
    return Sorting.argsortDescending(a, axis);
  }

  /** The positions that would sort the last axis by the last key, with ties by the one before. */
  public static NdArray lexsort(NdArray... keys) {
    return lexsort(List.of(keys), -1);
  }

  /** The same along any axis. */
  public static NdArray lexsort(List<? extends NdArray> keys, int axis) {
    return Sorting.lexsort(keys, axis);
  }

  /**
   * A copy in which position {@code kth} of the last axis holds what a sort would put there, with
   * no greater element before it and no lesser one after it. It takes linear time.
   */
  public static NdArray partition(NdArray a, long kth) {
    return partition(a, new long[] {kth}, -1);
  }

  /** The same at several positions, along any axis. */
  public static NdArray partition(NdArray a, long[] kth, int axis) {
    return Partitions.values(a, kth, axis);
  }

  /** The positions that would partition the last axis. Each side gets those of a stable sort. */
  public static NdArray argpartition(NdArray a, long kth) {
    return argpartition(a, new long[] {kth}, -1);
  }

  /** The same at several positions, along any axis. */
  public static NdArray argpartition(NdArray a, long[] kth, int axis) {
    return Partitions.positions(a, kth, axis);
  }

  /** The {@code k} greatest elements along an axis, without sorting the others. */
  public static TopK topK(NdArray a, long k, int axis) {
    return new TopK(a, k, axis, true);
  }

  /** The {@code k} least elements along an axis. */
  public static TopK bottomK(NdArray a, long k, int axis) {
    return new TopK(a, k, axis, false);
  }

  /** For each value, the first place in a sorted vector where it could go. */
  public static NdArray searchsorted(NdArray sorted, Object values) {
    return searchsorted(sorted, values, Side.LEFT);
  }

  /** For each value, the first or the last place where it could go. */
  public static NdArray searchsorted(NdArray sorted, Object values, Side side) {
    return Searching.places(sorted, values, side);
  }

  /** The distinct values, sorted. All NaNs count as one. */
  public static NdArray unique(NdArray a) {
    return uniqueAll(a).values();
  }

  /** The distinct values, with their counts and positions on request. */
  public static Unique uniqueAll(NdArray a) {
    return uniqueAll(a, true);
  }

  /** The same, where without {@code equalNan} each NaN is a value of its own. */
  public static Unique uniqueAll(NdArray a, boolean equalNan) {
    return new Unique(a, equalNan);
  }

  /** The distinct slices along an axis, such as rows, sorted element by element. */
  public static Unique uniqueAll(NdArray a, int axis) {
    return a.ndim() == 1 && Axes.resolve(axis, 1) == 0 ? uniqueAll(a) : new Unique(a, axis);
  }

  /** The distinct values that are in both arrays, sorted. */
  public static NdArray intersect1d(NdArray a, NdArray b) {
    return intersect1dAll(a, b).values();
  }

  /** The same, with their positions on request. */
  public static Intersection intersect1dAll(NdArray a, NdArray b) {
    return new Intersection(a, b);
  }

  /** The distinct values that are in either array, sorted. */
  public static NdArray union1d(NdArray a, NdArray b) {
    return SetOperations.union(a, b);
  }

  /** The distinct values of {@code a} that are not in {@code b}, sorted. */
  public static NdArray setdiff1d(NdArray a, NdArray b) {
    return SetOperations.difference(a, b);
  }

  /** The distinct values that are in just one of the arrays, sorted. */
  public static NdArray setxor1d(NdArray a, NdArray b) {
    return SetOperations.symmetricDifference(unique(a), unique(b));
  }

  /** Whether each value is among the candidates. */
  public static NdArray isin(Object values, Object candidates) {
    return Membership.isIn(values, candidates);
  }

  /** Linear interpolation between points whose {@code xp} increase; level beyond the ends. */
  public static NdArray interp(Object x, NdArray xp, NdArray fp) {
    return Interpolation.of(x, xp, fp, null, null);
  }

  /** The same with other values beyond the ends. */
  public static NdArray interp(
      Object x, NdArray xp, NdArray fp, @Nullable Double left, @Nullable Double right) {
    return Interpolation.of(x, xp, fp, left, right);
  }

  /** The same between points in any order that recur with a period, such as angles. */
  public static NdArray interp(Object x, NdArray xp, NdArray fp, double period) {
    return Interpolation.periodic(x, xp, fp, period);
  }

  /** How often each integer from 0 up occurs. */
  public static NdArray bincount(NdArray bins) {
    return bincount(bins, null, 0);
  }

  /** The count, or the float64 sum of the weights, in each of at least {@code minLength} bins. */
  public static NdArray bincount(NdArray bins, @Nullable NdArray weights, long minLength) {
    return Tallies.bincount(bins, weights, minLength);
  }

  /** Counts in equal bins from the least to the greatest element. */
  public static Histogram histogram(NdArray a, long bins) {
    return Histograms.even(a, bins, null, null);
  }

  /**
   * Counts or sums of weights in equal bins, between the two ends of {@code range} if it is given.
   */
  public static Histogram histogram(
      NdArray a, long bins, double @Nullable [] range, @Nullable NdArray weights) {
    return Histograms.even(a, bins, range, weights);
  }

  /** The same between ends that may be 0-d arrays, in whose precision the edges are computed. */
  public static Histogram histogram(
      NdArray a, long bins, Object low, Object high, @Nullable NdArray weights) {
    return Histograms.even(a, bins, low, high, weights);
  }

  /** Counts or sums of weights between increasing edges. */
  public static Histogram histogram(NdArray a, NdArray edges, @Nullable NdArray weights) {
    return Histograms.between(a, edges, weights);
  }

  /** Counts of points in equal bins, so many from the least to the greatest of each coordinate. */
  public static JointHistogram histogram2d(NdArray x, NdArray y, long bins) {
    return histogramdd(
        List.of(x, y), List.of(histogram(x, bins).edges(), histogram(y, bins).edges()), null);
  }

  /** Counts of points, or sums of their weights, from a vector and its edges for each axis. */
  public static JointHistogram histogramdd(
      List<? extends NdArray> coordinates,
      List<? extends NdArray> edges,
      @Nullable NdArray weights) {
    return new JointHistogram(coordinates, edges, weights);
  }

  // Products

  /** The product of matrices or vectors. Leading axes are batches, and broadcast. */
  public static NdArray matmul(NdArray a, NdArray b) {
    return Products.matmul(a, b);
  }

  /** Sums products over the last axis of {@code a} and the last but one of {@code b}. */
  public static NdArray dot(NdArray a, NdArray b) {
    return Products.dot(a, b);
  }

  /** The matrix of all products of the elements. */
  public static NdArray outer(NdArray a, NdArray b) {
    return Ufunc.MULTIPLY.outer(a.ndim() == 1 ? a : a.ravel(), b.ndim() == 1 ? b : b.ravel());
  }

  /** Sums products over the last {@code count} axes of {@code a} and the first of {@code b}. */
  public static NdArray tensordot(NdArray a, NdArray b, int count) {
    return Products.tensordot(a, b, count);
  }

  /** Sums products over pairs of axes. */
  public static NdArray tensordot(NdArray a, NdArray b, int[] axesOfA, int[] axesOfB) {
    return Products.tensordot(a, b, axesOfA, axesOfB);
  }

  /** The sum of the main diagonal. */
  public static NdArray trace(NdArray a) {
    return a.diagonal().sum(-1);
  }

  /** The Euclidean norm of all elements, which for a matrix is the Frobenius norm. */
  public static NdArray norm(NdArray a) {
    return norm(a, Axes.all());
  }

  /** The Euclidean norm over some axes. */
  public static NdArray norm(NdArray a, Axes axes) {
    return Norms.euclidean(a, axes);
  }

  /**
   * A vector norm of any order along one axis; over two, the matrix norm of order 1 or infinity.
   */
  public static NdArray norm(NdArray a, double order, Axes axes) {
    return Norms.of(a, order, axes);
  }

  /**
   * An Einstein sum. Each operand has a letter for each axis, or {@code ...} for several, and its
   * elements are multiplied and summed over every letter that the output lacks. With no {@code ->},
   * the output has the letters that occur once, in alphabetical order. One operand of which nothing
   * is summed gives a view.
   *
   * <p>Operands are multiplied two at a time, in an order that suits their shapes.
   *
   * {@snippet :
   * NdArray m = Nd.arange(4).reshape(2, 2);
   * assert Nd.einsum("ij,jk->ik", m, m).format().equals(m.matmul(m).format());
   * assert Nd.einsum("ii->i", m).format().equals("[0 3]");
   * }
   */
  public static NdArray einsum(String subscripts, NdArray... operands) {
    return Einsum.of(subscripts, List.of(operands));
  }

  /**
   * The order that {@link #einsum} takes. Each step removes the operands at two positions from the
   * list, and appends their product.
   */
  public static List<List<Integer>> einsumPath(String subscripts, NdArray... operands) {
    return Einsum.path(subscripts, List.of(operands));
  }

  /** The Kronecker product: a block for each element of {@code a}, which scales {@code b}. */
  public static NdArray kron(NdArray a, NdArray b) {
    return Products.kron(a, b);
  }

  /** The dot products of vectors along the last axis, of which {@code a} is conjugated. */
  public static NdArray vecdot(NdArray a, NdArray b) {
    return vecdot(a, b, -1);
  }

  /** The same along an axis of each. The other axes broadcast. */
  public static NdArray vecdot(NdArray a, NdArray b, int axis) {
    return VectorProducts.vecdot(a, b, axis);
  }

  /** Each matrix times a vector. Leading axes are batches, and broadcast. */
  public static NdArray matvec(NdArray matrices, NdArray vectors) {
    return VectorProducts.matvec(matrices, vectors);
  }

  /** Each vector, conjugated, times a matrix. Leading axes are batches, and broadcast. */
  public static NdArray vecmat(NdArray vectors, NdArray matrices) {
    return VectorProducts.vecmat(vectors, matrices);
  }

  /** The cross-correlation of two vectors, by direct sums, of which {@code b} is conjugated. */
  public static NdArray correlate(NdArray a, NdArray b, ConvolveMode mode) {
    return Convolution.correlation(a, b, mode);
  }

  /** The convolution of two vectors, by direct sums. */
  public static NdArray convolve(NdArray a, NdArray b, ConvolveMode mode) {
    return Convolution.of(a, b, mode);
  }

  /** The cross products of vectors along the last axis, whose extent is 3. */
  public static NdArray cross(NdArray a, NdArray b) {
    return VectorProducts.cross(a, b);
  }

  /** The covariance matrix of variables, one in each row, dividing by the count less 1. */
  public static NdArray cov(NdArray variables) {
    return cov(variables, 1);
  }

  /** The same, dividing by the count less {@code ddof}. */
  public static NdArray cov(NdArray variables, double ddof) {
    return cov(variables, ddof, null, null);
  }

  /** The same, where each observation may have a whole frequency, and a relative weight. */
  public static NdArray cov(
      NdArray variables, double ddof, @Nullable NdArray frequencies, @Nullable NdArray weights) {
    return Covariances.cov(variables, ddof, frequencies, weights);
  }

  /** The matrix of Pearson's correlations of variables, one in each row. */
  public static NdArray corrcoef(NdArray variables) {
    return Covariances.corrcoef(variables);
  }

  // Calculus

  /** The slope of evenly spaced samples: by central differences, and one-sided ones at the ends. */
  public static NdArray gradient(NdArray y, double spacing, int axis) {
    return gradient(y, spacing, axis, 1);
  }

  /** The same for a number or a vector of coordinates, to order 1 or 2 at the ends. */
  public static NdArray gradient(NdArray y, Object spacing, int axis, int edgeOrder) {
    return Calculus.gradient(y, spacing, axis, edgeOrder);
  }

  /** The integral of evenly spaced samples, by the trapezoidal rule. */
  public static NdArray trapezoid(NdArray y, double spacing, int axis) {
    return Calculus.trapezoid(y, spacing, axis);
  }

  /** The same for samples at {@code x}, which is a vector or has the shape of {@code y}. */
  public static NdArray trapezoid(NdArray y, NdArray x, int axis) {
    return Calculus.trapezoid(y, diff(x.ndim() == 1 ? x : moveaxis(x, axis, -1)), axis);
  }

  // Polynomials

  /** A polynomial's values, from its coefficients with the highest power first. */
  public static NdArray polyval(NdArray coefficients, Object x) {
    return Polynomials.valueAt(coefficients, x);
  }

  /** The coefficients of the polynomial of a degree that is nearest to the points. */
  public static NdArray polyfit(NdArray x, NdArray y, int degree) {
    return polyfitAll(x, y, degree, null, null).coefficients();
  }

  /**
   * The same with its covariance. Weights scale the residuals, and {@code rcond} is by default the
   * number of points times the epsilon of {@code x}.
   */
  public static PolynomialFit polyfitAll(
      NdArray x, NdArray y, int degree, @Nullable NdArray weights, @Nullable Double rcond) {
    return new PolynomialFit(x, y, degree, weights, rcond);
  }

  /** The matrix with a row for each element, of its powers down to 0. */
  public static NdArray vander(NdArray x, long columns) {
    return flip(Polynomials.powers(x, columns), 1).copy();
  }

  /** The coefficients of a polynomial's derivative. */
  public static NdArray polyder(NdArray coefficients) {
    return Polynomials.derivative(coefficients);
  }

  /** The coefficients of a polynomial's integral, which is {@code constant} at zero. */
  public static NdArray polyint(NdArray coefficients, Object constant) {
    return Polynomials.integral(coefficients, constant);
  }

  /** The sum of two polynomials. */
  public static NdArray polyadd(NdArray a, NdArray b) {
    return Polynomials.combine(Ufunc.ADD, a, b);
  }

  /** The difference of two polynomials. */
  public static NdArray polysub(NdArray a, NdArray b) {
    return Polynomials.combine(Ufunc.SUBTRACT, a, b);
  }

  /** The product of two polynomials. */
  public static NdArray polymul(NdArray a, NdArray b) {
    return Polynomials.product(a, b);
  }

  /** The quotient of two polynomials, and the remainder. */
  public static PolynomialDivision polydiv(NdArray a, NdArray b) {
    return new PolynomialDivision(a, b);
  }

  /** The polynomial that begins with 1 and has these roots, or a square matrix's eigenvalues. */
  public static NdArray poly(NdArray roots) {
    return Polynomials.withRoots(roots);
  }

  /** A polynomial's roots, in no order. The dtype is complex unless they are all real. */
  public static NdArray roots(NdArray coefficients) {
    return Polynomials.roots(coefficients);
  }
}
