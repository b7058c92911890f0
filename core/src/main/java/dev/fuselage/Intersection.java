package dev.fuselage;

import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;

/**
 * The values that two arrays share, and where. Only what is asked for is computed.
 *
 * {@snippet :
 * Intersection both = Nd.intersect1dAll(Nd.array(new int[] {5, 1, 3}), Nd.array(new int[] {3, 4}));
 * assert both.values().toInt() == 3 && both.indicesInFirst().toInt() == 2;
 * }
 */
public final class Intersection {
  private final Unique first;
  private final Unique second;
  private final NdArray candidates;
  private final NdArray others;
  private final NdArray isShared;

  Intersection(NdArray a, NdArray b) {
    DType dtype = Nd.resultType(a, b);
    this.first = Nd.uniqueAll(a);
    this.second = Nd.uniqueAll(b);
    this.candidates = Casts.to(first.values(), dtype);
    this.others = Casts.to(second.values(), dtype);
    this.isShared = Nd.isin(candidates, others);
  }

  /** The shared values, distinct and sorted. */
  public NdArray values() {
    return candidates.get(isShared);
  }

  /** The position in C order at which each first occurs in the first array. */
  public NdArray indicesInFirst() {
    return first.indices().get(isShared);
  }

  /** The same for the second array. */
  public NdArray indicesInSecond() {
    return second.indices().take(Nd.searchsorted(others, values()));
  }
}
