package dev.fuselage.internal.ops;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;

/** NumPy's {@code linspace}, with its order of operations, so that the values have its bits. */
public final class EvenSpacing {
  private EvenSpacing() {}

  public static NdArray of(double start, double stop, long count, boolean endpoint) {
    long intervals = intervals(count, endpoint);
    NdArray positions = Forms.positions(count);
    double step = (stop - start) / intervals;
    // A step that underflows would leave every value at the start.
    NdArray offsets = step == 0 ? positions.div(intervals).mul(stop - start) : positions.mul(step);
    return ending(offsets.add(start), positions, stop, endpoint);
  }

  /** Computes in the precision of the ends, along a new first axis. */
  public static NdArray of(Object start, Object stop, long count, boolean endpoint) {
    DType dtype = Arguments.resultType(start, stop, 1.0);
    if (start instanceof Number from && stop instanceof Number to) {
      return of(from.doubleValue(), to.doubleValue(), count, endpoint);
    }
    long intervals = intervals(count, endpoint);
    NdArray first = Arguments.array(start, dtype);
    NdArray last = Arguments.array(stop, dtype);
    NdArray span = last.sub(first);
    NdArray step = span.div(intervals);
    NdArray positions = AxisMoves.withTrailingAxes(Forms.positions(count), span.ndim());
    NdArray counts = Casts.to(positions, dtype);
    NdArray offsets =
        Nd.where(step.equal(0).any(), counts.div(intervals).mul(span), counts.mul(step));
    return ending(offsets.add(first), positions, last, endpoint);
  }

  /** Values whose ratios are equal. Both ends are exact. */
  public static NdArray geometric(Object start, Object stop, long count, boolean endpoint) {
    DType dtype = Arguments.resultType(start, stop, DType.FLOAT64);
    NdArray first = Arguments.array(start, dtype);
    NdArray last = Arguments.array(stop, dtype);
    NdArray hasZero = first.equal(0).logicalOr(last.equal(0));
    if (!ArrayHandle.of(hasZero).isSymbolic() && hasZero.any().toBoolean()) {
      throw new IllegalArgumentException("a geometric sequence cannot start or stop at zero");
    }
    // Turned so that it starts on the positive axis, a sequence has logarithms.
    NdArray turn = first.sign();
    NdArray exponents = of(first.div(turn).log10(), last.div(turn).log10(), count, endpoint);
    NdArray positions = AxisMoves.withTrailingAxes(Forms.positions(count), exponents.ndim() - 1);
    NdArray values = Nd.where(positions.equal(0), first, Nd.power(10.0, exponents).mul(turn));
    return ending(values, positions, last, endpoint);
  }

  private static long intervals(long count, boolean endpoint) {
    if (count < 0) {
      throw new IllegalArgumentException("the number of samples cannot be negative: " + count);
    }
    return Math.max(endpoint ? count - 1 : count, 1);
  }

  private static NdArray ending(NdArray values, NdArray positions, Object stop, boolean endpoint) {
    long last = positions.size() - 1;
    return endpoint && last > 0 ? Nd.where(positions.equal(last), stop, values) : values;
  }
}
