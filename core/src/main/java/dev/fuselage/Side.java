package dev.fuselage;

/**
 * Where a search places a value among those equal to it.
 *
 * {@snippet :
 * NdArray sorted = Nd.array(new int[] {1, 2, 2, 3});
 * assert Nd.searchsorted(sorted, 2, Side.RIGHT).toLong() == 3;
 * }
 */
public enum Side {
  /** Before them. */
  LEFT,
  /** After them. */
  RIGHT
}
