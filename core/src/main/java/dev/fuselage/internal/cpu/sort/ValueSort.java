package dev.fuselage.internal.cpu.sort;

import java.util.Arrays;

/**
 * Writes a row's elements in order.
 *
 * <p>Equal keys are the same bits, so stability shows only among zeros and among NaNs. Where either
 * run is mixed, it is written again in the order of the input.
 */
final class ValueSort implements RowSort {

  @Override
  public void sortShort(Row input, Row output, int length, RadixSorter sorter) {
    long[] keys = sorter.keys(length);
    input.read(0, keys, 0, length);
    sorter.sort(0, length);
    boolean mayBeMixed = input.codec().isFloat() && mayBeMixed(keys, length, input.codec());
    output.write(0, keys, length);
    if (mayBeMixed) {
      restoreEquals(input, output, length);
    }
  }

  @Override
  public void sortLong(Row input, Row output, long length, Sorters sorters) {
    DistributionSort.sort(input, output, length, sorters);
    if (input.codec().isFloat()) {
      restoreEquals(input, output, length);
    }
  }

  private static boolean mayBeMixed(long[] sorted, int length, KeyCodec codec) {
    return sorted[length - 1] > codec.infinity()
        || (sorted[0] <= codec.negativeZero()
            && Arrays.binarySearch(sorted, 0, length, codec.negativeZero()) >= 0);
  }

  private static void restoreEquals(Row input, Row output, long length) {
    KeyCodec codec = input.codec();
    restore(input, output, length, codec.negativeZero(), codec.negativeZero() + 1);
    restore(input, output, length, codec.infinity() + 1, Long.MAX_VALUE);
  }

  /** Puts the keys from {@code min} to {@code max} back into the order of the input. */
  private static void restore(Row input, Row output, long length, long min, long max) {
    long start = output.firstAbove(min - 1, 0, length);
    long end = output.firstAbove(max, start, length);
    if (start == end || output.get(start) == output.get(end - 1)) {
      return;
    }
    long[] keys = new long[(int) Math.min(length, Sorters.CHUNK)];
    for (long position = 0; position < length && start < end; position += keys.length) {
      int count = (int) Math.min(keys.length, length - position);
      input.read(position, keys, 0, count);
      int kept = 0;
      for (int i = 0; i < count; i++) {
        if (Long.compareUnsigned(keys[i] - min, max - min) <= 0) {
          keys[kept++] = keys[i];
        }
      }
      output.write(start, keys, kept);
      start += kept;
    }
  }
}
