package dev.fuselage.internal.cpu.sort;

import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.memory.Pool;
import dev.fuselage.internal.memory.Threshold;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongConsumer;

/** Runs the tasks of one sort, and lends each a sorter whose scratch space is already in cache. */
final class Sorters {
  /** This many keys and their rearranged copy fit in a core's L2 cache together. */
  private static final int LARGEST_CHUNK = 1 << 15;

  private static final int SMALLEST_CHUNK = Threshold.SORTED_BY_ONE_THREAD.intValue() / 4;

  /** Several, so that a thread that comes late still finds work. */
  private static final int CHUNKS_PER_THREAD = 4;

  /** A sort of fewer keys is over before a thread could wake. */
  private static final int FEWEST_TO_WAKE = 1 << 14;

  /** Sorters for up to a chunk are kept from one sort to the next. */
  private static final Pool<RadixSorter> KEPT = new Pool<>();

  private final CpuContext context;
  private final boolean isBrief;
  private final int chunk;

  /** The sorters that are too large to keep, or for which the pool has no room. */
  private final Deque<RadixSorter> idle = new ArrayDeque<>(0);

  Sorters(CpuContext context, long keyCount) {
    this.context = context;
    isBrief = keyCount < FEWEST_TO_WAKE;
    long share = Math.ceilDiv(keyCount, CHUNKS_PER_THREAD * context.threads());
    chunk = Math.clamp(share, SMALLEST_CHUNK, LARGEST_CHUNK);
  }

  @FunctionalInterface
  interface Task {
    void run(long index, RadixSorter sorter);
  }

  /** Work on one chunk, whose {@code count} keys are in the sorter. */
  @FunctionalInterface
  interface ChunkTask {
    void run(int chunk, int count, RadixSorter sorter);
  }

  /** How many keys make a task. */
  int chunk() {
    return chunk;
  }

  int chunkCount(long length) {
    return Math.toIntExact(Math.ceilDiv(length, chunk));
  }

  void forEach(long taskCount, Task task) {
    LongConsumer lending =
        index -> {
          RadixSorter sorter = borrow();
          task.run(index, sorter);
          giveBack(sorter);
        };
    if (taskCount == 1) {
      lending.accept(0);
    } else if (isBrief) {
      context.forEachBrief(taskCount, lending);
    } else {
      context.forEach(taskCount, lending);
    }
  }

  /** As {@link #forEach}, with as many items in a task as make a chunk. */
  void forEachItem(long itemCount, long keysPerItem, Task task) {
    long perTask = Math.ceilDiv(chunk, keysPerItem);
    forEach(
        Math.ceilDiv(itemCount, perTask),
        (index, sorter) -> {
          long end = Math.min(itemCount, (index + 1) * perTask);
          for (long item = index * perTask; item < end; item++) {
            task.run(item, sorter);
          }
        });
  }

  void forEachChunk(KeySource source, long length, ChunkTask task) {
    forEach(
        chunkCount(length),
        (index, sorter) -> {
          int count = (int) Math.min(chunk, length - index * chunk);
          source.read(index * chunk, sorter.keys(count), 0, count);
          task.run((int) index, count, sorter);
        });
  }

  private synchronized RadixSorter borrow() {
    if (KEPT.take() instanceof RadixSorter kept) {
      return kept;
    }
    return idle.isEmpty() ? new RadixSorter() : idle.pop();
  }

  private synchronized void giveBack(RadixSorter sorter) {
    if (sorter.capacity() > 2 * LARGEST_CHUNK) {
      idle.push(sorter);
      return;
    }
    if (KEPT.take() instanceof RadixSorter displaced) {
      idle.push(displaced);
    }
    KEPT.giveBack(sorter);
  }
}
