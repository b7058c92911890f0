package dev.fuselage.internal.cpu.sort;

import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.ScalarType;
import org.jspecify.annotations.Nullable;

/**
 * {@link Quickselect} on all threads, for a row of any length. A split first splits each block in
 * cache, and then exchanges the runs that lie on the wrong side of the whole row's cut.
 */
final class RowSelect extends Quickselect {
  /** A range up to this long is finished in cache. */
  private static final int SHORT = Threshold.SORTED_BY_ONE_THREAD.intValue();

  private static final int BLOCK = SHORT / 4;

  private final Row keys;
  private final @Nullable Row positions;
  private final Sorters sorters;

  /** Where the keys are, until the first split has moved them all. */
  private @Nullable Row input;

  private RowSelect(
      long[] ranks, @Nullable Row input, Row keys, @Nullable Row positions, Sorters sorters) {
    super(ranks);
    this.input = input;
    this.keys = keys;
    this.positions = positions;
    this.sorters = sorters;
  }

  /** Writes each row partitioned at the ranks, or else the positions that would partition it. */
  static void run(Rows from, Rows ranks, Rows to, boolean wantsPositions, Sorters sorters) {
    long length = from.length();
    long[] wanted = new long[Math.toIntExact(ranks.length())];
    ranks.get(0).read(0, wanted, 0, wanted.length);
    if (length <= SHORT) {
      sorters.forEachItem(
          from.count(),
          length,
          (row, sorter) -> {
            Row input = from.get(row);
            RowSelect select =
                new RowSelect(wanted, input, input, wantsPositions ? to.get(row) : null, sorters);
            select.load(0, (int) length, sorter).select(0, length);
            long[] result = wantsPositions ? sorter.spare() : sorter.keys(0);
            to.get(row).write(0, result, (int) length);
          });
      return;
    }
    Row scratch =
        wantsPositions ? Row.of(Allocator.allocate(ScalarType.I64, length), ScalarType.I64) : null;
    for (long row = 0; row < from.count(); row++) {
      Row keys = scratch != null ? scratch : to.get(row);
      new RowSelect(wanted, from.get(row), keys, wantsPositions ? to.get(row) : null, sorters)
          .select(0, length);
    }
    if (scratch != null) {
      Allocator.release(scratch.buffer());
    }
  }

  @Override
  long key(long position) {
    long[] key = new long[1];
    readKeys(position, key, 1);
    return key[0];
  }

  @Override
  Bounds bounds(long from, long to) {
    return Bounds.of(
        (position, read, at, count) -> keys.read(from + position, read, at, count),
        to - from,
        sorters);
  }

  @Override
  long split(long from, long to, Pivot pivot) {
    long[] cuts = new long[Math.toIntExact(Math.ceilDiv(to - from, BLOCK))];
    DoubleSplit direct = positions == null ? DoubleSplit.of(keys, pivot) : null;
    sorters.forEachItem(
        cuts.length,
        BLOCK,
        (block, sorter) -> {
          long start = from + block * BLOCK;
          int count = (int) Math.min(BLOCK, to - start);
          if (direct == null) {
            cuts[(int) block] = load(start, count, sorter).split(start, start + count, pivot);
            store(start, count, sorter);
            return;
          }
          if (input != null) {
            input.copyTo(keys, start, count);
          }
          cuts[(int) block] = direct.split(start, count, pivot);
        });
    input = null;
    return gather(from, cuts);
  }

  @Override
  boolean tryToFinish(long from, long to) {
    if (to - from <= SHORT) {
      sorters.forEach(
          1,
          (_, sorter) -> {
            load(from, (int) (to - from), sorter).select(from, to);
            store(from, (int) (to - from), sorter);
          });
    }
    return to - from <= SHORT;
  }

  @Override
  void breakTies(long from, long to) {
    if (positions != null) {
      new RowSelect(ranks, null, positions, null, sorters).select(from, to);
    }
  }

  private void readKeys(long start, long[] read, int count) {
    (input != null ? input : keys).read(start, read, 0, count);
    if (input != null && positions != null) {
      input.codec().mergeEquals(read, 0, count);
    }
  }

  private ArraySelect load(long start, int count, RadixSorter sorter) {
    long[] read = sorter.keys(count);
    readKeys(start, read, count);
    if (positions == null) {
      return new ArraySelect(ranks, read, null, start);
    }
    long[] origins = sorter.spare();
    if (input == null) {
      positions.read(start, origins, 0, count);
    } else {
      for (int i = 0; i < count; i++) {
        origins[i] = start + i;
      }
    }
    return new ArraySelect(ranks, read, origins, start);
  }

  private void store(long start, int count, RadixSorter sorter) {
    keys.write(start, sorter.keys(count), count);
    if (positions != null) {
      positions.write(start, sorter.spare(), count);
    }
  }

  /** Joins the low parts of all blocks, each of which ends at its cut, and tells their end. */
  private long gather(long from, long[] cuts) {
    long cut = from;
    for (int block = 0; block < cuts.length; block++) {
      cut += cuts[block] - (from + (long) block * BLOCK);
    }
    Buffer keyTile = tileFor(keys);
    Buffer positionTile = positions != null ? tileFor(positions) : keyTile;
    int lowBlock = (int) ((cut - from) / BLOCK);
    long low = cut;
    for (int block = 0; block < cuts.length; block++) {
      long end = Math.min(cut, from + (block + 1L) * BLOCK);
      for (long high = cuts[block]; high < end; ) {
        while (low >= cuts[lowBlock]) {
          low = from + (long) ++lowBlock * BLOCK;
        }
        long count = Math.min(end - high, cuts[lowBlock] - low);
        keys.swap(high, low, count, keyTile);
        if (positions != null) {
          positions.swap(high, low, count, positionTile);
        }
        high += count;
        low += count;
      }
    }
    return cut;
  }

  private static Buffer tileFor(Row row) {
    return Buffer.ofArray(JavaArrays.allocate(row.type(), BLOCK));
  }
}
