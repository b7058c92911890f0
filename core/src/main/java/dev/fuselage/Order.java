package dev.fuselage;

/**
 * The order in which an array's elements are counted.
 *
 * {@snippet :
 * NdArray columns = Nd.arange(6).reshape(Order.F, 2, 3); // [[0, 2, 4], [1, 3, 5]]
 * }
 */
public enum Order {
  /** Row by row: the last index changes fastest. */
  C,
  /** Column by column, as in Fortran: the first index changes fastest. */
  F
}
