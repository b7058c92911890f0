package dev.fuselage.script.internal.numpy;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Numbers;
import java.math.BigInteger;
import java.util.Locale;

/** Integers written in other bases. */
final class Numerals {
  private Numerals() {}

  /** With a width, a negative number is written as its two's complement. */
  static String binary(Args a) {
    BigInteger number = Numbers.toBigInteger(a.get("num"));
    if (!a.has("width")) {
      return number.toString(2);
    }
    int width = Limits.checkLength(Math.max(a.whole("width"), 0));
    if (width < number.bitLength() + (number.signum() < 0 ? 1 : 0)) {
      throw ErrorClass.VALUE.error(number + " does not fit in a width of " + width + " bits");
    }
    return number.mod(BigInteger.ONE.shiftLeft(width)).setBit(width).toString(2).substring(1);
  }

  static String inBase(Args a) {
    BigInteger number = Numbers.toBigInteger(a.get("number"));
    int base = a.integer("base", 2);
    if (base < Character.MIN_RADIX || base > Character.MAX_RADIX) {
      throw ErrorClass.VALUE.error("the base must be from 2 to 36, not " + base);
    }
    String zeros = "0".repeat(Limits.checkLength(Math.max(a.whole("padding", 0), 0)));
    return number.signum() == 0 && !zeros.isEmpty()
        ? zeros
        : (number.signum() < 0 ? "-" : "")
            + zeros
            + number.abs().toString(base).toUpperCase(Locale.ROOT);
  }
}
