package dev.fuselage.internal.cpu.sort;

import java.util.BitSet;

/**
 * Writes the elements that a stable sort would put at some ranks of each row. It is a sort that
 * leaves alone every bucket and bin in which no rank falls, and so takes linear time.
 */
record RankSelection(Rows input, Rows ranks, Rows output) implements RowSort {

  @Override
  public BitSet sortTogether(long first, int count, RadixSorter sorter) {
    int length = (int) input.length();
    long[][] wires = sorter.wires(length);
    input.readColumns(first, count, wires);
    Network.sort(wires, length, count);
    long[] picked = sorter.keys(count);
    for (long column = 0; column < ranks.length(); column++) {
      ranks.column(first, count, column).read(0, picked, 0, count);
      for (int i = 0; i < count; i++) {
        picked[i] = wires[Math.clamp(picked[i], 0, length - 1)][i];
      }
      output.column(first, count, column).write(0, picked, count);
    }
    return EqualFloats.mixedRows(input.codec(), wires, length, count);
  }

  @Override
  public void sortShort(long row, RadixSorter sorter) {
    int length = (int) input.length();
    Picks picks = picksOf(row);
    long[] keys = sorter.keys(length);
    input.get(row).read(0, keys, 0, length);
    sorter.sort(0, length, input.codec().scale(), picks.wanted(length));
    picks.write(0, keys, length);
    finish(row, picks);
  }

  @Override
  public void sortLong(long row, Sorters sorters) {
    Picks picks = picksOf(row);
    new DistributionSort(sorters, input.codec().scale())
        .sort(input.get(row), picks, input.length(), picks.wanted(input.length()));
    finish(row, picks);
  }

  private Picks picksOf(long row) {
    long[] positions = new long[Math.toIntExact(ranks.length())];
    ranks.get(row).read(0, positions, 0, positions.length);
    for (int i = 0; i < positions.length; i++) {
      positions[i] = Math.clamp(positions[i], 0, input.length() - 1);
    }
    return new Picks(positions);
  }

  private void finish(long row, Picks picks) {
    if (input.codec().isFloat()) {
      restore(row, picks, EqualFloats.zeros(input.codec()));
      restore(row, picks, EqualFloats.nans(input.codec()));
    }
    output.get(row).write(0, picks.keys, picks.keys.length);
  }

  private void restore(long row, Picks picks, EqualFloats equals) {
    for (long key : picks.keys) {
      if (equals.contains(key)) {
        Row source = input.get(row);
        if (equals.hasOther(source, input.length(), key)) {
          equals.copy(source, input.length(), picks.from(equals.startIn(source, input.length())));
        }
        return;
      }
    }
  }

  /** Of all the keys that are written to it, keeps those at some positions. */
  private static final class Picks implements KeySink {
    /** With a rank in every so many keys, few bins would be left alone. */
    private static final int DENSE_SPACING = 32;

    private final long[] positions;
    private final long[] keys;

    Picks(long[] positions) {
      this.positions = positions;
      keys = new long[positions.length];
    }

    Ranks wanted(long length) {
      return positions.length > length / DENSE_SPACING ? Ranks.ALL : Ranks.of(positions);
    }

    @Override
    public void write(long position, long[] written, int count) {
      for (int i = 0; i < positions.length; i++) {
        long at = positions[i] - position;
        if (at >= 0 && at < count) {
          keys[i] = written[(int) at];
        }
      }
    }
  }
}
