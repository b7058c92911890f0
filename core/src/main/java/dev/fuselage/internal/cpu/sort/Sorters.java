package dev.fuselage.internal.cpu.sort;

import dev.fuselage.internal.cpu.threads.CpuContext;
import java.util.ArrayDeque;
import java.util.Deque;

/** Runs the tasks of one sort, and lends each a sorter whose scratch space is already in cache. */
final class Sorters {
  /** This many keys and their rearranged copy fit in a core's L2 cache together. */
  static final int CHUNK = 1 << 15;

  private final CpuContext context;
  private final Deque<RadixSorter> idle = new ArrayDeque<>();

  Sorters(CpuContext context) {
    this.context = context;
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

  static int chunkCount(long length) {
    return Math.toIntExact(Math.ceilDiv(length, CHUNK));
  }

  int threads() {
    return context.threads();
  }

  void forEach(long taskCount, Task task) {
    context.forEach(
        taskCount,
        index -> {
          RadixSorter sorter = borrow();
          task.run(index, sorter);
          giveBack(sorter);
        });
  }

  void forEachChunk(KeySource source, long length, ChunkTask task) {
    forEach(
        chunkCount(length),
        (chunk, sorter) -> {
          int count = (int) Math.min(CHUNK, length - chunk * CHUNK);
          source.read(chunk * CHUNK, sorter.keys(count), 0, count);
          task.run((int) chunk, count, sorter);
        });
  }

  private synchronized RadixSorter borrow() {
    return idle.isEmpty() ? new RadixSorter() : idle.pop();
  }

  private synchronized void giveBack(RadixSorter sorter) {
    idle.push(sorter);
  }
}
