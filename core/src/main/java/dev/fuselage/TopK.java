package dev.fuselage;

import dev.fuselage.internal.ops.index.Gathers;
import dev.fuselage.internal.ops.order.Partitions;

/**
 * The greatest or the least few elements along an axis, with the most extreme first. Of equal ones
 * the earlier comes first, and a NaN is taken only when no number is left.
 *
 * {@snippet :
 * TopK best = Nd.topK(Nd.array(new int[] {4, 9, 1, 7}), 2, 0);
 * assert best.values().format().equals("[9 7]") && best.indices().format().equals("[1 3]");
 * }
 */
public final class TopK {
  private final NdArray values;
  private final NdArray indices;

  TopK(NdArray array, long k, int axis, boolean greatest) {
    this.indices = Partitions.leading(array, k, axis, greatest);
    this.values = Gathers.clampedAlong(array, indices, Axes.resolve(axis, array.ndim()));
  }

  /** The elements. */
  public NdArray values() {
    return values;
  }

  /** Their positions along the axis. */
  public NdArray indices() {
    return indices;
  }
}
