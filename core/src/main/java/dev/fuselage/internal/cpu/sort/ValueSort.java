package dev.fuselage.internal.cpu.sort;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Writes each row's elements in order. Where {@link EqualFloats} are mixed, they are written again
 * in the order of the input.
 */
record ValueSort(Rows input, Rows output) implements RowSort {

  @Override
  public BitSet sortTogether(long first, int count, RadixSorter sorter) {
    int length = (int) input.length();
    long[][] wires = sorter.wires(length);
    input.readColumns(first, count, wires);
    Network.sort(wires, length, count);
    BitSet mixed = EqualFloats.mixedRows(input.codec(), wires, length, count);
    output.writeColumns(first, count, wires);
    return mixed;
  }

  @Override
  public void sortShort(long row, RadixSorter sorter) {
    int length = (int) input.length();
    long[] keys = sorter.keys(length);
    input.get(row).read(0, keys, 0, length);
    sorter.sort(0, length, input.codec().scale(), Ranks.ALL);
    boolean mayBeMixed = input.codec().isFloat() && mayBeMixed(keys, length, input.codec());
    output.get(row).write(0, keys, length);
    if (mayBeMixed) {
      restoreEquals(row);
    }
  }

  @Override
  public void sortLong(long row, Sorters sorters) {
    new DistributionSort(sorters, input.codec().scale())
        .sort(input.get(row), output.get(row), input.length(), Ranks.ALL);
    if (input.codec().isFloat()) {
      restoreEquals(row);
    }
  }

  private static boolean mayBeMixed(long[] sorted, int length, KeyCodec codec) {
    return sorted[length - 1] > codec.infinity()
        || (sorted[0] <= codec.negativeZero()
            && Arrays.binarySearch(sorted, 0, length, codec.negativeZero()) >= 0);
  }

  private void restoreEquals(long row) {
    restore(row, EqualFloats.zeros(input.codec()));
    restore(row, EqualFloats.nans(input.codec()));
  }

  private void restore(long row, EqualFloats equals) {
    Row sorted = output.get(row);
    long start = sorted.firstAbove(equals.min() - 1, 0, input.length());
    long end = sorted.firstAbove(equals.max(), start, input.length());
    if (start < end && sorted.get(start) != sorted.get(end - 1)) {
      // Wrapped memory may have changed meanwhile, and must not carry the writes past the run.
      equals.copy(
          input.get(row),
          input.length(),
          (at, keys, count) -> {
            if (count > 0 && start + at + count <= end) {
              sorted.write(start + at, keys, count);
            }
          });
    }
  }
}
