package dev.fuselage.internal.cpu.sort;

import java.util.Arrays;

/** The positions of a sorted sequence that are wanted. Keys elsewhere need only be partitioned. */
@FunctionalInterface
interface Ranks {
  Ranks ALL = position -> position;

  /** The first that is at least {@code position}, or else {@code Long.MAX_VALUE}. */
  long next(long position);

  static Ranks of(long[] positions) {
    long[] sorted = positions.clone();
    Arrays.sort(sorted);
    return position -> {
      int found = Arrays.binarySearch(sorted, position);
      int at = found >= 0 ? found : -found - 1;
      return at < sorted.length ? sorted[at] : Long.MAX_VALUE;
    };
  }

  /** The same, counted from {@code start}. */
  default Ranks from(long start) {
    return isAll() ? ALL : position -> next(start + position) - start;
  }

  default boolean isAll() {
    return this == ALL;
  }
}
