package dev.fuselage.internal.cpu.sort;

import java.util.BitSet;

/** One kind of sort, from the rows of an input to those of an output. */
interface RowSort {
  /**
   * Sorts some evenly spaced rows together in a {@link Network}, on this thread.
   *
   * @return which of them, counted from {@code first}, must be sorted again to be stable
   */
  BitSet sortTogether(long first, int count, RadixSorter sorter);

  /** Sorts on this thread. */
  void sortShort(long row, RadixSorter sorter);

  /** Sorts on all threads. */
  void sortLong(long row, Sorters sorters);
}
