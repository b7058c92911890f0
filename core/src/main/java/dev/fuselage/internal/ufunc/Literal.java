package dev.fuselage.internal.ufunc;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A plain Java number, which acts as a Python one does: it has no width of its own, and an integer
 * must fit the dtype that it meets.
 *
 * @param value a Double, a Long, or a BigInteger that no long can hold
 */
public record Literal(Number value) implements Operand {

  /** The literal that {@code operand} is, or null if it is no plain number. */
  public static @Nullable Literal of(@Nullable Object operand) {
    if (operand instanceof Double || operand instanceof Long) {
      return new Literal((Number) operand);
    }
    if (operand instanceof Integer || operand instanceof Short || operand instanceof Byte) {
      return new Literal(((Number) operand).longValue());
    }
    if (operand instanceof BigInteger big) {
      return new Literal(big.bitLength() < Long.SIZE ? (Number) big.longValue() : big);
    }
    return operand instanceof Float number ? new Literal(number.doubleValue()) : null;
  }

  /** The literal of what is known to be a plain number. */
  static Literal ofPlain(Object number) {
    return Objects.requireNonNull(of(number));
  }

  public boolean isInteger() {
    return !(value instanceof Double);
  }

  @Override
  public NdArray as(DType dtype) {
    return dtype.isScalar()
        ? Forms.constant(dtype, bits(dtype), Layout.SCALAR.shape())
        : Constants.of(dtype, fieldBits(dtype));
  }

  @Override
  public OperandType type() {
    return isInteger() ? OperandType.WEAK_INTEGER : OperandType.WEAK_FLOAT;
  }

  /** The dtype that it has alone: int64 or float64, or uint64 for what only that holds. */
  public DType dtype() {
    return value instanceof BigInteger && fits(DType.UINT64) ? DType.UINT64 : type().dtype();
  }

  /** Whether this integer is in the range of an integer dtype. */
  public boolean fits(DType dtype) {
    ScalarType type = DTypes.scalar(dtype);
    if (value instanceof BigInteger big) {
      return type == ScalarType.U64 && big.signum() > 0 && big.bitLength() == Long.SIZE;
    }
    long small = value.longValue();
    return type.canonical(small) == small && (small >= 0 || type.isSigned());
  }

  /**
   * Its bits in a real {@code dtype}; a float is truncated for an integer dtype.
   *
   * @throws ArithmeticException if that is out of range
   */
  public long bits(DType dtype) {
    ScalarType type = DTypes.scalar(dtype);
    if (!dtype.isInteger()) {
      if (value instanceof BigInteger big
          && type.isFloat()
          && Double.isInfinite(big.doubleValue())) {
        throw new ArithmeticException(
            "an integer of " + big.bitLength() + " bits is too large for a float");
      }
      return type.bitsOf(value.doubleValue());
    }
    Literal whole = isInteger() ? this : truncated(dtype);
    if (!whole.fits(dtype)) {
      throw outOfBounds(dtype);
    }
    return whole.value.longValue();
  }

  /** The bits of each field in {@code dtype}: a record takes the number in every field. */
  public long[] fieldBits(DType dtype) {
    long[] bits = new long[DTypes.element(dtype).fields().size()];
    if (dtype instanceof StructType) {
      NumberPairs.forEach(
          dtype(), dtype, (_, number) -> bits[number.scalar()] = bits(number.dtype().realType()));
    } else {
      bits[0] = bits(dtype.realType());
    }
    return bits;
  }

  private Literal truncated(DType dtype) {
    double number = value.doubleValue();
    if (Double.isNaN(number)) {
      throw new IllegalArgumentException("cannot convert NaN to " + dtype);
    }
    if (Double.isInfinite(number)) {
      throw outOfBounds(dtype);
    }
    boolean small = number >= -0x1p63 && number < 0x1p63;
    return small ? new Literal((long) number) : new Literal(new BigDecimal(number).toBigInteger());
  }

  private ArithmeticException outOfBounds(DType dtype) {
    return new ArithmeticException(
        (isInteger() ? "integer " : "") + value + " is out of bounds for " + dtype);
  }
}
