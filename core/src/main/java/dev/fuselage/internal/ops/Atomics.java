package dev.fuselage.internal.ops;

import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.scalar.AtomicUpdate;
import dev.fuselage.type.DType;
import java.util.Locale;

/** Which atomic updates exist. */
public final class Atomics {
  private Atomics() {}

  /** Refuses what no device can do, and an operand that would be truncated. */
  public static void check(AtomicUpdate update, DType dtype, boolean floatOperand) {
    boolean bitwise =
        update == AtomicUpdate.AND || update == AtomicUpdate.OR || update == AtomicUpdate.XOR;
    if (dtype.byteSize() < Integer.BYTES || !(dtype.isInteger() || (dtype.isFloat() && !bitwise))) {
      throw new DTypeException(
          "an atomic "
              + update.name().toLowerCase(Locale.ROOT)
              + " is not defined on "
              + dtype
              + "; it takes integers"
              + (bitwise ? "" : " or floats")
              + " of 32 or 64 bits");
    }
    if (floatOperand && dtype.isInteger()) {
      throw new DTypeException(
          "an atomic update of " + dtype + " takes an integer, as a double would be truncated");
    }
  }
}
