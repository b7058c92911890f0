package dev.fuselage.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.index.Offsets;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Adds up the values of long windows where those overlap, without storing the windows. */
final class Overlaps {
  private Overlaps() {}

  /** The term in which two axes of one stride are one. The first of them is no shorter. */
  static Term folded(Term term, int starts, int window) {
    Layout positions = term.positions();
    int[] order =
        IntStream.concat(
                IntStream.range(0, positions.rank()).filter(i -> i != starts && i != window),
                IntStream.of(starts, window))
            .toArray();
    NdArray sums = alongAntidiagonals(ArrayHandle.of(term.values().transpose(order)));
    long[] strides = Arrays.copyOf(positions.permute(order).strides(), sums.ndim());
    return Term.of(new Layout(sums.shape(), strides, positions.offset()), sums);
  }

  /** The vector of {@code size} elements to which values add up, at any positions. */
  static NdArray scattered(NdArray values, Layout positions, long size) {
    DType dtype = values.dtype();
    Layout places = positions.scaled(dtype.byteSize());
    return Forms.scatter(
        Nd.zeros(dtype, size),
        Offsets.of(places).add(places.offset()),
        values,
        new Combiner(Builtin.ADD.on(dtype).function(), List.of(0L)));
  }

  /** Full antidiagonals are the rows of a skewed view, which a reduction fuses with its values. */
  private static NdArray alongAntidiagonals(ArrayHandle matrices) {
    Layout all = matrices.layout();
    int rows = all.rank() - 2;
    long corner = all.extent(rows + 1) - 1;
    long full = all.extent(rows) - corner;
    if (full <= corner) {
      return byScattering(matrices);
    }
    Layout lower = all.slice(rows, corner, full, 1);
    long[] skewed = lower.strides().clone();
    skewed[rows + 1] -= all.stride(rows);
    NdArray head = byScattering(matrices.view(all.slice(rows, 0, corner, 1)));
    NdArray tail = byScattering(matrices.view(all.slice(rows, full, corner, 1)));
    return Nd.concatenate(
        List.of(
            head.slice("..., :" + corner),
            matrices.view(new Layout(lower.shape(), skewed, lower.offset())).sum(-1),
            tail.slice("..., " + corner + ":")),
        -1);
  }

  private static NdArray byScattering(NdArray matrices) {
    long[] shape = Arrays.copyOf(matrices.shape(), matrices.ndim() - 1);
    shape[shape.length - 1] += matrices.shape(-1) - 1;
    long[] strides = Arrays.copyOf(Layout.dense(shape, 1).strides(), matrices.ndim());
    strides[shape.length] = 1;
    return scattered(matrices, new Layout(matrices.shape(), strides, 0), Shapes.size(shape))
        .reshape(shape);
  }
}
