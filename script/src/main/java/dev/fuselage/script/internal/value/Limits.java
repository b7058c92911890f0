package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;

/** The bounds that keep a short script from asking for unbounded time, memory or stack. */
public final class Limits {
  /** How deeply brackets, operators and blocks may nest. */
  public static final int NESTING = 200;

  /** How many calls of script functions may be in progress. */
  public static final int CALL_DEPTH = 1000;

  /** The most decimal digits that an int is read from or written as; Python's own limit. */
  public static final int INT_DIGITS = 4300;

  private static final long INT_BITS = 1 << 20;
  private static final long SEQUENCE_LENGTH = 1 << 26;

  private Limits() {}

  /** Refuses an int of this many bits before it is computed. */
  public static void checkIntBits(double bits) {
    if (bits > INT_BITS) {
      throw ErrorClass.OVERFLOW.error("the result would be an int of over " + INT_BITS + " bits");
    }
  }

  public static int checkLength(long length) {
    return checkLength((double) length);
  }

  /** Refuses a string, list or tuple of this length before it is built. */
  public static int checkLength(double length) {
    if (length > SEQUENCE_LENGTH) {
      throw ErrorClass.MEMORY.error(
          "a str, list or tuple holds at most " + SEQUENCE_LENGTH + " items; use an array");
    }
    return (int) length;
  }

  /** Lets the host stop a loop by interrupting its thread. */
  public static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw ErrorClass.KEYBOARD_INTERRUPT.error("the script's thread was interrupted");
    }
  }
}
