package dev.fuselage.internal.cpu.sort;

import java.util.ArrayList;
import java.util.List;

/** Writes the positions that would sort a row stably, by way of a {@link Packing}. */
final class PositionSort implements RowSort {

  private record Range(long start, long end) {}

  @Override
  public void sortShort(Row input, Row output, int length, RadixSorter sorter) {
    long[] keys = sorter.keys(length);
    readKeys(input, 0, keys, 0, length);
    Packing packing = Packing.of(Bounds.of(keys, 0, length), length);
    packing.pack(keys, 0, length, 0);
    sorter.sort(0, length);
    finish(input, packing, sorter, 0, length);
    output.write(0, keys, length);
  }

  @Override
  public void sortLong(Row input, Row output, long length, Sorters sorters) {
    KeySource source = (position, keys, at, count) -> readKeys(input, position, keys, at, count);
    Packing packing = Packing.of(Bounds.of(source, length, sorters), length);
    KeySource packed =
        (position, keys, at, count) -> {
          source.read(position, keys, at, count);
          packing.pack(keys, at, at + count, position);
        };
    sortRange(input, output, new Range(0, length), packed, packing, sorters);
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
      for (int start = from, end; start < to; start = end) {
        end = start + 1;
        while (end < to && (packed[start] ^ packed[end]) <= mask) {
          end++;
        }
        if (end - start > 1) {
          repack(input, packing.next(), packed, sorter.spare(), start, end);
          sorter.sort(start, end);
          finish(input, packing.next(), sorter, start, end);
        }
      }
    }
    packing.unpack(packed, from, to);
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
      Row input, Row output, Range range, KeySource packed, Packing packing, Sorters sorters) {
    KeySink sink =
        (position, keys, count) -> {
          if (packing.isExact()) {
            packing.unpack(keys, 0, count);
          }
          output.write(range.start + position, keys, count);
        };
    DistributionSort.sort(packed, sink, range.end - range.start, sorters);
    if (!packing.isExact()) {
      breakTies(input, output, range, packing, sorters);
    }
  }

  /** Finishes a sorted range of the output, in pieces that cut no tie. */
  private static void breakTies(
      Row input, Row output, Range range, Packing packing, Sorters sorters) {
    List<Range> pieces = new ArrayList<>();
    List<Range> longTies = new ArrayList<>();
    long mask = packing.positionMask();
    for (long start = range.start, end; start < range.end; start = end) {
      long last = output.get(Math.min(start + Sorters.CHUNK, range.end) - 1);
      long tieStart = output.firstAbove((last & ~mask) - 1, start, range.end);
      end = output.firstAbove(last | mask, tieStart, range.end);
      boolean isLong = end - tieStart > 2L * Sorters.CHUNK;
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
      sortRange(input, output, tie, repacked, packing.next(), sorters);
    }
  }
}
