package dev.fuselage.internal.cpu.unplanned;

/** How a table access moves from one lane of a row to the next. */
enum Pace {
  /** It never runs. */
  ABSENT,
  /** Its offset is not linear in the indices, so the function works it out. */
  IRREGULAR,
  /** By a number of bytes, in memory that is no array of its type, or as an atomic does. */
  IN_BYTES,
  /** It stays at one element of an array. */
  FIXED,
  /** To the next element of an array. */
  CONTIGUOUS,
  /** By a number of elements of an array. */
  STRIDED;

  boolean isLinear() {
    return this == IN_BYTES || isInArray();
  }

  boolean isInArray() {
    return this == FIXED || this == CONTIGUOUS || this == STRIDED;
  }
}
