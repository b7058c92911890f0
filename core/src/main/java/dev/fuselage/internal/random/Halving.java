package dev.fuselage.internal.random;

import static dev.fuselage.internal.random.Multivariate.along;
import static dev.fuselage.internal.random.Multivariate.column;
import static dev.fuselage.internal.random.Multivariate.withLast;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.type.DType;
import java.util.List;

/**
 * Shares totals among categories: first among pairs of neighbours, and then within each pair. So
 * there are as many steps as halvings. The draw that divides a pair is made at the position that
 * the first category of its second half has in the result.
 *
 * @param split the binomial or the hypergeometric distribution
 * @param isFew whether every total is known to be under {@link Counts#FEW_TRIALS}
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Halving(Distribution split, RandomKey key, long[] batch, NdArray totals, boolean isFew) {
  /** The counts, for weights along a last axis. */
  NdArray share(NdArray weights) {
    NdArray positions = Forms.positions(withLast(batch, weights.shape(-1)));
    return Nd.diff(edges(weights, positions));
  }

  /** The counts before each category, and then the total. Unlike a count, each is set only once. */
  private NdArray edges(NdArray weights, NdArray positions) {
    long width = weights.shape(-1);
    if (width == 1) {
      NdArray ends = column(totals).mul(Nd.arange(2));
      return ends.broadcastTo(withLast(batch, 2));
    }
    long pairs = width / 2;
    Index firsts = Index.to(2 * pairs).step(2);
    Index seconds = Index.from(1).step(2);
    NdArray left = along(weights, firsts);
    NdArray right = along(weights, seconds);
    NdArray merged =
        Nd.concatenate(List.of(left.add(right), along(weights, Index.from(2 * pairs))), -1);
    NdArray coarse = edges(merged, along(positions, Index.all().step(2)));
    NdArray counts = width == 2 ? column(totals) : along(Nd.diff(coarse), Index.to(pairs));
    NdArray middles =
        population(counts, left, right)
            .drawAt(key, along(positions, seconds))
            .add(along(coarse, Index.to(pairs)));
    int axis = batch.length;
    return Forms.assemble(
        DType.INT64,
        withLast(batch, width + 1),
        List.of(
            new Forms.Part(
                all -> all.slice(axis, 0, width - pairs, 2),
                along(coarse, Index.to(width - pairs))),
            new Forms.Part(all -> all.slice(axis, 1, pairs, 2), middles),
            new Forms.Part(all -> all.slice(axis, width, 1, 1), column(totals))));
  }

  /** How many of some counts fall to the left of two weights. */
  private Population population(NdArray counts, NdArray left, NdArray right) {
    return Population.trusting(
        split,
        split == Distribution.BINOMIAL
            ? List.of(counts, left.div(Nd.maximum(left.add(right), Double.MIN_VALUE)))
            : List.of(left, right, counts),
        isFew);
  }
}
