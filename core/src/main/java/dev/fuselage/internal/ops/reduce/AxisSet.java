package dev.fuselage.internal.ops.reduce;

import dev.fuselage.Axes;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.memory.Shapes;
import org.jspecify.annotations.Nullable;

/**
 * The axes of one reduction.
 *
 * @param bits one for each axis
 */
record AxisSet(long bits, boolean keepsDims) {

  static AxisSet of(Axes axes, NdArray array) {
    long bits = 0;
    for (int axis : axes.resolve(array.ndim())) {
      bits |= 1L << axis;
    }
    return new AxisSet(bits, axes.keepsDims());
  }

  int count() {
    return Long.bitCount(bits);
  }

  /** The first of the axes. */
  int first() {
    return Long.numberOfTrailingZeros(bits);
  }

  /** How many elements go into each result. */
  long extent(NdArray array) {
    return Shapes.size(ArrayHandle.of(array).layout().shape(), bits);
  }

  /** The mask that selects the terms, if it is traced, so that their number is not known. */
  @Nullable NdArray tracedMaskOf(NdArray array) {
    return bits == 1 && Tracing.isActive()
        ? Forms.unfiltered(array)
            .map(Forms.Unfiltered::mask)
            .filter(mask -> ArrayHandle.of(mask).isSymbolic())
            .orElse(null)
        : null;
  }

  /** Refuses to reduce nothing with {@code operation}, which has no answer for that. */
  void requireElements(NdArray array, String operation) {
    if (extent(array) == 0) {
      throw new IllegalArgumentException(
          operation
              + " has no identity, so it cannot reduce an empty axis of an array of shape "
              + Shapes.format(array.shape()));
    }
  }

  /**
   * The result as the caller asked for it, from one that has an extent of 1 on each of the axes.
   */
  NdArray finish(NdArray kept) {
    if (keepsDims || bits == 0) {
      return kept;
    }
    ArrayHandle result = ArrayHandle.of(kept);
    int[] others = new int[result.ndim() - count()];
    for (int axis = 0, at = 0; at < others.length; axis++) {
      if (!Shapes.has(bits, axis)) {
        others[at++] = axis;
      }
    }
    return result.view(result.layout().permute(others));
  }
}
