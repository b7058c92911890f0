package dev.fuselage;

import dev.fuselage.internal.ops.order.SetOperations;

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
  private final NdArray values;

  Intersection(NdArray a, NdArray b) {
    this.first = Nd.uniqueAll(a);
    this.second = Nd.uniqueAll(b);
    this.values = SetOperations.intersection(first.values(), second.values());
  }

  /** The shared values, distinct and sorted. */
  public NdArray values() {
    return values.copy();
  }

  /** The position in C order at which each first occurs in the first array. */
  public NdArray indicesInFirst() {
    return indicesIn(first);
  }

  /** The same for the second array. */
  public NdArray indicesInSecond() {
    return indicesIn(second);
  }

  private NdArray indicesIn(Unique unique) {
    return unique.indices().take(Nd.searchsorted(unique.values(), values));
  }
}
