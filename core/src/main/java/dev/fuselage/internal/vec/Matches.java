package dev.fuselage.internal.vec;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.ops.index.Gathers;
import dev.fuselage.internal.ops.order.Tallies;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.type.DType;

/** Which of two vectors' keys are equal. Equal keys share a numbered bin. */
public final class Matches {
  private final long binCount;
  private final NdArray leftBins;
  private final NdArray rightBins;

  /** How many of the right keys each bin has. */
  private final NdArray rightCounts;

  /** A position in each vector, for each pair. */
  public record Pairs(NdArray left, NdArray right) {}

  /** The keys have one dtype, and are read now. */
  public Matches(NdArray left, NdArray right) {
    NdArray all = Nd.concatenate(left, right);
    PackedKeys packed = PackedKeys.of(all);
    boolean isDense =
        packed != null && packed.count() <= Math.max(Threshold.FEW_BINS.value(), 2 * all.size());
    NdArray numbers = packed != null ? packed.numbers() : all;
    NdArray bins = (isDense ? numbers : ranksOf(numbers)).eval();
    this.binCount = packed != null && isDense ? packed.count() : all.size() + 1;
    this.leftBins = bins.slice(Index.to(left.size()));
    this.rightBins = bins.slice(Index.from(left.size()));
    this.rightCounts = countsOf(rightBins);
  }

  /** Whether each left key equals none on the right. */
  public NdArray leftAlone() {
    return Gathers.clamped(rightCounts, leftBins).equal(0);
  }

  public NdArray rightAlone() {
    return Gathers.clamped(countsOf(leftBins), rightBins).equal(0);
  }

  /**
   * The pairs, in the order of the left positions and then of the right.
   *
   * @param keepsLeft whether a left key that is alone is paired with -1
   */
  public Pairs pairs(boolean keepsLeft) {
    NdArray partners = Gathers.clamped(rightCounts, leftBins).eval();
    NdArray repeats = keepsLeft ? partners.maximum(1) : partners;
    NdArray ends = repeats.cumsum().eval();
    long total = ends.size() == 0 ? 0 : ends.at(-1).getLong();
    if (total == 0 || rightBins.size() == 0) {
      return new Pairs(Forms.positions(total), Forms.constant(DType.INT64, -1, total));
    }
    // A pair's left position is the number of left keys whose pairs have ended before it.
    NdArray left =
        Tallies.add(total + 1, ends, Constants.of(1)).slice(Index.to(total)).cumsum().eval();
    // The right keys, sorted by bin, end in each bin where the pairs of its left keys do.
    NdArray shifts = Gathers.clamped(rightCounts.cumsum(), leftBins).sub(ends);
    NdArray right =
        Gathers.clamped(
            Nd.argsort(rightBins), Forms.positions(total).add(Gathers.clamped(shifts, left)));
    return new Pairs(
        left,
        (keepsLeft ? Nd.where(Gathers.clamped(partners, left).equal(0), -1, right) : right).eval());
  }

  private NdArray countsOf(NdArray bins) {
    return Tallies.add(binCount, bins, Constants.of(1));
  }

  /** For each key, how many distinct ones are less. */
  private static NdArray ranksOf(NdArray keys) {
    NdArray ranks = Nd.zeros(DType.INT64, keys.size());
    if (keys.size() < 2) {
      return ranks;
    }
    NdArray order = Nd.argsort(keys);
    NdArray same =
        Relations.ofNeighbours(Relations.equal(keys.dtype()), Gathers.clamped(keys, order).eval());
    return Forms.scatter(
        ranks, order.slice(Index.from(1)).mul(Long.BYTES), same.logicalNot().cumsum(), null);
  }
}
