package dev.fuselage.internal.storage;

import dev.fuselage.internal.memory.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The elements of a dense run that a layout leaves out. */
final class Gaps {
  private Gaps() {}

  /**
   * Layouts that cover all of {@code byteSize} but {@code taken}, whose offset and strides are
   * whole elements. Where its axes interleave, they cover everything.
   */
  static List<Layout> around(Layout taken, long itemSize, long byteSize) {
    Layout sorted = taken.permute(taken.axesByStride());
    long[] forwards = Arrays.stream(sorted.strides()).map(Math::abs).toArray();
    Layout nested = new Layout(sorted.shape(), forwards, taken.lowest()).collapsed();
    List<Layout> gaps = new ArrayList<>();
    long span = itemSize;
    for (int axis = nested.rank() - 1; axis >= 0; axis--) {
      long gap = nested.stride(axis) - span;
      if (gap < 0) {
        return List.of(run(0, byteSize, itemSize));
      }
      long[] shape = Arrays.copyOf(nested.shape(), axis + 2);
      long[] strides = Arrays.copyOf(nested.strides(), axis + 2);
      shape[axis]--;
      shape[axis + 1] = gap / itemSize;
      strides[axis + 1] = itemSize;
      gaps.add(new Layout(shape, strides, nested.offset() + span));
      span += (nested.extent(axis) - 1) * nested.stride(axis);
    }
    gaps.add(run(0, nested.offset(), itemSize));
    gaps.add(run(nested.offset() + span, byteSize, itemSize));
    gaps.removeIf(gap -> gap.size() == 0);
    return gaps;
  }

  private static Layout run(long start, long end, long itemSize) {
    return Layout.dense(new long[] {(end - start) / itemSize}, itemSize).shifted(start);
  }
}
