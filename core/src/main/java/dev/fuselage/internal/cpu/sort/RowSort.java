package dev.fuselage.internal.cpu.sort;

/** One kind of sort, from an input row to an output row. */
interface RowSort {
  /** Sorts on this thread. */
  void sortShort(Row input, Row output, int length, RadixSorter sorter);

  /** Sorts on all threads. */
  void sortLong(Row input, Row output, long length, Sorters sorters);
}
