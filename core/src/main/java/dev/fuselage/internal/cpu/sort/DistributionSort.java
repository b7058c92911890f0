package dev.fuselage.internal.cpu.sort;

import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a long sequence of keys on all threads, in two passes over memory.
 *
 * <p>The first pass groups each chunk by bucket, in cache, and stores it. The second collects each
 * bucket from all chunks, sorts it in cache and writes it out. Since nothing is written until all
 * is read, the source and the sink may be the same memory.
 *
 * @param scale null unless the keys stand for floats
 */
record DistributionSort(Sorters sorters, @Nullable FloatScale scale) {
  /** Buckets are about this small, unless that would make more than the usual number of them. */
  private static final int SMALL_BUCKET = 1 << 9;

  private static final int LARGE_BUCKET = 1 << 14;
  private static final int FEWEST_BUCKETS = 16;
  private static final int USUAL_BUCKETS = 128;
  private static final int MOST_BUCKETS = 1024;
  private static final int SAMPLES_PER_BUCKET = 8;

  /** A larger bucket is distributed again, so that no thread is left with much of the work. */
  private static final int LARGEST_BUCKET = 1 << 18;

  /** Writes at least the wanted positions. Any others that it writes are merely partitioned. */
  void sort(KeySource source, KeySink sink, long length, Ranks wanted) {
    sort(source, sink, length, wanted, false);
  }

  /** Exact bounds cost a pass, but make every bucket's range narrower, so recursion ends. */
  private void sort(
      KeySource source, KeySink sink, long length, Ranks wanted, boolean exactBounds) {
    int fewest = Math.clamp(length / SMALL_BUCKET, FEWEST_BUCKETS, USUAL_BUCKETS);
    int bucketCount = Math.clamp(length / LARGE_BUCKET, fewest, MOST_BUCKETS);
    long[] sample = sample(source, length, bucketCount * SAMPLES_PER_BUCKET);
    Bounds bounds = Bounds.of(sample, 0, sample.length);
    if (exactBounds || CountingSort.suits(bounds, length)) {
      bounds = Bounds.of(source, length, sorters);
    }
    if (CountingSort.suits(bounds, length)) {
      CountingSort.sort(source, sink, length, wanted, bounds, sorters);
      return;
    }
    Buckets buckets =
        new Buckets(source, length, new Classifier(sample, bounds, bucketCount), sorters);
    sortBuckets(buckets, sink, wanted);
    buckets.release();
  }

  /** Random positions defeat any pattern in the input, and affect only the speed. */
  private static long[] sample(KeySource source, long length, int size) {
    long[] sample = new long[size];
    for (int i = 0; i < size; i++) {
      source.read(ThreadLocalRandom.current().nextLong(length), sample, i, 1);
    }
    return sample;
  }

  private void sortBuckets(Buckets buckets, KeySink sink, Ranks wanted) {
    long[] starts = buckets.starts();
    int[] chosen = new int[starts.length - 1];
    int chosenCount = 0;
    for (int bucket = 0; bucket < chosen.length; bucket++) {
      long start = starts[bucket];
      if (wanted.next(start) < starts[bucket + 1]) {
        long size = starts[bucket + 1] - start;
        if (size > LARGEST_BUCKET) {
          sort(buckets.get(bucket), sink.from(start), size, wanted.from(start), true);
        } else {
          chosen[chosenCount++] = bucket;
        }
      }
    }
    sorters.forEach(
        chosenCount,
        (task, sorter) -> {
          int bucket = chosen[(int) task];
          int size = (int) (starts[bucket + 1] - starts[bucket]);
          long[] keys = sorter.keys(size);
          buckets.get(bucket).read(0, keys, 0, size);
          sorter.sort(0, size, scale, wanted.from(starts[bucket]));
          sink.write(starts[bucket], keys, size);
        });
  }
}
