package dev.fuselage.internal.ops;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.index.Views;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Literal;
import dev.fuselage.type.DType;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Arrays that are generated from their positions, and so are stored only when they must be. */
public final class Creation {
  private Creation() {}

  /** A lazy array of {@code value}, which may be an array that broadcasts to the shape. */
  public static NdArray full(DType dtype, long[] shape, Object value) {
    return Literal.of(value) instanceof Literal number
        ? Constants.of(dtype, number.fieldBits(dtype), shape.clone())
        : Casts.copy(Views.broadcastTo(Arguments.array(value, dtype), shape), dtype);
  }

  /** An array with the values of {@code data}, which later changes to that do not reach. */
  public static NdArray copyOf(Object data, @Nullable DType dtype) {
    NdArray array = dtype == null ? Arguments.array(data) : Arguments.array(data, dtype);
    boolean shared = array == data || ArrayHandle.of(array).wrapsMemory();
    ArrayHandle copy = shared ? Casts.copy(array, array.dtype()) : ArrayHandle.of(array);
    boolean isNumber = data instanceof Number || data instanceof Boolean;
    return isNumber || copy.isSymbolic() ? copy : copy.eval();
  }

  /** The 0-d array of one value. */
  public static NdArray scalar(DType dtype, Object value) {
    NdArray array = Arguments.array(value, dtype);
    if (array.ndim() > 0) {
      throw new IllegalArgumentException(
          "a scalar has no axes, but the value has shape " + Shapes.format(array.shape()));
    }
    return array == value ? array.copy() : array;
  }

  /** As in NumPy, the second element is rounded to the dtype, and sets the step of the rest. */
  public static NdArray arange(@Nullable DType wanted, Number from, Number to, Number by) {
    Literal start = number(from);
    Literal stop = number(to);
    Literal step = number(by);
    boolean whole = start.isInteger() && stop.isInteger() && step.isInteger();
    if (step.value().doubleValue() == 0) {
      throw new IllegalArgumentException("the step of arange cannot be zero");
    }
    double length = whole ? wholeLength(start, stop, step) : floatLength(start, stop, step);
    if (!(length < 0x1p60)) {
      throw new IllegalArgumentException(
          "arange from "
              + from
              + " to "
              + to
              + " by "
              + by
              + " has no length that an array can have");
    }
    long count = (long) Math.max(length, 0);
    DType dtype =
        wanted != null
            ? wanted
            : DType.INT64.promote(start.dtype()).promote(stop.dtype()).promote(step.dtype());
    if (count < 2) {
      return full(dtype, new long[] {count}, count == 0 ? 0 : from);
    }
    if (whole && dtype == DType.INT64 && start.bits(dtype) == 0 && step.bits(dtype) == 1) {
      return Forms.positions(count);
    }
    if (dtype == DType.BOOL && count > 2) {
      throw new DTypeException("arange of bool can have at most 2 elements, not " + count);
    }
    Number next =
        start.isInteger() && step.isInteger()
            ? big(start).add(big(step))
            : (Number) (from.doubleValue() + by.doubleValue());
    DType working = dtype == DType.FLOAT16 || dtype == DType.BOOL ? DType.FLOAT32 : dtype;
    NdArray first = Casts.to(start.as(dtype), working);
    NdArray delta = Casts.to(number(next).as(dtype), working).sub(first);
    NdArray values = Casts.to(Forms.positions(count), working).mul(delta).add(first);
    boolean losesSign = Double.compare(from.doubleValue(), -0.0) == 0;
    return Casts.to(losesSign ? Nd.where(Forms.positions(count), values, first) : values, dtype);
  }

  /** Ones on the diagonal that is {@code offset} above the main one. */
  public static NdArray eye(DType dtype, long rows, long columns, long offset) {
    Shapes.check(new long[] {rows, columns}, dtype.byteSize());
    return Casts.to(Forms.positions(columns).sub(Forms.positions(rows, 1)).equal(offset), dtype);
  }

  private static Literal number(Number number) {
    Literal literal = Literal.of(number);
    return literal != null ? literal : new Literal(number.doubleValue());
  }

  private static double floatLength(Literal start, Literal stop, Literal step) {
    double span = stop.value().doubleValue() - start.value().doubleValue();
    double steps = span / step.value().doubleValue();
    // An infinite step still leaves the start.
    return steps == 0 && span != 0 ? Math.copySign(1, steps) : Math.ceil(steps);
  }

  private static double wholeLength(Literal start, Literal stop, Literal step) {
    BigInteger stride = big(step);
    BigInteger span = big(stop).subtract(big(start));
    return span.add(stride)
        .subtract(BigInteger.valueOf(stride.signum()))
        .divide(stride)
        .doubleValue();
  }

  private static BigInteger big(Literal integer) {
    return integer.value() instanceof BigInteger big
        ? big
        : BigInteger.valueOf(integer.value().longValue());
  }
}
