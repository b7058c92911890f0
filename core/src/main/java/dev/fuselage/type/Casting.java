package dev.fuselage.type;

/**
 * How much a cast may lose: NumPy's {@code casting} argument.
 *
 * {@snippet :
 * assert DType.FLOAT64.canCast(DType.FLOAT32, Casting.SAME_KIND);
 * assert !DType.FLOAT64.canCast(DType.FLOAT32, Casting.SAFE);
 * }
 */
public enum Casting {
  /** The dtype stays as it is. */
  NO,
  /** Every value survives. */
  SAFE,
  /** A safe cast, or a narrowing one within a kind. In-place operators follow this rule. */
  SAME_KIND,
  /** Any conversion between numbers. Assignment and {@code astype} follow this rule. */
  UNSAFE
}
