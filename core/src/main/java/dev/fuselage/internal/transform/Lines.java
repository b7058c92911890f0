package dev.fuselage.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.shape.AxisMoves;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The terms of a fold as lines along one axis, each of which gives one total. */
final class Lines {
  private final long[] shape;
  private final long[] totalsShape;

  /** The folded axes, unless there is just one, which stays where it is. */
  private final int @Nullable [] merged;

  private final int axis;

  Lines(long[] shape, long axes) {
    this.shape = shape;
    this.totalsShape = Shapes.reduced(shape, axes);
    this.merged = Long.bitCount(axes) == 1 ? null : listOf(axes);
    this.axis = merged == null ? Long.numberOfTrailingZeros(axes) : shape.length - merged.length;
  }

  /** The axes whose bits are set. */
  static int[] listOf(long axes) {
    return IntStream.range(0, Long.SIZE).filter(axis -> Shapes.has(axes, axis)).toArray();
  }

  /** Puts one more element before each line; null is zero. */
  static NdArray afterFirst(@Nullable NdArray first, NdArray rest, int axis) {
    long[] one = Shapes.reduced(rest.shape(), 1L << axis);
    NdArray head = first == null ? Nd.zeros(rest.dtype(), one) : first.broadcastTo(one);
    return Nd.concatenate(List.of(head, rest), axis);
  }

  static NdArray first(NdArray lines, int axis) {
    return AxisMoves.range(lines, axis, 0, 1);
  }

  static NdArray withoutFirst(NdArray lines, int axis) {
    return AxisMoves.range(lines, axis, 1, lines.shape(axis));
  }

  static NdArray withoutLast(NdArray lines, int axis) {
    return AxisMoves.range(lines, axis, 0, lines.shape(axis) - 1);
  }

  int axis() {
    return axis;
  }

  /** From an array that has the shape of the terms or of the totals. */
  NdArray of(NdArray array) {
    if (merged == null) {
      return array;
    }
    NdArray moved = AxisMoves.toEnd(array, merged);
    long[] lines = Arrays.copyOf(moved.shape(), axis + 1);
    lines[axis] = Arrays.stream(merged).mapToLong(array::shape).reduce(1, Math::multiplyExact);
    return moved.reshape(lines);
  }

  /** Back to the shape of the terms. */
  NdArray toTerms(NdArray lines) {
    if (merged == null) {
      return lines;
    }
    long[] moved = Arrays.copyOf(lines.shape(), shape.length);
    for (int i = 0; i < merged.length; i++) {
      moved[axis + i] = shape[merged[i]];
    }
    return Nd.moveaxis(lines.reshape(moved), IntStream.range(axis, shape.length).toArray(), merged);
  }

  /** The last of each line, in the shape of the totals. */
  NdArray toTotals(NdArray lines) {
    long length = lines.shape(axis);
    return AxisMoves.range(lines, axis, length - 1, length).reshape(totalsShape);
  }
}
