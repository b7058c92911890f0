package dev.fuselage.internal.scalar;

import java.util.Locale;

/**
 * The type of a value in a scalar function.
 *
 * <p>Outside generated code a value travels as canonical <em>bits</em> in a long: integers extended
 * by their sign or by zeros, floats as their zero-extended IEEE bits, bools as 0 or 1.
 */
public enum ScalarType {
  BOOL(1),
  I8(1),
  I16(2),
  I32(4),
  I64(8),
  U8(1),
  U16(2),
  U32(4),
  U64(8),
  /** For storage alone: a function can convert, select and bit-cast it, but not compute with it. */
  F16(2),
  F32(4),
  F64(8);

  private final int byteSize;
  private final int sizeShift;

  ScalarType(int byteSize) {
    this.byteSize = byteSize;
    this.sizeShift = Integer.numberOfTrailingZeros(byteSize);
  }

  /** The shift between a count of elements and their bytes. */
  public int sizeShift() {
    return sizeShift;
  }

  public int byteSize() {
    return byteSize;
  }

  public int bitSize() {
    return byteSize * Byte.SIZE;
  }

  public boolean isFloat() {
    return this == F64 || this == F32 || this == F16;
  }

  public boolean isSigned() {
    return this == I64 || this == I32 || this == I16 || this == I8;
  }

  public boolean isUnsigned() {
    return this == U64 || this == U32 || this == U16 || this == U8;
  }

  public boolean isInteger() {
    return isSigned() || isUnsigned();
  }

  /** The signed integer type of the same width. */
  public ScalarType signed() {
    return switch (byteSize) {
      case 1 -> I8;
      case 2 -> I16;
      case 4 -> I32;
      default -> I64;
    };
  }

  /** The unsigned integer type of the same width. */
  public ScalarType unsigned() {
    return switch (byteSize) {
      case 1 -> U8;
      case 2 -> U16;
      case 4 -> U32;
      default -> U64;
    };
  }

  /** The type of the Java primitive that holds this type's bits. */
  public ScalarType carrier() {
    return this == F16 || isUnsigned() ? signed() : this;
  }

  /** Cuts {@code bits} to this type's width, and extends them to canonical form. */
  public long canonical(long bits) {
    if (this == BOOL) {
      return (byte) bits == 0 ? 0 : 1;
    }
    int spare = Long.SIZE - bitSize();
    return isSigned() ? bits << spare >> spare : bits << spare >>> spare;
  }

  /** The bits of {@code value}, rounded to a float type or wrapped to an integer type. */
  public long bitsOf(long value) {
    return switch (this) {
      case BOOL -> value == 0 ? 0 : 1;
      case F32 -> bitsOf((double) (float) value);
      case F16, F64 -> bitsOf((double) value);
      default -> canonical(value);
    };
  }

  /** The bits of {@code value}, rounded to a float type or truncated to an integer type. */
  public long bitsOf(double value) {
    return switch (this) {
      case BOOL -> value == 0 ? 0 : 1;
      case F16 -> canonical(Float.floatToFloat16(roundToOdd(value)));
      case F32 -> canonical(Float.floatToRawIntBits((float) value));
      case F64 -> Double.doubleToRawLongBits(value);
      case U64 -> value >= 0x1p63 ? (long) (value - 0x1p63) + Long.MIN_VALUE : (long) value;
      case I64, U32 -> canonical((long) value);
      default -> canonical((int) value);
    };
  }

  /** The double nearest to the value that {@code bits} stand for. */
  public double toDouble(long bits) {
    return switch (this) {
      case F16 -> Float.float16ToFloat((short) bits);
      case F32 -> Float.intBitsToFloat((int) bits);
      case F64 -> Double.longBitsToDouble(bits);
      case U64 -> bits >= 0 ? (double) bits : 2 * (double) (bits >>> 1 | (bits & 1));
      default -> (double) bits;
    };
  }

  /** The value that {@code bits} stand for, as text. */
  public String describe(long bits) {
    return switch (this) {
      case BOOL -> Boolean.toString(bits != 0);
      case F16, F32 -> Float.toString((float) toDouble(bits));
      case F64 -> Double.toString(toDouble(bits));
      case U64 -> Long.toUnsignedString(bits);
      default -> Long.toString(bits);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Keeps inexactness in the last bit, so that a second rounding is still correct. */
  private static float roundToOdd(double value) {
    float nearest = (float) value;
    if (nearest == value || Double.isNaN(value)) {
      return nearest;
    }
    int towardZero = Math.abs(nearest) > Math.abs(value) ? 1 : 0;
    return Float.intBitsToFloat((Float.floatToRawIntBits(nearest) - towardZero) | 1);
  }
}
