package dev.fuselage.internal.ops.product;

import dev.fuselage.Axes;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import java.util.Arrays;

/** An array in an Einstein sum, with a label for each axis. */
final class Factor {
  private final ArrayHandle array;
  private final int[] labels;

  /** Where a label occurs twice, only {@link #along} and {@link #arranged} may follow. */
  Factor(NdArray array, int[] labels) {
    this.array = ArrayHandle.of(array);
    this.labels = labels;
  }

  /** Those of {@code labels} that are in {@code set}, each once, in their order. */
  static int[] within(int[] labels, long set) {
    int[] found = new int[labels.length];
    int count = 0;
    long unseen = set;
    for (int label : labels) {
      if (Shapes.has(unseen, label)) {
        found[count++] = label;
        unseen &= ~(1L << label);
      }
    }
    return Arrays.copyOf(found, count);
  }

  NdArray array() {
    return array;
  }

  int[] labels() {
    return labels;
  }

  long set() {
    return Subscripts.setOf(labels);
  }

  /** Its labels, from the one with the longest stride to the one with the shortest. */
  int[] inMemoryOrder() {
    int[] order = array.layout().axesByStride();
    Arrays.setAll(order, at -> labels[order[at]]);
    return order;
  }

  /**
   * A view with an axis for each of {@code wanted}, of extent 1 where this has none. It runs along
   * the diagonal of axes that share a label. Axes that are left out must have an extent of 1.
   */
  NdArray along(int[] wanted) {
    Layout layout = array.layout();
    long[] shape = new long[wanted.length];
    long[] strides = new long[wanted.length];
    Arrays.fill(shape, 1);
    for (int at = 0; at < wanted.length; at++) {
      for (int axis = 0; axis < labels.length; axis++) {
        if (labels[axis] == wanted[at]) {
          shape[at] = layout.extent(axis);
          strides[at] += layout.stride(axis);
        }
      }
    }
    return array.view(new Layout(shape, strides, layout.offset()));
  }

  Factor arranged(int[] wanted) {
    return Arrays.equals(wanted, labels) ? this : new Factor(along(wanted), wanted);
  }

  /** The sum along every label that is not among {@code kept}, in the same dtype. */
  Factor summedTo(long kept) {
    int[] axes = new int[Long.bitCount(set() & ~kept)];
    for (int axis = 0, at = 0; at < axes.length; axis++) {
      if (!Shapes.has(kept, labels[axis])) {
        axes[at++] = axis;
      }
    }
    return axes.length == 0
        ? this
        : new Factor(array.sum(Axes.of(axes), array.dtype()), within(labels, kept));
  }
}
