package dev.fuselage.internal.ops.order;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;

/** Arrays as sets of their elements. A NaN equals nothing, so two sets share none. */
public final class SetOperations {
  private SetOperations() {}

  public static NdArray union(NdArray a, NdArray b) {
    return Nd.unique(Nd.concatenate(a.ravel(), b.ravel()));
  }

  public static NdArray difference(NdArray a, NdArray b) {
    return without(Nd.unique(a), b);
  }

  public static NdArray symmetricDifference(NdArray a, NdArray b) {
    NdArray first = Nd.unique(a);
    NdArray second = Nd.unique(b);
    return Nd.sort(Nd.concatenate(without(first, second), without(second, first)));
  }

  private static NdArray without(NdArray vector, NdArray unwanted) {
    return vector.get(Membership.isIn(vector, unwanted).logicalNot());
  }
}
