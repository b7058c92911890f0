package dev.fuselage.internal.ops.order;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.type.DType;

/** Arrays as sets of their elements. A NaN equals nothing, so two sets share none. */
public final class SetOperations {
  private SetOperations() {}

  public static NdArray union(NdArray a, NdArray b) {
    return Nd.unique(Nd.concatenate(a.ravel(), b.ravel()));
  }

  public static NdArray difference(NdArray a, NdArray b) {
    NdArray values = Nd.unique(a);
    return values.get(Membership.isIn(values, b).logicalNot());
  }

  /** Takes vectors that have no repeats. */
  public static NdArray intersection(NdArray a, NdArray b) {
    NdArray all = Nd.sort(Nd.concatenate(a, b));
    return all.slice(":-1").get(all.slice(":-1").equal(all.slice("1:")));
  }

  /** Takes vectors that have no repeats. */
  public static NdArray symmetricDifference(NdArray a, NdArray b) {
    NdArray all = Nd.sort(Nd.concatenate(a, b));
    NdArray end = Nd.ones(DType.BOOL, Math.min(all.size(), 1));
    NdArray gaps = Nd.concatenate(end, all.slice(":-1").notEqual(all.slice("1:")), end);
    return all.get(gaps.slice(":-1").logicalAnd(gaps.slice("1:")));
  }
}
