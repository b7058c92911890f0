package dev.fuselage.internal.cpu.sort;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Sorts a long sequence of keys from a narrow range by counting them, with no copy of it. */
final class CountingSort {
  private static final int MOST_BITS = 16;

  /** With fewer keys for each value, the work goes into the counts, on one thread. */
  private static final int FEWEST_REPEATS = 8;

  private CountingSort() {}

  static boolean suits(Bounds bounds, long length) {
    return bounds.bits() <= MOST_BITS && bounds.max() - bounds.min() < length / FEWEST_REPEATS;
  }

  static void sort(
      KeySource source, KeySink sink, long length, Ranks wanted, Bounds bounds, Sorters sorters) {
    long[] ends = count(source, length, bounds, sorters);
    for (int value = 1; value < ends.length; value++) {
      ends[value] += ends[value - 1];
    }
    sorters.forEach(
        sorters.chunkCount(length),
        (chunk, sorter) -> {
          long start = chunk * sorters.chunk();
          int count = (int) Math.min(sorters.chunk(), length - start);
          if (wanted.next(start) >= start + count) {
            return;
          }
          long[] keys = sorter.keys(count);
          int found = Arrays.binarySearch(ends, start);
          int done = 0;
          for (int value = found >= 0 ? found : -found - 1; done < count; value++) {
            int end = (int) Math.min(count, ends[value] - start);
            Arrays.fill(keys, done, end, bounds.min() + value);
            done = end;
          }
          sink.write(start, keys, count);
        });
  }

  private static long[] count(KeySource source, long length, Bounds bounds, Sorters sorters) {
    long min = bounds.min();
    int valueCount = (int) (bounds.max() - min) + 1;
    // One task at a time holds a sorter, so counts that go with it need no lock.
    Map<RadixSorter, long[]> partials = new ConcurrentHashMap<>();
    sorters.forEachChunk(
        source,
        length,
        (_, count, sorter) -> {
          long[] counts = partials.computeIfAbsent(sorter, _ -> new long[valueCount]);
          long[] keys = sorter.keys(count);
          for (int i = 0; i < count; i++) {
            counts[(int) (keys[i] - min)]++;
          }
        });
    long[] totals = new long[valueCount];
    for (long[] counts : partials.values()) {
      Arrays.setAll(totals, value -> totals[value] + counts[value]);
    }
    return totals;
  }
}
