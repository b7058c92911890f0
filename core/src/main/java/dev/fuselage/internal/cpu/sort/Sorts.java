package dev.fuselage.internal.cpu.sort;

import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.memory.Batch;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Pool;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;

/**
 * Stable sorts along the last axis, with NaN last, from any layout into a dense one. The caller
 * keeps both buffers reachable.
 */
public final class Sorts {
  private static final int SHORT_ROW = Threshold.SORTED_BY_ONE_THREAD.intValue();

  /** A row up to this long stays with one thread, when each thread can have rows of its own. */
  private static final int MEDIUM_ROW = 4 * SHORT_ROW;

  /** So few elements are sorted on this thread, in scratch space that is kept for the next sort. */
  private static final int FEW = Math.min(4096, SHORT_ROW);

  private static final Pool<RadixSorter> IDLE = new Pool<>();

  private Sorts() {}

  /** Writes each row's elements in order, with their bits unchanged. */
  public static void sort(Region input, Region output, CpuContext context) {
    sortRows(new ValueSort(), input, output, new Sorters(context));
  }

  /** Writes the I64 positions that would sort each row. */
  public static void argsort(Region input, Region output, CpuContext context) {
    sortRows(new PositionSort(), input, output, new Sorters(context));
  }

  private static void sortRows(RowSort sort, Region input, Region output, Sorters sorters) {
    Layout layout = input.layout();
    if (layout.size() == 0) {
      return;
    }
    long length = layout.extent(layout.rank() - 1);
    long rowCount = layout.size() / length;
    Rows from = new Rows(input);
    Rows to = new Rows(output);
    if (layout.size() <= FEW) {
      RadixSorter sorter = IDLE.take() instanceof RadixSorter idle ? idle : new RadixSorter();
      for (long row = 0; row < rowCount; row++) {
        sort.sortShort(from.get(row), to.get(row), (int) length, sorter);
      }
      IDLE.giveBack(sorter);
    } else if (length <= (rowCount >= sorters.threads() ? MEDIUM_ROW : SHORT_ROW)) {
      long rowsPerTask = Math.ceilDiv(Sorters.CHUNK, length);
      sorters.forEach(
          Math.ceilDiv(rowCount, rowsPerTask),
          (task, sorter) -> {
            long end = Math.min(rowCount, (task + 1) * rowsPerTask);
            for (long row = task * rowsPerTask; row < end; row++) {
              sort.sortShort(from.get(row), to.get(row), (int) length, sorter);
            }
          });
    } else {
      for (long row = 0; row < rowCount; row++) {
        sort.sortLong(from.get(row), to.get(row), length, sorters);
      }
    }
  }

  /** The rows of a region, numbered in C order. */
  private static final class Rows {
    private final Region region;
    private final KeyCodec codec;
    private final Batch starts;
    private final long step;

    Rows(Region region) {
      Layout layout = region.layout();
      int last = layout.rank() - 1;
      this.region = region;
      codec = new KeyCodec(region.type());
      starts = new Batch(layout, 1);
      step = layout.extent(last) > 1 ? layout.stride(last) : region.type().byteSize();
    }

    Row get(long row) {
      return new Row(region.buffer(), region.type(), codec, starts.offsetOf(row), step);
    }
  }
}
