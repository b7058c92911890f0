package dev.fuselage.internal.cpu.emit;

/**
 * The integer primitives that the JVM has no instruction for. Generated code calls them by name.
 */
final class Integers {
  private Integers() {}

  static int div(int a, int b) {
    return b == 0 ? 0 : a / b;
  }

  static long div(long a, long b) {
    return b == 0 ? 0 : a / b;
  }

  static int rem(int a, int b) {
    return b == 0 ? 0 : a % b;
  }

  static long rem(long a, long b) {
    return b == 0 ? 0 : a % b;
  }

  static int divUnsigned(int a, int b) {
    return b == 0 ? 0 : Integer.divideUnsigned(a, b);
  }

  static long divUnsigned(long a, long b) {
    return b == 0 ? 0 : Long.divideUnsigned(a, b);
  }

  static int remUnsigned(int a, int b) {
    return b == 0 ? 0 : Integer.remainderUnsigned(a, b);
  }

  static long remUnsigned(long a, long b) {
    return b == 0 ? 0 : Long.remainderUnsigned(a, b);
  }

  static int minUnsigned(int a, int b) {
    return Integer.compareUnsigned(a, b) < 0 ? a : b;
  }

  static long minUnsigned(long a, long b) {
    return Long.compareUnsigned(a, b) < 0 ? a : b;
  }

  static int maxUnsigned(int a, int b) {
    return Integer.compareUnsigned(a, b) < 0 ? b : a;
  }

  static long maxUnsigned(long a, long b) {
    return Long.compareUnsigned(a, b) < 0 ? b : a;
  }

  static int rotateLeft(int value, int count, int width) {
    int bits = zeroExtend(value, width);
    return width == Integer.SIZE
        ? Integer.rotateLeft(value, count)
        : bits << count | bits >>> (width - count);
  }

  static int bitCount(int value, int width) {
    return Integer.bitCount(zeroExtend(value, width));
  }

  static int numberOfLeadingZeros(int value, int width) {
    return Integer.numberOfLeadingZeros(zeroExtend(value, width)) - (Integer.SIZE - width);
  }

  static int numberOfTrailingZeros(int value, int width) {
    return Math.min(Integer.numberOfTrailingZeros(value), width);
  }

  private static int zeroExtend(int value, int width) {
    return value & (-1 >>> (Integer.SIZE - width));
  }
}
