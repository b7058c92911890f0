package dev.fuselage.internal.cpu.sort;

import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Arrays;

/** A copy of a sequence of keys, in which each chunk is grouped by bucket. */
final class Buckets {
  private final Row grouped;
  private final int chunkSize;

  /** Where each bucket ends within each chunk. */
  private final char[][] ends;

  /** Makes the copy, on all threads. */
  Buckets(KeySource source, long length, Classifier classifier, Sorters sorters) {
    grouped = Row.of(Allocator.allocate(ScalarType.I64, length), ScalarType.I64);
    chunkSize = sorters.chunk();
    ends = new char[sorters.chunkCount(length)][classifier.bucketCount()];
    sorters.forEachChunk(
        source, length, (chunk, count, sorter) -> group(chunk, count, sorter, classifier));
  }

  /** How many keys come before each bucket, and last how many there are in all. */
  long[] starts() {
    long[] starts = new long[ends[0].length + 1];
    for (char[] chunkEnds : ends) {
      for (int bucket = 0; bucket < chunkEnds.length; bucket++) {
        starts[bucket + 1] += chunkEnds[bucket];
      }
    }
    return starts;
  }

  /** One bucket's pieces from all chunks, end to end. */
  KeySource get(int bucket) {
    long[] before = new long[ends.length + 1];
    for (int chunk = 0; chunk < ends.length; chunk++) {
      before[chunk + 1] = before[chunk] + ends[chunk][bucket] - start(chunk, bucket);
    }
    return (position, keys, at, count) -> {
      int found = Arrays.binarySearch(before, position);
      int done = 0;
      for (int chunk = found >= 0 ? found : -found - 2; done < count; chunk++) {
        long skipped = position + done - before[chunk];
        int part = (int) Math.min(count - done, before[chunk + 1] - position - done);
        grouped.read(
            (long) chunk * chunkSize + start(chunk, bucket) + skipped, keys, at + done, part);
        done += part;
      }
    };
  }

  void release() {
    Allocator.release(grouped.buffer());
  }

  private void group(int chunk, int count, RadixSorter sorter, Classifier classifier) {
    Bins bins = sorter.bins();
    bins.assignByBucket(sorter.keys(count), count, classifier);
    bins.deal(sorter.keys(count), sorter.spare(), 0, count, count);
    for (int bucket = 0; bucket < bins.count(); bucket++) {
      ends[chunk][bucket] = (char) bins.end(bucket);
    }
    grouped.write((long) chunk * chunkSize, sorter.spare(), count);
  }

  private int start(int chunk, int bucket) {
    return bucket == 0 ? 0 : ends[chunk][bucket - 1];
  }
}
