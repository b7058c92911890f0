package dev.fuselage.internal.scalar;

/**
 * The pure operations that every back end implements. All are total, and their inputs have one
 * type, but for the condition of {@link #SELECT}. Integer arithmetic wraps.
 */
public enum Primitive implements Operation {
  ADD,
  SUB,
  MUL,
  /** Truncates for integers, where a zero divisor gives 0. */
  DIV,
  /** Has the sign of the dividend, as C's fmod. For integers a zero divisor gives 0. */
  REM,
  NEG,
  ABS,
  /** Propagates NaN, and takes -0.0 as less than 0.0. */
  MIN,
  MAX,
  SQRT,
  /** {@code a * b + c}, rounded once. */
  FMA,
  /** The upper half of the 128-bit product, for 64-bit integers. */
  MUL_HIGH,
  AND,
  OR,
  XOR,
  NOT,
  /** Like the other shifts, takes its count modulo the type's width. */
  SHIFT_LEFT,
  /** Arithmetic for signed types, logical for unsigned ones. */
  SHIFT_RIGHT,
  ROTATE_LEFT,
  BIT_COUNT,
  LEADING_ZEROS,
  TRAILING_ZEROS,
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_EQUAL,
  SELECT,
  /**
   * Between any integer types; between I32 or I64 and F32 or F64, saturating as Java does; between
   * F32 and either other float type. {@link Value#to} composes the other conversions from these.
   */
  CONVERT,
  /** Reinterprets the bits, between an integer type and the float type of its width. */
  BITCAST;

  public boolean isComparison() {
    return this == EQUAL || this == NOT_EQUAL || this == LESS || this == LESS_EQUAL;
  }

  /** Whether this operation is defined on operands of {@code type}. */
  boolean accepts(ScalarType type) {
    boolean computesFloats = type == ScalarType.F32 || type == ScalarType.F64;
    return switch (this) {
      case SELECT -> true;
      case CONVERT, BITCAST -> type != ScalarType.BOOL;
      case SQRT, FMA -> computesFloats;
      case AND, OR, XOR, NOT -> !type.isFloat();
      case MUL_HIGH -> type.carrier() == ScalarType.I64;
      case SHIFT_LEFT, SHIFT_RIGHT, ROTATE_LEFT, BIT_COUNT, LEADING_ZEROS, TRAILING_ZEROS ->
          type.isInteger();
      case ADD, SUB, MUL, DIV, REM, NEG, ABS, MIN, MAX, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL ->
          computesFloats || type.isInteger();
    };
  }
}
