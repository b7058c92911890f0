package dev.fuselage.internal.element;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.cpu.emit.InlineCode;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.ufunc.Literal;
import dev.fuselage.type.DType;
import java.lang.classfile.TypeKind;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The type of one real number: a dtype, or a plain number, which is weak as Python's are. A value
 * travels in a long, as the canonical bits of its dtype.
 */
@SuppressWarnings("ImmutableEnumChecker") // these dtypes are constants
public enum ElementType {
  BOOL(DType.BOOL),
  INT8(DType.INT8),
  INT16(DType.INT16),
  INT32(DType.INT32),
  INT64(DType.INT64),
  UINT8(DType.UINT8),
  UINT16(DType.UINT16),
  UINT32(DType.UINT32),
  UINT64(DType.UINT64),
  FLOAT16(DType.FLOAT16),
  FLOAT32(DType.FLOAT32),
  FLOAT64(DType.FLOAT64),
  PLAIN_BOOL(DType.BOOL),
  PLAIN_INT(DType.INT64),
  PLAIN_FLOAT(DType.FLOAT64);

  static final int COUNT = values().length;

  private static final ElementType[] ALL = values();

  private final DType dtype;
  private final ScalarType scalar;

  ElementType(DType dtype) {
    this.dtype = dtype;
    this.scalar = DTypes.scalar(dtype);
  }

  /** The type of a dtype's elements, or null if they are complex numbers or structs. */
  public static @Nullable ElementType of(DType dtype) {
    if (dtype == DType.FLOAT64) {
      return FLOAT64;
    }
    for (ElementType type : ALL) {
      if (type.dtype == dtype) {
        return type;
      }
    }
    return null;
  }

  /** Its dtype; a plain number has the one that it would have alone. */
  public DType dtype() {
    return dtype;
  }

  public boolean isPlain() {
    return ordinal() >= PLAIN_BOOL.ordinal();
  }

  /** The least value of an integer type. */
  public long lowest() {
    return scalar.isSigned() ? -1L << (scalar.bitSize() - 1) : 0;
  }

  /** The greatest value of an integer type that a long also holds. */
  public long highest() {
    return this == UINT64 ? Long.MAX_VALUE : scalar.canonical(~lowest());
  }

  /** The exact value: a Boolean, a Double, a Long, or a BigInteger if no long holds it. */
  public Object toNumber(long bits) {
    if (scalar == ScalarType.BOOL) {
      return bits != 0;
    }
    if (scalar.isFloat()) {
      return scalar.toDouble(bits);
    }
    return this == UINT64 && bits < 0 ? new BigInteger(Long.toUnsignedString(bits)) : (Object) bits;
  }

  /**
   * The bits that an assignment to an array of this type would store. A dtype is cast, but a plain
   * number must be in range.
   *
   * @throws ArithmeticException if it is not
   */
  public long convert(ElementType from, long bits) {
    if (from.dtype == dtype) {
      return bits;
    }
    return from.isWeak()
        ? new Literal((Number) from.toNumber(bits)).bits(dtype)
        : ElementOperation.cast(from, this).apply(bits, 0);
  }

  /** The type of the JVM's variables that hold it. */
  public TypeKind kind() {
    return InlineCode.kind(scalar);
  }

  /** The type of the elements of the Java arrays that hold it. */
  public TypeKind elementKind() {
    return InlineCode.elementKind(scalar);
  }

  ScalarType scalar() {
    return scalar;
  }

  /** Whether it is a plain int or float. A plain bool acts on arrays just as NumPy's does. */
  public boolean isWeak() {
    return this == PLAIN_INT || this == PLAIN_FLOAT;
  }
}
