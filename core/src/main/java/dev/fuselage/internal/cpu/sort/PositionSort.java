package dev.fuselage.internal.cpu.sort;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the positions that would sort each row stably, by way of a {@link Packing}. */
record PositionSort(Rows inputs, Rows outputs) implements RowSort {

  private record Range(long start, long end) {}

  @Override
  public BitSet sortTogether(long first, int count, RadixSorter sorter) {
    int length = (int) inputs.length();
    long[][] wires = sorter.wires(2 * length);
    long[][] keys = Arrays.copyOfRange(wires, length, 2 * length);
    inputs.readColumns(first, count, keys);
    Bounds bounds = new Bounds(Long.MAX_VALUE, Long.MIN_VALUE);
    for (long[] column : keys) {
      inputs.codec().mergeEquals(column, 0, count);
      bounds = bounds.union(Bounds.of(column, 0, count));
    }
    Packing packing = Packing.of(bounds, length);
    for (int column = 0; column < length; column++) {
      packing.packColumn(keys[column], wires[column], count, column);
    }
    Network.sort(wires, length, count);
    BitSet wrong = packing.isExact() ? new BitSet() : wronglyTied(wires, keys, count, packing);
    for (int column = 0; column < length; column++) {
      packing.unpack(wires[column], 0, count);
    }
    outputs.writeColumns(first, count, wires);
    return wrong;
  }

  @Override
  public void sortShort(long row, RadixSorter sorter) {
    Row input = inputs.get(row);
    int length = (int) inputs.length();
    long[] keys = sorter.keys(length);
    readKeys(input, 0, keys, 0, length);
    Packing packing = Packing.of(Bounds.of(keys, 0, length), length);
    packing.pack(keys, 0, length, 0);
    sorter.sort(0, length, scaleOf(packing), Ranks.ALL);
    finish(input, packing, sorter, 0, length);
    outputs.get(row).write(0, keys, length);
  }

  @Override
  public void sortLong(long row, Sorters sorters) {
    Row input = inputs.get(row);
    long length = inputs.length();
    KeySource source = (position, keys, at, count) -> readKeys(input, position, keys, at, count);
    Packing packing = Packing.of(Bounds.of(source, length, sorters), length);
    KeySource packed =
        (position, keys, at, count) -> {
          source.read(position, keys, at, count);
          packing.pack(keys, at, at + count, position);
        };
    DistributionSort sort = new DistributionSort(sorters, scaleOf(packing));
    sortRange(input, outputs.get(row), new Range(0, length), packed, packing, sort);
  }

  private @Nullable FloatScale scaleOf(Packing packing) {
    return inputs.codec().scale() instanceof FloatScale scale ? scale.packedBy(packing) : null;
  }

  /** The rows in which the bits that were left out would have changed the order. */
  private static BitSet wronglyTied(long[][] wires, long[][] keys, int rows, Packing packing) {
    BitSet wrong = new BitSet();
    long mask = packing.positionMask();
    for (int wire = 1; wire < keys.length; wire++) {
      long[] low = wires[wire - 1];
      long[] high = wires[wire];
      for (int i = 0; i < rows; i++) {
        if ((low[i] ^ high[i]) <= mask
            && keys[(int) (low[i] & mask)][i] > keys[(int) (high[i] & mask)][i]) {
          wrong.set(i);
        }
      }
    }
    return wrong;
  }

  private static void readKeys(Row input, long position, long[] keys, int at, int count) {
    input.read(position, keys, at, count);
    input.codec().mergeEquals(keys, at, at + count);
  }

  /** Turns a sorted range of the sorter's packed keys into positions, breaking any ties. */
  private static void finish(Row input, Packing packing, RadixSorter sorter, int from, int to) {
    long[] packed = sorter.keys(to);
    if (!packing.isExact()) {
      long mask = packing.positionMask();
      for (int start = firstTie(packed, from, to, mask), end;
          start < to;
          start = firstTie(packed, end, to, mask)) {
        end = start + 2;
        while (end < to && (packed[start] ^ packed[end]) <= mask) {
          end++;
        }
        repack(input, packing.next(), packed, sorter.spare(), start, end);
        sorter.sort(start, end, null, Ranks.ALL);
        finish(input, packing.next(), sorter, start, end);
      }
    }
    packing.unpack(packed, from, to);
  }

  private static int firstTie(long[] packed, int from, int to, long mask) {
    for (int i = from; i < to - 1; i++) {
      if ((packed[i] ^ packed[i + 1]) <= mask) {
        return i;
      }
    }
    return to;
  }

  private static void repack(
      Row input, Packing packing, long[] packed, long[] scratch, int from, int to) {
    packing.unpack(packed, from, to);
    input.gather(packed, scratch, from, to);
    input.codec().mergeEquals(scratch, from, to);
    packing.packInto(packed, scratch, from, to);
  }

  /** Sorts packed keys, and leaves their positions in a range of the output. */
  private static void sortRange(
      Row input,
      Row output,
      Range range,
      KeySource packed,
      Packing packing,
      DistributionSort sort) {
    KeySink sink =
        (position, keys, count) -> {
          if (packing.isExact()) {
            packing.unpack(keys, 0, count);
          }
          output.write(range.start + position, keys, count);
        };
    sort.sort(packed, sink, range.end - range.start, Ranks.ALL);
    if (!packing.isExact()) {
      breakTies(input, output, range, packing, sort.sorters());
    }
  }

  /** Finishes a sorted range of the output, in pieces that cut no tie. */
  private static void breakTies(
      Row input, Row output, Range range, Packing packing, Sorters sorters) {
    List<Range> pieces = new ArrayList<>();
    List<Range> longTies = new ArrayList<>();
    long mask = packing.positionMask();
    for (long start = range.start, end; start < range.end; start = end) {
      long last = output.get(Math.min(start + sorters.chunk(), range.end) - 1);
      long tieStart = output.firstAbove((last & ~mask) - 1, start, range.end);
      end = output.firstAbove(last | mask, tieStart, range.end);
      boolean isLong = end - tieStart > 2L * sorters.chunk();
      pieces.add(new Range(start, isLong ? tieStart : end));
      if (isLong) {
        longTies.add(new Range(tieStart, end));
      }
    }
    sorters.forEach(
        pieces.size(),
        (index, sorter) -> {
          Range piece = pieces.get((int) index);
          int count = (int) (piece.end - piece.start);
          output.read(piece.start, sorter.keys(count), 0, count);
          finish(input, packing, sorter, 0, count);
          output.write(piece.start, sorter.keys(count), count);
        });
    for (Range tie : longTies) {
      KeySource repacked =
          (position, keys, at, count) -> {
            long[] part = new long[count];
            output.read(tie.start + position, part, 0, count);
            repack(input, packing.next(), part, new long[count], 0, count);
            System.arraycopy(part, 0, keys, at, count);
          };
      sortRange(input, output, tie, repacked, packing.next(), new DistributionSort(sorters, null));
    }
  }
}
