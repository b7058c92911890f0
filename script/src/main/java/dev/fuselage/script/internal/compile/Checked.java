package dev.fuselage.script.internal.compile;

import dev.fuselage.internal.element.ElementType;
import dev.fuselage.script.internal.value.Range;

/**
 * What compiled code calls by name, where the JDK has no such method. Each throws unless its result
 * is Python's, and the interpreter then finds out what that is.
 */
final class Checked {
  private Checked() {}

  /** The code that calls one of these methods. */
  static Value call(String method, ElementType result, Value... arguments) {
    return new Value.Called(Checked.class, method, result, arguments);
  }

  static long within(long value, long lowest, long highest) {
    require(value >= lowest && value <= highest);
    return value;
  }

  static double finite(double value) {
    require(Double.isFinite(value));
    return value;
  }

  static long truncate(double value) {
    require(Math.abs(value) < 0x1p63);
    return (long) value;
  }

  static long rangeLength(long start, long stop, long step) {
    return new Range(start, stop, step).length();
  }

  static long shiftLeft(long value, long count) {
    require(count >= 0 && count < Long.SIZE && (value << count) >> count == value);
    return value << count;
  }

  static long shiftRight(long value, long count) {
    require(count >= 0);
    return value >> Math.min(count, Long.SIZE - 1);
  }

  static long power(long base, long exponent) {
    return Math.powExact(base, Math.toIntExact(exponent));
  }

  static double power(double base, double exponent) {
    return finite(Math.pow(base, exponent));
  }

  static void require(boolean ordinary) {
    if (!ordinary) {
      throw new Refusal("meets a rare value");
    }
  }
}
