package dev.fuselage.internal.vec;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.ops.order.Tallies;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Folding;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Integer keys in a short range. Each has a bin of its own, so grouping by them needs no sort. */
public final class DenseKeys {
  private static final int FEW_BINS = Threshold.FEW_BINS.intValue();

  private final PackedKeys packed;
  private final NdArray bins;
  private final long binCount;
  private final NdArray counts;

  private DenseKeys(PackedKeys packed) {
    this.packed = packed;
    this.binCount = packed.count();
    this.bins = packed.numbers();
    this.counts = Tallies.add(binCount, bins, Constants.of(1));
  }

  /** The bins of these keys, or null if there would be too many. */
  public static @Nullable DenseKeys of(PackedKeys packed) {
    return packed.count() <= Math.max(FEW_BINS, packed.numbers().size() / 4)
        ? new DenseKeys(packed)
        : null;
  }

  public NdArray keys() {
    return packed.keysOf(Nd.flatnonzero(counts));
  }

  public NdArray counts() {
    return counts.get(counts.greater(0));
  }

  /** Combines the values of each key in order, with an operator that captures nothing. */
  public NdArray reduce(Overload operator, NdArray values) {
    DType dtype = values.dtype();
    if (new Folding(operator, true).asCommutative() instanceof Combiner combiner) {
      NdArray identities =
          Constants.of(
              dtype, combiner.identity().stream().mapToLong(Long::longValue).toArray(), binCount);
      return Forms.scatter(identities, bins.mul(dtype.byteSize()), values, combiner)
          .get(counts.greater(0));
    }
    DType optional = Folds.optional(dtype);
    NdArray present =
        Forms.map(optional, Casts.function(optional, optional), List.of(Nd.asarray(true), values));
    NdArray totals =
        Forms.scatter(
            Nd.zeros(optional, binCount),
            bins.mul(optional.byteSize()),
            present,
            Combiner.ordered(Folds.skippingMissing(operator).function()));
    return totals.field("value").get(counts.greater(0));
  }
}
