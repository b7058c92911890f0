package dev.fuselage.internal.plan;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A dense array that is written as boxes, each a copy of other memory or of a scalar: a
 * concatenation, a roll or a padding.
 */
final class Patchwork {
  private final long[] strides;
  private final long[] shape;
  private final List<Patch> patches = new ArrayList<>();

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Patch(long[] start, long[] extents, Input source) {}

  private Patchwork(long[] strides) {
    this.strides = strides;
    this.shape = new long[strides.length];
  }

  /** The array that these kernels write, or null if they do anything but copy boxes of it. */
  static @Nullable Patchwork of(List<Kernel> writers, long size) {
    Access first = writers.getFirst().writes().getFirst();
    Patchwork whole = new Patchwork(first.layout().strides());
    long covered = 0;
    for (Kernel writer : writers) {
      if (!(writer instanceof Kernel.Loop loop)
          || loop.reduction() != null
          || loop.outputs().size() != 1
          || !isCopy(loop.producer())) {
        return null;
      }
      Layout place = loop.outputs().getFirst().layout();
      if (!Arrays.equals(place.strides(), whole.strides)
          || Arrays.stream(whole.strides).anyMatch(stride -> stride <= 0)) {
        return null;
      }
      long[] start = whole.indexAt(place.offset());
      Arrays.setAll(
          whole.shape, axis -> Math.max(whole.shape[axis], start[axis] + place.extent(axis)));
      whole.patches.add(new Patch(start, place.shape(), loop.producer().inputs().getFirst()));
      covered += place.size();
    }
    boolean dense =
        Arrays.equals(Layout.dense(whole.shape, first.type().byteSize()).strides(), whole.strides);
    return dense && covered == size && Shapes.size(whole.shape) == size ? whole : null;
  }

  /**
   * Adds, for each axis of a reading loop, the indices at which it enters another patch; false if
   * it reads no box.
   */
  boolean addCuts(Access read, List<? extends Set<Long>> cuts) {
    Layout layout = read.layout();
    long[] start = indexAt(layout.offset());
    int[] axes = axesOf(layout);
    if (read.type() != patches.getFirst().source().type()
        || !layout.isAligned(read.type().byteSize())) {
      return false;
    }
    BitSet used = new BitSet();
    for (int i = 0; i < axes.length; i++) {
      int axis = axes[i];
      if (layout.extent(i) > 1 && layout.stride(i) != 0) {
        if (axis < 0 || used.get(axis) || start[axis] + layout.extent(i) > shape[axis]) {
          return false;
        }
        used.set(axis);
        for (Patch patch : patches) {
          cuts.get(i).add(Math.clamp(patch.start()[axis] - start[axis], 0, layout.extent(i)));
        }
      }
    }
    return true;
  }

  /** What a read that lies within one patch can read in its place. */
  Input sourceOf(Layout read) {
    long[] index = indexAt(read.offset());
    Patch patch =
        patches.stream()
            .filter(
                candidate ->
                    IntStream.range(0, index.length)
                        .allMatch(
                            axis ->
                                index[axis] >= candidate.start()[axis]
                                    && index[axis]
                                        < candidate.start()[axis] + candidate.extents()[axis]))
            .findFirst()
            .orElseThrow();
    return patch
        .source()
        .relaid(
            source -> {
              long offset = source.offset();
              for (int axis = 0; axis < index.length; axis++) {
                offset += (index[axis] - patch.start()[axis]) * source.stride(axis);
              }
              return new Layout(
                  read.shape(),
                  Arrays.stream(axesOf(read))
                      .mapToLong(axis -> axis < 0 ? 0 : source.stride(axis))
                      .toArray(),
                  offset);
            });
  }

  private static boolean isCopy(Producer producer) {
    return producer.inputs().size() == 1
        && producer.function().equals(ScalarFunction.identity(producer.function().parameters()));
  }

  /** For each axis of a read, the axis here that it steps along, or -1. */
  private int[] axesOf(Layout read) {
    return Arrays.stream(read.strides())
        .mapToInt(
            stride ->
                IntStream.range(0, shape.length)
                    .filter(axis -> shape[axis] > 1 && strides[axis] == stride)
                    .findFirst()
                    .orElse(-1))
        .toArray();
  }

  private long[] indexAt(long offset) {
    long[] index = new long[strides.length];
    long rest = offset;
    for (int axis = 0; axis < index.length; axis++) {
      index[axis] = rest / strides[axis];
      rest %= strides[axis];
    }
    return index;
  }
}
