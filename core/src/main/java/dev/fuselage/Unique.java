package dev.fuselage;

import dev.fuselage.internal.ops.order.Tallies;
import dev.fuselage.type.DType;
import org.jspecify.annotations.Nullable;

/**
 * The distinct values of an array, and where they occur. Only what is asked for is computed.
 *
 * {@snippet :
 * Unique unique = Nd.uniqueAll(Nd.array(new int[] {7, 3, 7}));
 * assert unique.values().format().equals("[3 7]") && unique.counts().format().equals("[1 2]");
 * }
 */
public final class Unique {
  private final NdArray array;
  private final NdArray sorted;

  private final NdArray heads;
  private @Nullable NdArray order;

  Unique(NdArray array) {
    this.array = array.copy();
    this.sorted = Nd.sort(this.array.ravel());

    this.heads = heads(sorted);
  }

  /** The values, sorted. */
  public NdArray values() {
    return sorted.get(heads);
  }

  /** The position in C order at which each value first occurs. */
  public NdArray indices() {
    return order().get(heads);
  }

  /** For each element of the array, the position of its value among {@link #values}. */
  public NdArray inverse() {
    return Tallies.add(array.size(), order(), heads.cumsum().sub(1)).reshape(array.shape());
  }

  /** How often each value occurs. */
  public NdArray counts() {
    return Nd.diff(Nd.concatenate(Nd.flatnonzero(heads), Nd.full(new long[] {1}, array.size())));
  }

  /** Where a new value begins. Numbers that hold a NaN come last, and count as one. */
  private static NdArray heads(NdArray sorted) {
    NdArray before = sorted.slice(Index.to(-1));
    NdArray differs = before.notEqual(sorted.slice(Index.from(1)));
    boolean inexact = sorted.dtype().isFloat() || sorted.dtype().isComplex();
    return Nd.concatenate(
        Nd.ones(DType.BOOL, Math.min(sorted.size(), 1)),
        inexact ? differs.logicalAnd(before.isnan().logicalNot()) : differs);
  }

  /** Made on demand, as that of a small array would be computed at once. */
  private synchronized NdArray order() {
    if (order == null) {
      order = Nd.argsort(array.ravel());
    }
    return order;
  }
}
