package dev.fuselage.internal.cpu.sort;

/**
 * How keys stand for floats. Most data is spread more evenly by value than by key, which is nearly
 * a logarithm.
 *
 * @param origin added to a key, gives a float's magnitude, with all bits flipped if it is negative
 * @param positionBits how many low bits of a packed key are no part of the float
 * @param droppedBits how many low bits of the float a packed key lacks
 */
record FloatScale(long origin, int fractionBits, int positionBits, int droppedBits) {
  private static final int DOUBLE_FRACTION_BITS = 52;

  /** The scale of these keys once they are packed. */
  FloatScale packedBy(Packing packing) {
    return new FloatScale(
        origin + packing.min(), fractionBits, packing.positionBits(), packing.droppedBits());
  }

  /** Whether keys and values differ much: between two powers of two they are in proportion. */
  boolean bends(Bounds bounds) {
    return bounds.bits() - positionBits + droppedBits > fractionBits + 1;
  }

  /** The key's value times some constant. It never falls as the key rises, unless it is NaN. */
  double valueOf(long key) {
    long bits = origin + (key >>> positionBits << droppedBits);
    long sign = -(bits >>> 63);
    return Double.longBitsToDouble(
        (bits ^ sign) << (DOUBLE_FRACTION_BITS - fractionBits) | sign << 63);
  }
}
