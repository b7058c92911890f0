package dev.fuselage.type;

import dev.fuselage.error.DTypeException;
import java.lang.foreign.MemoryLayout;
import java.util.List;

/**
 * The type of an array's elements, with NumPy's names and its rules for promotion and casting.
 *
 * {@snippet :
 * assert DType.named("f4") == DType.FLOAT32;
 * assert DType.INT8.promote(DType.UINT8) == DType.INT16;
 * assert !DType.FLOAT64.canCast(DType.INT64, Casting.SAME_KIND);
 * }
 */
public sealed class DType permits StructType {
  /** True or false, in one byte. */
  public static final DType BOOL = new DType("bool", Kind.BOOL, 1);

  /** Java's {@code byte}. */
  public static final DType INT8 = new DType("int8", Kind.SIGNED, 1);

  /** Java's {@code short}. */
  public static final DType INT16 = new DType("int16", Kind.SIGNED, 2);

  /** Java's {@code int}. */
  public static final DType INT32 = new DType("int32", Kind.SIGNED, 4);

  /** Java's {@code long}, and the default for integers. */
  public static final DType INT64 = new DType("int64", Kind.SIGNED, 8);

  /** Integers from 0 to 255. */
  public static final DType UINT8 = new DType("uint8", Kind.UNSIGNED, 1);

  /** Integers from 0 to 65,535. */
  public static final DType UINT16 = new DType("uint16", Kind.UNSIGNED, 2);

  /** Integers from 0 to 2<sup>32</sup> - 1. */
  public static final DType UINT32 = new DType("uint32", Kind.UNSIGNED, 4);

  /** Integers from 0 to 2<sup>64</sup> - 1. */
  public static final DType UINT64 = new DType("uint64", Kind.UNSIGNED, 8);

  /** IEEE half precision: computed in float32, and rounded after each operation. */
  public static final DType FLOAT16 = new DType("float16", Kind.FLOAT, 2);

  /** Java's {@code float}. */
  public static final DType FLOAT32 = new DType("float32", Kind.FLOAT, 4);

  /** Java's {@code double}, and the default for floats. */
  public static final DType FLOAT64 = new DType("float64", Kind.FLOAT, 8);

  /** A pair of float32: the real part, then the imaginary one. */
  public static final DType COMPLEX64 = new DType("complex64", Kind.COMPLEX, 8);

  /** A pair of float64, and the default for complex numbers. */
  public static final DType COMPLEX128 = new DType("complex128", Kind.COMPLEX, 16);

  /** Each comes before those that it casts to safely, so the first that fits is the promotion. */
  private static final List<DType> NUMBERS =
      List.of(
          BOOL,
          INT8,
          UINT8,
          INT16,
          UINT16,
          INT32,
          UINT32,
          INT64,
          UINT64,
          FLOAT16,
          FLOAT32,
          FLOAT64,
          COMPLEX64,
          COMPLEX128);

  private final String name;
  private final Kind kind;
  private final long byteSize;

  /** A family of dtypes. A cast of the same kind may go to a later family, but not back. */
  public enum Kind {
    /** Truth values. */
    BOOL('b'),
    /** Integers from zero up. */
    UNSIGNED('u'),
    /** Two's complement integers. */
    SIGNED('i'),
    /** IEEE binary floating point. */
    FLOAT('f'),
    /** Pairs of floats. */
    COMPLEX('c'),
    /** Records of named fields. */
    STRUCT('V');

    private final char code;

    Kind(char code) {
      this.code = code;
    }

    /** NumPy's letter for this kind. */
    public char code() {
      return code;
    }
  }

  DType(String name, Kind kind, long byteSize) {
    this.name = name;
    this.kind = kind;
    this.byteSize = byteSize;
  }

  /** The bool and number dtypes, from the narrowest to the widest. */
  public static List<DType> numbers() {
    return NUMBERS;
  }

  /**
   * The dtype that NumPy knows by this name: {@code "float32"}, {@code "f4"}, {@code "<f4"}, {@code
   * "single"} or {@code "f"}.
   *
   * @throws DTypeException if there is none
   */
  public static DType named(String name) {
    return DTypeNames.parse(name);
  }

  /**
   * The dtype that holds the values of a Java class: a primitive or its box ({@code char} is
   * uint16), an enum (int32), {@link Complex}, or another record ({@link StructType#of(Class)}).
   *
   * @throws DTypeException for any other class
   */
  public static DType of(Class<?> type) {
    DType number = RecordStructs.number(type);
    if (number == null && !type.isRecord()) {
      throw new DTypeException(
          type.getTypeName()
              + " has no dtype: an element is a primitive, an enum or a record, and in a Vec also a String, a LocalDate, a LocalDateTime or an Instant");
    }
    return number != null ? number : RecordStructs.of(type);
  }

  /** NumPy's name for it, such as {@code float32}. */
  public String name() {
    return name;
  }

  /** Its family. */
  public Kind kind() {
    return kind;
  }

  /** The size of one element. */
  public long byteSize() {
    return byteSize;
  }

  /** What the address of an element is a multiple of in C. */
  public long alignment() {
    return realType().byteSize;
  }

  /** NumPy's {@code dtype.str}: the byte order, the kind and the size, as in {@code <f4}. */
  public String typeString() {
    return (byteSize == 1 || kind == Kind.STRUCT ? "|" : "<") + kind.code + byteSize;
  }

  /**
   * Its layout in the foreign memory API. That has no float16, and no unsigned integer but {@code
   * char}, so these have the layout of the signed integer of their size.
   */
  public MemoryLayout layout() {
    return ForeignLayouts.ofNumber(this);
  }

  /** The dtype of a complex number's parts; any other dtype gives itself. */
  public DType realType() {
    if (!isComplex()) {
      return this;
    }
    return this == COMPLEX64 ? FLOAT32 : FLOAT64;
  }

  /** Whether it is complex64 or complex128. */
  public boolean isComplex() {
    return kind == Kind.COMPLEX;
  }

  /** Whether it is bool, an integer or a float: neither complex nor a struct. */
  public boolean isScalar() {
    return kind != Kind.COMPLEX && kind != Kind.STRUCT;
  }

  /** Whether it is a signed or an unsigned integer; bool is neither. */
  public boolean isInteger() {
    return kind == Kind.SIGNED || kind == Kind.UNSIGNED;
  }

  /** Whether it is float16, float32 or float64. */
  public boolean isFloat() {
    return kind == Kind.FLOAT;
  }

  /**
   * The narrowest dtype that both cast to safely: NumPy's {@code promote_types}.
   *
   * @throws DTypeException if there is none
   */
  public DType promote(DType other) {
    if (equals(other)) {
      return this;
    }
    for (DType candidate : NUMBERS) {
      if (fitsIn(candidate) && other.fitsIn(candidate)) {
        return candidate;
      }
    }
    throw new DTypeException("dtypes " + this + " and " + other + " have no common dtype");
  }

  /** Whether {@code rule} allows a cast from this dtype to {@code target}. */
  public boolean canCast(DType target, Casting rule) {
    if (target.kind == Kind.STRUCT) {
      return rule == Casting.UNSAFE;
    }
    return switch (rule) {
      case NO -> equals(target);
      case SAFE -> fitsIn(target);
      case SAME_KIND -> kind.compareTo(target.kind) <= 0;
      case UNSAFE -> true;
    };
  }

  @Override
  public String toString() {
    return name;
  }

  private boolean fitsIn(DType target) {
    if (kind.compareTo(target.kind) > 0) {
      return false;
    }
    if (kind == Kind.BOOL || kind == target.kind) {
      return byteSize <= target.byteSize;
    }
    long room = target.kind == Kind.COMPLEX ? target.byteSize / 2 : target.byteSize;
    // NumPy counts the 64-bit integers as safe in float64, though they may lose digits.
    boolean widestFloat = target.kind != Kind.SIGNED && room == Double.BYTES;
    return isFloat() ? byteSize <= room : byteSize < room || widestFloat;
  }
}
