package dev.fuselage;

import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.ops.Exchange;
import dev.fuselage.internal.ops.index.Assignments;
import dev.fuselage.internal.ops.index.Gathers;
import dev.fuselage.internal.ops.index.Keys;
import dev.fuselage.internal.ops.index.Scatters;
import dev.fuselage.internal.ops.index.Views;
import dev.fuselage.internal.ops.reduce.Extremes;
import dev.fuselage.internal.ops.reduce.Moments;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.ops.shape.Diagonals;
import dev.fuselage.internal.record.Fields;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.io.ArrayCodec;
import dev.fuselage.io.ArrayFormat;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A lazy n-d array with NumPy's semantics. Operations build a graph, which is fused into a few
 * kernels when a value is needed. That is invisible: a program gives what it would if each line ran
 * at once.
 *
 * {@snippet :
 * NdArray a = Nd.arange(12).reshape(3, 4);
 * NdArray centred = a.sub(a.mean(0)); // not computed yet
 * a.slice("0").assign(100); // so this does not change it
 * assert centred.at(0, 0).getDouble() == -4;
 * }
 *
 * <p>Arrays need no closing, and any number of threads may read one. {@code equals} is identity,
 * and {@code toString} never evaluates. Operands of type {@code Object} are as {@link Nd}
 * describes.
 */
public sealed interface NdArray permits ArrayHandle {

  /** The type of the elements. */
  DType dtype();

  /** The extent of each axis, in a new array. */
  long[] shape();

  /** The number of axes. */
  int ndim();

  /** The number of elements. */
  long size();

  /** Computes and stores the elements now, if that has not happened yet, and returns this array. */
  NdArray eval();

  /** The kernels that {@link #eval} would run. Nothing is evaluated. */
  Plan explain();

  /** The device that evaluates this array. */
  Device device();

  /** A view of this array that is evaluated on {@code device}, as is whatever is built from it. */
  NdArray on(Device device);

  /** The extent of one axis; a negative one counts from the last. */
  default long shape(int axis) {
    return ArrayHandle.of(this).layout().extent(Axes.resolve(axis, ndim()));
  }

  /** The bytes from one element to the next along each axis, in a new array. */
  default long[] strides() {
    return ArrayHandle.of(this).layout().strides().clone();
  }

  /** Whether it may be written to, as a broadcast view may not. */
  default boolean isWritable() {
    return ArrayHandle.of(this).takesWrites();
  }

  // Views

  /** The view that NumPy writes between square brackets, such as {@code "1:, ::-1"}. */
  default NdArray slice(String indices) {
    return Gathers.get(this, Index.parse(indices));
  }

  /** The same in typed form. */
  default NdArray slice(Index... indices) {
    return Gathers.get(this, Arrays.asList(indices));
  }

  /**
   * The same elements in another shape, in which one extent may be -1. It is a view where strides
   * allow.
   */
  default NdArray reshape(long... shape) {
    return reshape(Order.C, shape);
  }

  /** The same, counting elements in C or Fortran order. */
  default NdArray reshape(Order order, long... shape) {
    return Views.reshape(this, order, shape);
  }

  /** The elements in C order on one axis; a view where strides allow. */
  default NdArray ravel() {
    return reshape(size());
  }

  /** A copy of the elements in C order on one axis. */
  default NdArray flatten() {
    return copy().ravel();
  }

  /** A view whose axis {@code i} is {@code axes[i]}; with none given, the axes are reversed. */
  default NdArray transpose(int... axes) {
    return Views.transpose(this, axes);
  }

  /** A view with two axes exchanged. */
  default NdArray swapaxes(int first, int second) {
    return AxisMoves.swap(this, first, second);
  }

  /** A view without these axes of extent 1; with none given, without all such. */
  default NdArray squeeze(int... axes) {
    return AxisMoves.squeeze(this, axes);
  }

  /** A read-only view that repeats the elements to fill a shape. */
  default NdArray broadcastTo(long... shape) {
    return Views.broadcastTo(this, shape);
  }

  /** A read-only view of the main diagonal. */
  default NdArray diagonal() {
    return diagonal(0, 0, 1);
  }

  /** A read-only view whose last axis is the diagonal {@code offset} above the main one. */
  default NdArray diagonal(long offset, int rowAxis, int columnAxis) {
    return Diagonals.view(this, offset, rowAxis, columnAxis);
  }

  /** The same bytes as another dtype. If its size differs, so does the last axis. */
  default NdArray view(DType dtype) {
    return Views.reinterpret(this, dtype);
  }

  /** A view of one field of an array of structs. */
  default NdArray field(String name) {
    return Fields.field(this, name);
  }

  /** A view of structs that have only these fields. */
  default NdArray fields(String... names) {
    return Fields.select(this, names);
  }

  /** A view of the real parts. */
  default NdArray real() {
    return Fields.real(this);
  }

  /** A view of the imaginary parts. */
  default NdArray imag() {
    return Fields.imag(this);
  }

  // Indexing and writing

  /**
   * NumPy's {@code a[key]}. An entry is an integer, an {@link Index}, slices as text, a mask, or an
   * array of indices. With any array among them the result is a copy, and otherwise a view.
   */
  default NdArray get(Object... key) {
    return Gathers.get(this, Keys.entries(key));
  }

  /**
   * NumPy's {@code a[key] = values}. The key is one entry as for {@link #get}, or a list of them.
   * Of repeated indices the last wins.
   */
  default void set(Object key, Object values) {
    Scatters.set(this, Keys.entries(key), values);
  }

  /** The elements at positions in C order. */
  default NdArray take(Object indices) {
    return Gathers.take(this, indices);
  }

  /** The slices at positions along an axis. */
  default NdArray take(Object indices, int axis) {
    return Gathers.take(this, indices, axis);
  }

  /** Writes values, repeated as needed, at positions in C order. */
  default void put(Object indices, Object values) {
    Scatters.put(this, indices, values);
  }

  /** The indices of the elements that are not zero, an array for each axis. */
  default List<NdArray> nonzero() {
    return Gathers.nonzero(this);
  }

  /**
   * Writes a number or an array to every element. Values are broadcast and converted, and may
   * overlap this array.
   */
  default void assign(Object values) {
    Assignments.assign(this, values);
  }

  /** {@code this += other}. As in NumPy, the result may not be of a higher kind than this array. */
  default void addAssign(Object other) {
    Ufunc.ADD.applyInto(this, this, other);
  }

  /** {@code this -= other}. */
  default void subAssign(Object other) {
    Ufunc.SUBTRACT.applyInto(this, this, other);
  }

  /** {@code this *= other}. */
  default void mulAssign(Object other) {
    Ufunc.MULTIPLY.applyInto(this, this, other);
  }

  /** {@code this /= other}. */
  default void divAssign(Object other) {
    Ufunc.DIVIDE.applyInto(this, this, other);
  }

  /** A lazy copy in C order, which later writes to this array do not change. */
  default NdArray copy() {
    return astype(dtype());
  }

  /** A lazy copy in another dtype. Floats are truncated to integers, and integers wrap. */
  default NdArray astype(DType dtype) {
    return Casts.copy(this, dtype);
  }

  /** A lazy copy that derivatives take as a constant; see {@link Nd#stopGradient}. */
  default NdArray stopGradient() {
    return Casts.detached(this);
  }

  // Values for Java

  /** One element, to read or write. A negative index counts from the end. */
  default Cell at(long... index) {
    return new Cell(this, Views.offsetOf(this, index));
  }

  /**
   * One element by its position in C order, whatever the strides. A negative one counts from the
   * end.
   */
  default Cell atFlat(long position) {
    return new Cell(this, Views.offsetOfFlat(this, position));
  }

  /**
   * This 1-d array with typed elements, sharing its memory. The class must be able to hold the
   * dtype.
   */
  default <T> Vec<T> asVec(Class<T> type) {
    return Vec.over(this, type, null);
  }

  /**
   * The same for elements that are or hold strings. The array has each as an int32 code, which is a
   * position in the distinct {@code labels}; see {@link Vec#labels()}.
   */
  default <T> Vec<T> asVec(Class<T> type, List<String> labels) {
    return Vec.over(this, type, Objects.requireNonNull(labels, "labels"));
  }

  /** The only element, exactly: as {@link Cell#get} gives it, or as a {@link Complex}. */
  default Object item() {
    return Exchange.item(this);
  }

  /** The only element as a double. */
  default double toDouble() {
    return new Cell(this, Reads.offsetOfOnly(this)).getDouble();
  }

  /** The only element as a long, which it must fit. A float is truncated. */
  default long toLong() {
    return Exchange.toInteger(this, DType.INT64);
  }

  /** The only element as an int, which it must fit. A float is truncated. */
  default int toInt() {
    return (int) Exchange.toInteger(this, DType.INT32);
  }

  /** Whether the only element is not zero. */
  default boolean toBoolean() {
    return Exchange.isTrue(this);
  }

  /** The elements in C order, converted to float64. */
  default double[] toDoubleArray() {
    return (double[]) Exchange.toJavaArray(this, DType.FLOAT64);
  }

  /** The elements in C order, converted to float32. */
  default float[] toFloatArray() {
    return (float[]) Exchange.toJavaArray(this, DType.FLOAT32);
  }

  /** The elements in C order, converted to int64. */
  default long[] toLongArray() {
    return (long[]) Exchange.toJavaArray(this, DType.INT64);
  }

  /** The elements in C order, converted to int32. */
  default int[] toIntArray() {
    return (int[]) Exchange.toJavaArray(this, DType.INT32);
  }

  /** The elements in C order, converted to int16. */
  default short[] toShortArray() {
    return (short[]) Exchange.toJavaArray(this, DType.INT16);
  }

  /** The elements in C order, converted to int8. */
  default byte[] toByteArray() {
    return (byte[]) Exchange.toJavaArray(this, DType.INT8);
  }

  /** The elements in C order, converted to bool. */
  default boolean[] toBooleanArray() {
    return (boolean[]) Exchange.toJavaArray(this, DType.BOOL);
  }

  /** The elements in C order as they are now, computed a part at a time. */
  default DoubleStream doubles() {
    return Exchange.doubles(this);
  }

  /** The same, converted to int64. */
  default LongStream longs() {
    return Exchange.longs(this);
  }

  /**
   * Writes the elements in C order to the start of a primitive array, a buffer or a {@code
   * MemorySegment}.
   */
  default void copyTo(Object memory) {
    Exchange.copyTo(this, memory);
  }

  /** This array as any type that has an {@link ArrayCodec}, such as {@code int[][]}. */
  default <T> T to(Class<T> type) {
    return ArrayCodec.of(type).fromArray(this);
  }

  /** The elements as NumPy prints them. Unlike {@code toString}, this evaluates. */
  default String format() {
    return ArrayFormat.DEFAULT.str(this);
  }

  // Functions of one element

  /** The negation. */
  default NdArray neg() {
    return Nd.negative(this);
  }

  /** A copy. */
  default NdArray positive() {
    return Nd.positive(this);
  }

  /** The magnitude. */
  default NdArray abs() {
    return Nd.abs(this);
  }

  /** The magnitude, as a float. */
  default NdArray fabs() {
    return Nd.fabs(this);
  }

  /** -1, 0 or 1. */
  default NdArray sign() {
    return Nd.sign(this);
  }

  /** {@code x * x}. */
  default NdArray square() {
    return Nd.square(this);
  }

  /** {@code 1 / x}. */
  default NdArray reciprocal() {
    return Nd.reciprocal(this);
  }

  /** The complex conjugate. */
  default NdArray conj() {
    return Nd.conj(this);
  }

  /** The square root. */
  default NdArray sqrt() {
    return Nd.sqrt(this);
  }

  /** The cube root. */
  default NdArray cbrt() {
    return Nd.cbrt(this);
  }

  /** {@code e} to the power of each element. */
  default NdArray exp() {
    return Nd.exp(this);
  }

  /** 2 to the power of each element. */
  default NdArray exp2() {
    return Nd.exp2(this);
  }

  /** {@code exp(x) - 1}, accurate near 0. */
  default NdArray expm1() {
    return Nd.expm1(this);
  }

  /** The natural logarithm. */
  default NdArray log() {
    return Nd.log(this);
  }

  /** The logarithm to base 2. */
  default NdArray log2() {
    return Nd.log2(this);
  }

  /** The logarithm to base 10. */
  default NdArray log10() {
    return Nd.log10(this);
  }

  /** {@code log(1 + x)}, accurate near 0. */
  default NdArray log1p() {
    return Nd.log1p(this);
  }

  /** The error function. */
  default NdArray erf() {
    return Nd.erf(this);
  }

  /** The sine of an angle in radians. */
  default NdArray sin() {
    return Nd.sin(this);
  }

  /** The cosine of an angle in radians. */
  default NdArray cos() {
    return Nd.cos(this);
  }

  /** The tangent of an angle in radians. */
  default NdArray tan() {
    return Nd.tan(this);
  }

  /** The inverse sine. */
  default NdArray arcsin() {
    return Nd.arcsin(this);
  }

  /** The inverse cosine. */
  default NdArray arccos() {
    return Nd.arccos(this);
  }

  /** The inverse tangent. */
  default NdArray arctan() {
    return Nd.arctan(this);
  }

  /** The hyperbolic sine. */
  default NdArray sinh() {
    return Nd.sinh(this);
  }

  /** The hyperbolic cosine. */
  default NdArray cosh() {
    return Nd.cosh(this);
  }

  /** The hyperbolic tangent. */
  default NdArray tanh() {
    return Nd.tanh(this);
  }

  /** The inverse hyperbolic sine. */
  default NdArray arcsinh() {
    return Nd.arcsinh(this);
  }

  /** The inverse hyperbolic cosine. */
  default NdArray arccosh() {
    return Nd.arccosh(this);
  }

  /** The inverse hyperbolic tangent. */
  default NdArray arctanh() {
    return Nd.arctanh(this);
  }

  /** Degrees as radians. */
  default NdArray radians() {
    return Nd.radians(this);
  }

  /** Radians as degrees. */
  default NdArray degrees() {
    return Nd.degrees(this);
  }

  /** The nearest whole number that is not greater. */
  default NdArray floor() {
    return Nd.floor(this);
  }

  /** The nearest whole number that is not less. */
  default NdArray ceil() {
    return Nd.ceil(this);
  }

  /** The nearest whole number toward zero. */
  default NdArray trunc() {
    return Nd.trunc(this);
  }

  /** The nearest whole number, ties to even. */
  default NdArray rint() {
    return Nd.rint(this);
  }

  /** Whether it is NaN. */
  default NdArray isnan() {
    return Nd.isnan(this);
  }

  /** Whether it is infinite. */
  default NdArray isinf() {
    return Nd.isinf(this);
  }

  /** Whether it is neither infinite nor NaN. */
  default NdArray isfinite() {
    return Nd.isfinite(this);
  }

  /** Whether the sign bit is set, as it is in -0.0. */
  default NdArray signbit() {
    return Nd.signbit(this);
  }

  /** The gap to the next float. */
  default NdArray spacing() {
    return Nd.spacing(this);
  }

  /** Whether it is zero. */
  default NdArray logicalNot() {
    return Nd.logicalNot(this);
  }

  /** {@code ~x}, which for a bool is its negation. */
  default NdArray invert() {
    return Nd.invert(this);
  }

  /** The number of one bits in the magnitude. */
  default NdArray bitwiseCount() {
    return Nd.bitwiseCount(this);
  }

  /** NumPy's name for {@link #neg}. */
  default NdArray negative() {
    return neg();
  }

  /** The angle of each complex number. */
  default NdArray angle() {
    return Nd.angle(this);
  }

  /** {@code sin(pi * x) / (pi * x)}, which is 1 at zero. */
  default NdArray sinc() {
    return Nd.sinc(this);
  }

  /** Rounds to a number of decimals, ties to even. */
  default NdArray round(int decimals) {
    return Nd.round(this, decimals);
  }

  /** Limits the elements to an interval, either end of which may be null. */
  default NdArray clip(@Nullable Object min, @Nullable Object max) {
    return Nd.clip(this, min, max);
  }

  // Operators

  /** {@code this + other}. */
  default NdArray add(Object other) {
    return Nd.add(this, other);
  }

  /** {@code this - other}. */
  default NdArray sub(Object other) {
    return Nd.subtract(this, other);
  }

  /** {@code this * other}. */
  default NdArray mul(Object other) {
    return Nd.multiply(this, other);
  }

  /** {@code this / other}, which is a float also for integers. */
  default NdArray div(Object other) {
    return Nd.divide(this, other);
  }

  /** The quotient rounded down, as in Python. */
  default NdArray floorDiv(Object other) {
    return Nd.floorDivide(this, other);
  }

  /** What floor division leaves, with the sign of the divisor. */
  default NdArray mod(Object other) {
    return Nd.remainder(this, other);
  }

  /** {@code this} to the power of {@code other}. */
  default NdArray pow(Object other) {
    return Nd.power(this, other);
  }

  /** The lesser of the two, or NaN if either is. */
  default NdArray minimum(Object other) {
    return Nd.minimum(this, other);
  }

  /** The greater of the two, or NaN if either is. */
  default NdArray maximum(Object other) {
    return Nd.maximum(this, other);
  }

  /** {@code this == other}. */
  default NdArray equal(Object other) {
    return Nd.equal(this, other);
  }

  /** {@code this != other}. */
  default NdArray notEqual(Object other) {
    return Nd.notEqual(this, other);
  }

  /** {@code this < other}. */
  default NdArray less(Object other) {
    return Nd.less(this, other);
  }

  /** {@code this <= other}. */
  default NdArray lessEqual(Object other) {
    return Nd.lessEqual(this, other);
  }

  /** {@code this > other}. */
  default NdArray greater(Object other) {
    return Nd.greater(this, other);
  }

  /** {@code this >= other}. */
  default NdArray greaterEqual(Object other) {
    return Nd.greaterEqual(this, other);
  }

  /** Whether neither is zero. */
  default NdArray logicalAnd(Object other) {
    return Nd.logicalAnd(this, other);
  }

  /** Whether either is not zero. */
  default NdArray logicalOr(Object other) {
    return Nd.logicalOr(this, other);
  }

  /** Whether exactly one is zero. */
  default NdArray logicalXor(Object other) {
    return Nd.logicalXor(this, other);
  }

  /** {@code this & other}. */
  default NdArray bitwiseAnd(Object other) {
    return Nd.bitwiseAnd(this, other);
  }

  /** {@code this | other}. */
  default NdArray bitwiseOr(Object other) {
    return Nd.bitwiseOr(this, other);
  }

  /** {@code this ^ other}. */
  default NdArray bitwiseXor(Object other) {
    return Nd.bitwiseXor(this, other);
  }

  /** {@code this << other}, which is 0 once the count reaches the width. */
  default NdArray leftShift(Object other) {
    return Nd.leftShift(this, other);
  }

  /** {@code this >> other}, which keeps the sign of a signed {@code this}. */
  default NdArray rightShift(Object other) {
    return Nd.rightShift(this, other);
  }

  /** The matrix product. */
  default NdArray matmul(NdArray other) {
    return Nd.matmul(this, other);
  }

  /** NumPy's {@code dot}. */
  default NdArray dot(NdArray other) {
    return Nd.dot(this, other);
  }

  // Reductions and scans

  /** The sum. */
  default NdArray sum() {
    return sum(Axes.all());
  }

  /** The sum, along one axis. */
  default NdArray sum(int axis) {
    return sum(Axes.of(axis));
  }

  /** The sum, over some axes. */
  default NdArray sum(Axes axes) {
    return Ufunc.ADD.reduce(this, axes);
  }

  /** The product. */
  default NdArray prod() {
    return prod(Axes.all());
  }

  /** The product, along one axis. */
  default NdArray prod(int axis) {
    return prod(Axes.of(axis));
  }

  /** The product, over some axes. */
  default NdArray prod(Axes axes) {
    return Ufunc.MULTIPLY.reduce(this, axes);
  }

  /** The least element, or NaN if there is one. */
  default NdArray min() {
    return min(Axes.all());
  }

  /** The least element, or NaN if there is one, along one axis. */
  default NdArray min(int axis) {
    return min(Axes.of(axis));
  }

  /** The least element, or NaN if there is one, over some axes. */
  default NdArray min(Axes axes) {
    return Ufunc.MINIMUM.reduce(this, axes);
  }

  /** The greatest element, or NaN if there is one. */
  default NdArray max() {
    return max(Axes.all());
  }

  /** The greatest element, or NaN if there is one, along one axis. */
  default NdArray max(int axis) {
    return max(Axes.of(axis));
  }

  /** The greatest element, or NaN if there is one, over some axes. */
  default NdArray max(Axes axes) {
    return Ufunc.MAXIMUM.reduce(this, axes);
  }

  /** The position of the first least element. */
  default NdArray argmin() {
    return argmin(Axes.all());
  }

  /** The position of the first least element, along one axis. */
  default NdArray argmin(int axis) {
    return argmin(Axes.of(axis));
  }

  /** The position of the first least element, over some axes. */
  default NdArray argmin(Axes axes) {
    return Extremes.LEAST.find(this, axes);
  }

  /** The position of the first greatest element. */
  default NdArray argmax() {
    return argmax(Axes.all());
  }

  /** The position of the first greatest element, along one axis. */
  default NdArray argmax(int axis) {
    return argmax(Axes.of(axis));
  }

  /** The position of the first greatest element, over some axes. */
  default NdArray argmax(Axes axes) {
    return Extremes.GREATEST.find(this, axes);
  }

  /** Whether any element is not zero. */
  default NdArray any() {
    return any(Axes.all());
  }

  /** Whether any element is not zero, along one axis. */
  default NdArray any(int axis) {
    return any(Axes.of(axis));
  }

  /** Whether any element is not zero, over some axes. */
  default NdArray any(Axes axes) {
    return Ufunc.LOGICAL_OR.reduce(this, axes);
  }

  /** Whether no element is zero. */
  default NdArray all() {
    return all(Axes.all());
  }

  /** Whether no element is zero, along one axis. */
  default NdArray all(int axis) {
    return all(Axes.of(axis));
  }

  /** Whether no element is zero, over some axes. */
  default NdArray all(Axes axes) {
    return Ufunc.LOGICAL_AND.reduce(this, axes);
  }

  /** The mean. */
  default NdArray mean() {
    return mean(Axes.all());
  }

  /** The mean, along one axis. */
  default NdArray mean(int axis) {
    return mean(Axes.of(axis));
  }

  /** The mean, over some axes. */
  default NdArray mean(Axes axes) {
    return Moments.mean(this, axes, null);
  }

  /** The variance. */
  default NdArray var() {
    return var(Axes.all());
  }

  /** The variance, along one axis. */
  default NdArray var(int axis) {
    return var(Axes.of(axis));
  }

  /** The variance, over some axes. */
  default NdArray var(Axes axes) {
    return var(axes, 0);
  }

  /** The standard deviation. */
  default NdArray std() {
    return std(Axes.all());
  }

  /** The standard deviation, along one axis. */
  default NdArray std(int axis) {
    return std(Axes.of(axis));
  }

  /** The standard deviation, over some axes. */
  default NdArray std(Axes axes) {
    return std(axes, 0);
  }

  /** The sum in a chosen dtype; by default small integers widen to 64 bits. */
  default NdArray sum(Axes axes, DType dtype) {
    return Ufunc.ADD.reduce(this, axes, dtype);
  }

  /** The product in a chosen dtype. */
  default NdArray prod(Axes axes, DType dtype) {
    return Ufunc.MULTIPLY.reduce(this, axes, dtype);
  }

  /** The mean in a chosen dtype. */
  default NdArray mean(Axes axes, DType dtype) {
    return Moments.mean(this, axes, dtype);
  }

  /** The variance, dividing by the count less {@code ddof}. */
  default NdArray var(Axes axes, double ddof) {
    return Moments.variance(this, axes, ddof, null);
  }

  /** The same in a chosen dtype. */
  default NdArray var(Axes axes, double ddof, DType dtype) {
    return Moments.variance(this, axes, ddof, dtype);
  }

  /** The standard deviation, dividing by the count less {@code ddof}. */
  default NdArray std(Axes axes, double ddof) {
    return Moments.deviation(var(axes, ddof));
  }

  /** The same in a chosen dtype. */
  default NdArray std(Axes axes, double ddof, DType dtype) {
    return Moments.deviation(var(axes, ddof, dtype));
  }

  /** The running sums of all elements in C order. */
  default NdArray cumsum() {
    return ravel().cumsum(0);
  }

  /** The running sums along an axis. */
  default NdArray cumsum(int axis) {
    return Ufunc.ADD.accumulate(this, axis);
  }

  /** The same in a chosen dtype. */
  default NdArray cumsum(int axis, DType dtype) {
    return Ufunc.ADD.accumulate(this, axis, dtype);
  }

  /** The running products of all elements in C order. */
  default NdArray cumprod() {
    return ravel().cumprod(0);
  }

  /** The running products along an axis. */
  default NdArray cumprod(int axis) {
    return Ufunc.MULTIPLY.accumulate(this, axis);
  }

  /** The same in a chosen dtype. */
  default NdArray cumprod(int axis, DType dtype) {
    return Ufunc.MULTIPLY.accumulate(this, axis, dtype);
  }
}
