package dev.fuselage.internal.cpu.sort;

import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Sorts a long sequence of keys on all threads, in two passes over memory.
 *
 * <p>The first pass groups each chunk by bucket, in cache, and stores it. The second collects each
 * bucket from all chunks, sorts it in cache and writes it out. Since nothing is written until all
 * is read, the source and the sink may be the same memory.
 */
final class DistributionSort {
  private static final int BUCKET_SIZE = 1 << 14;
  private static final int FEWEST_BUCKETS = 64;
  private static final int MOST_BUCKETS = 1024;
  private static final int SAMPLES_PER_BUCKET = 16;

  /** A larger bucket is distributed again, so that no thread is left with much of the work. */
  private static final int LARGEST_BUCKET = 1 << 18;

  private final Row grouped;

  /** Where each bucket ends within each chunk of {@code grouped}. */
  private final char[][] ends;

  private DistributionSort(long length) {
    grouped = Row.of(Allocator.allocate(ScalarType.I64, length), ScalarType.I64);
    ends = new char[Sorters.chunkCount(length)][];
  }

  static void sort(KeySource source, KeySink sink, long length, Sorters sorters) {
    sort(source, sink, length, sorters, false);
  }

  /** Exact bounds cost a pass, but make every bucket's range narrower, so recursion ends. */
  private static void sort(
      KeySource source, KeySink sink, long length, Sorters sorters, boolean exactBounds) {
    int bucketCount = Math.clamp(length / BUCKET_SIZE, FEWEST_BUCKETS, MOST_BUCKETS);
    long[] sample = sample(source, length, bucketCount * SAMPLES_PER_BUCKET);
    Bounds bounds = Bounds.of(sample, 0, sample.length);
    if (exactBounds || CountingSort.suits(bounds, length)) {
      bounds = Bounds.of(source, length, sorters);
    }
    if (CountingSort.suits(bounds, length)) {
      CountingSort.sort(source, sink, length, bounds, sorters);
      return;
    }
    Classifier classifier = new Classifier(sample, bounds, bucketCount);
    DistributionSort sort = new DistributionSort(length);
    sorters.forEachChunk(
        source,
        length,
        (chunk, count, sorter) -> sort.group(chunk, count, sorter, classifier, bucketCount));
    sort.sortBuckets(sink, bucketCount, sorters);
    Allocator.release(sort.grouped.buffer());
  }

  /** Random positions defeat any pattern in the input, and affect only the speed. */
  private static long[] sample(KeySource source, long length, int size) {
    long[] sample = new long[size];
    for (int i = 0; i < size; i++) {
      source.read(ThreadLocalRandom.current().nextLong(length), sample, i, 1);
    }
    return sample;
  }

  private void group(
      int chunk, int count, RadixSorter sorter, Classifier classifier, int bucketCount) {
    long[] keys = sorter.keys(count);
    char[] buckets = new char[count];
    int[] next = new int[bucketCount];
    classifier.classify(keys, count, buckets, next);
    ends[chunk] = new char[bucketCount];
    int end = 0;
    for (int bucket = 0; bucket < bucketCount; bucket++) {
      int start = end;
      end += next[bucket];
      next[bucket] = start;
      ends[chunk][bucket] = (char) end;
    }
    deal(keys, buckets, next, sorter.spare());
    grouped.write((long) chunk * Sorters.CHUNK, sorter.spare(), count);
  }

  private static void deal(long[] keys, char[] buckets, int[] next, long[] target) {
    for (int i = 0; i < buckets.length; i++) {
      target[next[buckets[i]]++] = keys[i];
    }
  }

  private void sortBuckets(KeySink sink, int bucketCount, Sorters sorters) {
    long[] starts = new long[bucketCount + 1];
    for (char[] chunkEnds : ends) {
      for (int bucket = 0; bucket < bucketCount; bucket++) {
        starts[bucket + 1] += chunkEnds[bucket];
      }
    }
    sorters.forEach(
        bucketCount,
        (task, sorter) -> {
          int bucket = (int) task;
          long size = starts[bucket + 1] - starts[bucket];
          if (size > 0 && size <= LARGEST_BUCKET) {
            long[] keys = sorter.keys((int) size);
            new Bucket(bucket).read(0, keys, 0, (int) size);
            sorter.sort(0, (int) size);
            sink.write(starts[bucket], keys, (int) size);
          }
        });
    for (int bucket = 0; bucket < bucketCount; bucket++) {
      long size = starts[bucket + 1] - starts[bucket];
      if (size > LARGEST_BUCKET) {
        sort(new Bucket(bucket), sink.from(starts[bucket]), size, sorters, true);
      }
    }
  }

  /** One bucket's pieces from all chunks, end to end. */
  private final class Bucket implements KeySource {
    private final int bucket;

    /** How many of its keys come before each chunk's piece. */
    private final long[] before = new long[ends.length + 1];

    Bucket(int bucket) {
      this.bucket = bucket;
      for (int chunk = 0; chunk < ends.length; chunk++) {
        before[chunk + 1] = before[chunk] + ends[chunk][bucket] - start(chunk);
      }
    }

    @Override
    public void read(long position, long[] keys, int at, int count) {
      int found = Arrays.binarySearch(before, position);
      int done = 0;
      for (int chunk = found >= 0 ? found : -found - 2; done < count; chunk++) {
        long skipped = position + done - before[chunk];
        int part = (int) Math.min(count - done, before[chunk + 1] - position - done);
        grouped.read((long) chunk * Sorters.CHUNK + start(chunk) + skipped, keys, at + done, part);
        done += part;
      }
    }

    private int start(int chunk) {
      return bucket == 0 ? 0 : ends[chunk][bucket - 1];
    }
  }
}
