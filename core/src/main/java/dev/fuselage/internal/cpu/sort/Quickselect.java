package dev.fuselage.internal.cpu.sort;

import java.util.Arrays;

/**
 * Splits a sequence of keys at pivots, until each of some ranks holds its key. Each pivot is picked
 * from a sample so as to lie just past a rank, which leaves little for the next split.
 *
 * <p>Nothing is random or depends on the threads, so neither does the order within the parts.
 */
abstract class Quickselect {
  /** After so many splits, pivots halve the range of the keys, which no input can defeat. */
  private static final int MOST_SAMPLED_SPLITS = 40;

  private static final int LARGEST_SAMPLE = 1023;

  /** Its multiples, as fractions of 2^64, are spread evenly and follow no period. */
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  /** In increasing order, and distinct. */
  final long[] ranks;

  Quickselect(long[] ranks) {
    this.ranks = ranks;
  }

  /** The greatest key of a lower part, and what share of the keys that part is likely to get. */
  record Pivot(long key, double share) {
    /** A branch that goes one way for no more than this share of the keys is mostly predicted. */
    private static final double RARE = 1.0 / 16;

    boolean leavesFewLow() {
      return share < RARE;
    }

    boolean leavesFewHigh() {
      return share > 1 - RARE;
    }
  }

  abstract long key(long position);

  abstract Bounds bounds(long from, long to);

  /** Puts the keys up to the pivot before the others, and tells where those begin. */
  abstract long split(long from, long to, Pivot pivot);

  /** Finishes a range in another way, and tells so, if it is short enough. */
  abstract boolean tryToFinish(long from, long to);

  /** Finishes a range of equal keys, by the positions that they came from if those are kept. */
  abstract void breakTies(long from, long to);

  final void select(long from, long to) {
    select(from, to, 0);
  }

  private void select(long from, long to, int depth) {
    int first = firstRankFrom(from);
    int last = firstRankFrom(to) - 1;
    if (first > last || tryToFinish(from, to)) {
      return;
    }
    Pivot pivot =
        depth < MOST_SAMPLED_SPLITS
            ? sampled(from, to, ranks[first], ranks[last])
            : halving(bounds(from, to));
    long cut = split(from, to, pivot);
    if (cut < to) {
      select(cut, to, depth + 1);
    } else {
      cut = pivot.key == Long.MIN_VALUE ? from : split(from, to, new Pivot(pivot.key - 1, 0.5));
      breakTies(cut, to);
    }
    select(from, cut, depth + 1);
  }

  private int firstRankFrom(long position) {
    int found = Arrays.binarySearch(ranks, position);
    return found >= 0 ? found : -found - 1;
  }

  private Pivot sampled(long from, long to, long lowestRank, long highestRank) {
    long length = to - from;
    long[] sample = new long[Math.min((int) Math.sqrt((double) length) / 2 + 2, LARGEST_SAMPLE)];
    for (int i = 0; i < sample.length; i++) {
      sample[i] = key(from + Math.unsignedMultiplyHigh((i + 1) * GOLDEN_RATIO, length));
    }
    Arrays.sort(sample);
    double low = (double) (lowestRank - from) / (double) length;
    double high = (double) (highestRank - from) / (double) length;
    double share =
        high < 0.5
            ? high + margin(high, sample.length)
            : low >= 0.5 ? low - margin(low, sample.length) : 0.5;
    return new Pivot(
        sample[Math.clamp((int) (share * sample.length), 0, sample.length - 1)], share);
  }

  /** A little more than the error that is usual in a sample's share below some key. */
  private static double margin(double share, int sampleSize) {
    return (1.5 * Math.sqrt(share * (1 - share) * sampleSize) + 1) / sampleSize;
  }

  private static Pivot halving(Bounds bounds) {
    return new Pivot(bounds.min() + ((bounds.max() - bounds.min()) >>> 1), 0.5);
  }
}
