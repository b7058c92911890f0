package dev.fuselage.internal.ops.filter;

import dev.fuselage.Axes;
import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;

/** Filters that are made of {@link LinearFilter}s. */
public final class Filters {
  /** Of each of b and a, in a section of order 2. */
  private static final int TAPS = 3;

  private Filters() {}

  public static NdArray movingAverage(NdArray x, double alpha, int axis) {
    if (!(alpha > 0 && alpha <= 1)) {
      throw new IllegalArgumentException("alpha must be above 0 and at most 1, not " + alpha);
    }
    int along = Axes.resolve(axis, x.ndim());
    DType dtype = LinearFilter.commonType(x);
    if (x.size() == 0 || alpha == 1) {
      return x.astype(dtype);
    }
    NdArray b = Nd.array(new double[] {alpha});
    NdArray a = Nd.array(new double[] {1, alpha - 1});
    NdArray state = AxisMoves.range(x, along, 0, 1).mul(a.get(1).neg());
    return Casts.to(LinearFilter.fromState(b, a, x, along, state).getFirst(), dtype);
  }

  public static NdArray cascade(NdArray sections, NdArray x, int axis) {
    NdArray output = x;
    for (long i = 0; i < sectionCount(sections); i++) {
      output = LinearFilter.fromRest(taps(sections, i, 0), taps(sections, i, TAPS), output, axis);
    }
    return output;
  }

  /** The output, and the final state. */
  public static List<NdArray> cascade(NdArray sections, NdArray x, int axis, NdArray state) {
    long count = sectionCount(sections);
    if (state.ndim() == 0 || state.shape(0) != count) {
      throw new IllegalArgumentException(
          "the state of %d sections must have them along its first axis, unlike shape %s"
              .formatted(count, Shapes.format(state.shape())));
    }
    NdArray output = x;
    List<NdArray> states = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      List<NdArray> results =
          LinearFilter.fromState(
              taps(sections, i, 0), taps(sections, i, TAPS), output, axis, state.get(i));
      output = results.getFirst();
      states.add(results.getLast());
    }
    return List.of(output, Nd.stack(states, 0));
  }

  public static NdArray bothWays(NdArray b, NdArray a, NdArray x, int axis, long padding) {
    int along = Axes.resolve(axis, x.ndim());
    long length = x.shape(along);
    if (padding < 0 || padding >= length) {
      throw new IllegalArgumentException(
          "cannot reflect " + padding + " samples at each end of " + length);
    }
    NdArray samples = Casts.to(x, LinearFilter.commonType(b, a, x));
    NdArray before = reflected(samples, along, padding);
    NdArray after = reflected(reversed(samples, along), along, padding);
    NdArray output = Nd.concatenate(List.of(reversed(before, along), samples, after), along);
    NdArray steady =
        AxisMoves.withTrailingAxes(LinearFilter.steadyState(b, a), x.ndim() - 1 - along);
    for (int pass = 0; pass < 2; pass++) {
      NdArray state = steady.mul(AxisMoves.range(output, along, 0, 1));
      output = reversed(LinearFilter.fromState(b, a, output, along, state).getFirst(), along);
    }
    return AxisMoves.range(output, along, padding, padding + length).copy();
  }

  /** The samples after the first, as far on the other side of it. */
  private static NdArray reflected(NdArray x, int axis, long count) {
    return AxisMoves.range(x, axis, 0, 1).mul(2).sub(AxisMoves.range(x, axis, 1, count + 1));
  }

  private static NdArray reversed(NdArray x, int axis) {
    return AxisMoves.flip(x, Axes.of(axis));
  }

  private static long sectionCount(NdArray sections) {
    if (sections.ndim() != 2 || sections.shape(0) == 0 || sections.shape(1) != 2 * TAPS) {
      throw new IllegalArgumentException(
          "sections must be rows of 6 coefficients, unlike shape "
              + Shapes.format(sections.shape()));
    }
    return sections.shape(0);
  }

  private static NdArray taps(NdArray sections, long row, int first) {
    return sections.slice(Index.at(row), Index.range(first, first + TAPS));
  }
}
