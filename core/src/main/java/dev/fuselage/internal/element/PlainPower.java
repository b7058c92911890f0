package dev.fuselage.internal.element;

import dev.fuselage.internal.ufunc.Powers;
import java.util.function.LongBinaryOperator;

/** A power whose exponent is a plain number, and so chooses the formula by its value. */
record PlainPower(ElementOperation general, ElementType base, ElementType exponent)
    implements LongBinaryOperator {
  @Override
  public long applyAsLong(long baseBits, long exponentBits) {
    return forExponent(exponentBits).apply(base, baseBits, exponent, exponentBits);
  }

  ElementOperation forExponent(long bits) {
    ElementType result = general.result();
    double value = exponent.scalar().toDouble(bits);
    if (value < 0 && result.dtype().isInteger()) {
      return general; // which fails as arrays do, where a reciprocal would not
    }
    return Powers.shortcut(value) instanceof String name
        ? ElementUfunc.named(name).on(result, result)
        : general;
  }
}
