package dev.fuselage;

/**
 * Which bit of a byte comes first.
 *
 * {@snippet :
 * NdArray bits = Nd.array(new boolean[] {true, true, false});
 * assert Nd.packbits(bits, 0, BitOrder.LITTLE).format().equals("[3]");
 * }
 */
public enum BitOrder {
  /** The highest, as a number is written. */
  BIG,
  /** The lowest. */
  LITTLE
}
