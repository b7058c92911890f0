package dev.fuselage.internal.ops.product;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.shape.AxisMoves;
import java.util.ArrayList;
import java.util.List;

/**
 * A part of a convolution, in the form that both methods take. The weights are the operand with
 * fewer terms for each result. Along the axes that they do not slide on, the two broadcast.
 *
 * @param signal cut down to what the results need
 * @param shape of the results
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Overlap(NdArray signal, NdArray weights, List<Slide> slides, long[] shape) {

  /**
   * An axis along which the weights slide.
   *
   * @param length of the signal
   * @param width of the weights
   * @param start the first result's position in the full convolution, which is under the width
   * @param count of the results
   */
  record Slide(int axis, long length, long width, long start, long count) {
    /** How far the first result's window lies before the signal. */
    long before() {
      return width - 1 - start;
    }

    /** How far the last one's lies after it. */
    long after() {
      return start + count - length;
    }
  }

  /** The box of a full convolution at {@code starts}, with a bit in {@code axes} for each slide. */
  static Overlap of(NdArray a, NdArray b, long axes, long[] starts, long[] shape) {
    boolean swaps = Shapes.size(a.shape(), axes) < Shapes.size(b.shape(), axes);
    NdArray signal = swaps ? b : a;
    NdArray weights = swaps ? a : b;
    List<Slide> slides = new ArrayList<>();
    for (int axis = 0; axis < shape.length; axis++) {
      long start = starts[axis];
      long end = start + shape[axis];
      long width = weights.shape(axis);
      if (Shapes.has(axes, axis) && signal.shape(axis) > 1 && width > 1) {
        long first = Math.max(start - (width - 1), 0);
        signal = cut(signal, axis, first, end);
        slides.add(new Slide(axis, signal.shape(axis), width, start - first, shape[axis]));
      } else {
        signal = cut(signal, axis, start, end);
        weights = cut(weights, axis, start, end);
      }
    }
    return new Overlap(signal, weights, slides, shape);
  }

  int[] axes() {
    return slides.stream().mapToInt(Slide::axis).toArray();
  }

  /** The signal with zeros before and after it, so many for each slide. */
  NdArray padded(long[] before, long[] after) {
    long[][] widths = new long[shape.length][2];
    boolean grows = false;
    for (int i = 0; i < before.length; i++) {
      widths[slides.get(i).axis] = new long[] {before[i], after[i]};
      grows |= before[i] + after[i] > 0;
    }
    return grows ? Nd.pad(signal, widths, 0) : signal;
  }

  /** A range along an axis, unless the array is broadcast along that. */
  static NdArray cut(NdArray array, int axis, long start, long end) {
    boolean isWhole = array.shape(axis) == 1 || (start == 0 && end >= array.shape(axis));
    return isWhole ? array : AxisMoves.range(array, axis, start, end);
  }
}
