package dev.fuselage.internal.scalar;

/**
 * Makes the exception of a failed check. It is part of a function's structure and so of a cache
 * key: implement it with a record, and pass whatever varies as details.
 */
public interface Failure {
  RuntimeException toException(long[] details);
}
