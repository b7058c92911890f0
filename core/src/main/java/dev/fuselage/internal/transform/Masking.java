package dev.fuselage.internal.transform;

/**
 * Whether a derivative may hold zeros that a selection made. Such a zero means "no dependence", so
 * it must survive a slope that is infinite or NaN. Any other must not, or {@code sqrt(x)²} would
 * have a slope of 0 at 0.
 */
public enum Masking {
  NONE,
  /** Some elements go unread, as in a slice, a gather or a maximum. */
  UNREAD,
  /** A branch is not taken, so its operands may well be NaN themselves. */
  BRANCH;

  Masking and(Masking other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
