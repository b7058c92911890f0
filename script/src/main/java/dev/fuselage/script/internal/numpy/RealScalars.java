package dev.fuselage.script.internal.numpy;

import dev.fuselage.internal.element.ElementOperation;
import dev.fuselage.internal.element.ElementType;
import dev.fuselage.internal.element.ElementUfunc;
import dev.fuselage.type.DType;
import org.jspecify.annotations.Nullable;

/** Python's and NumPy's bools, integers and floats as a type and bits, which need no array. */
public final class RealScalars {
  private RealScalars() {}

  /**
   * The type of a real scalar, evaluated or not; null for any other value, a huge int or a traced
   * one.
   */
  public static @Nullable ElementType typeOf(Object value) {
    if (value instanceof ArrayValue given) {
      return given.isScalar() && given.ndim() == 0 && !given.isTraced()
          ? ElementType.of(given.dtype())
          : null;
    }
    if (value instanceof Long) {
      return ElementType.PLAIN_INT;
    }
    if (value instanceof Double) {
      return ElementType.PLAIN_FLOAT;
    }
    return value instanceof Boolean ? ElementType.PLAIN_BOOL : null;
  }

  /** The bits of a value that has a {@linkplain #typeOf type}. It is evaluated if need be. */
  public static long bits(Object value) {
    if (value instanceof ArrayValue given) {
      return given.bits();
    }
    if (value instanceof Long whole) {
      return whole;
    }
    if (value instanceof Double real) {
      return Double.doubleToRawLongBits(real);
    }
    return (Boolean) value ? 1 : 0;
  }

  /** The value that has this type and these bits. */
  public static Object of(ElementType type, long bits) {
    return type.isPlain() ? type.toNumber(bits) : ArrayValue.scalar(type, bits);
  }

  /**
   * Whether a scalar that is assigned to an element or a slice must be in range, as a Python number
   * must. NumPy checks its own scalars for signed integers alone, and otherwise casts them.
   */
  public static boolean mustFit(DType scalar, DType target) {
    return scalar != target
        && target.kind() == DType.Kind.SIGNED
        && (scalar.isFloat() || (scalar.isInteger() && scalar.byteSize() >= target.byteSize()));
  }

  /** As {@link #typeOf}, but null for a lazy scalar, so that work on it can still be fused. */
  static @Nullable ElementType typeAtHand(Object value) {
    return value instanceof ArrayValue given ? given.typeAtHand() : typeOf(value);
  }

  static ArrayValue apply(
      ElementUfunc ufunc, ElementType leftType, Object left, ElementType rightType, Object right) {
    ElementOperation operation = ufunc.on(leftType, rightType);
    return ArrayValue.scalar(
        operation.result(), operation.apply(leftType, bits(left), rightType, bits(right)));
  }
}
