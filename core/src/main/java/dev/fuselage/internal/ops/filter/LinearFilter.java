package dev.fuselage.internal.ops.filter;

import dev.fuselage.Axes;
import dev.fuselage.ConvolveMethod;
import dev.fuselage.ConvolveMode;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Recurrence;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.ComplexParts;
import dev.fuselage.internal.ops.product.Convolution;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A filter's coefficients, divided by {@code a[0]}. Feedback magnifies rounding errors, so all its
 * work is in doubles.
 */
public final class LinearFilter {
  /** From this order, a b that is longer than a is applied sooner as a convolution. */
  private static final int CONVOLVED_ORDER = 16;

  private final DType dtype;
  private final NdArray b;
  private final NdArray a;
  private final long order;

  private LinearFilter(NdArray b, NdArray a) {
    this.dtype = commonType(b, a).promote(DType.FLOAT64);
    NdArray feedback = coefficients("a", a, dtype);
    NdArray first = AxisMoves.range(feedback, 0, 0, 1);
    if (isKnownZero(first)) {
      throw new IllegalArgumentException("a filter's first coefficient a[0] must not be 0");
    }
    this.b = coefficients("b", b, dtype).div(first);
    this.a = feedback.div(first);
    this.order = Math.max(b.size(), a.size()) - 1;
  }

  public static NdArray fromRest(NdArray b, NdArray a, NdArray x, int axis) {
    DType result = commonType(b, a, x);
    int along = Axes.resolve(axis, x.ndim());
    return Casts.to(new LinearFilter(b, a).apply(x, along, null).getFirst(), result);
  }

  /** The output, and the final state. */
  public static List<NdArray> fromState(NdArray b, NdArray a, NdArray x, int axis, NdArray state) {
    DType result = commonType(b, a, x, state);
    LinearFilter filter = new LinearFilter(b, a);
    int along = Axes.resolve(axis, x.ndim());
    long[] shape = filter.stateShape(x, along);
    if (state.ndim() != shape.length
        || state.shape(along) != filter.order
        || !Shapes.broadcastsTo(state.shape(), shape)) {
      throw new IllegalArgumentException(
          "the filter's state must have shape %s, not %s"
              .formatted(Shapes.format(shape), Shapes.format(state.shape())));
    }
    return filter.apply(x, along, state.broadcastTo(shape)).stream()
        .map(array -> Casts.to(array, result))
        .toList();
  }

  /** With every x 1 and every y the gain, each delay is the sum of the taps after it. */
  public static NdArray steadyState(NdArray b, NdArray a) {
    LinearFilter filter = new LinearFilter(b, a);
    NdArray feedback = filter.a.sum();
    if (isKnownZero(feedback)) {
      throw new IllegalArgumentException("a filter whose a sums to 0 has no steady state");
    }
    NdArray gain = filter.b.sum().div(feedback);
    NdArray taps = filter.allTaps(filter.b).sub(filter.allTaps(filter.a).mul(gain));
    return Nd.flip(Nd.flip(AxisMoves.range(taps, 0, 1, taps.size())).cumsum())
        .astype(commonType(b, a));
  }

  /** The output and the final state of a {@link Recurrence}, for operands as it takes them. */
  public static List<NdArray> recur(int axis, NdArray x, NdArray state, NdArray b, NdArray a) {
    return Forms.call(
        List.of(new Forms.Result(x.dtype(), x.shape()), new Forms.Result(x.dtype(), state.shape())),
        new Recurrence(axis),
        List.of(x, state, b, a));
  }

  static DType commonType(NdArray... operands) {
    for (NdArray operand : operands) {
      if (operand.dtype() instanceof StructType) {
        throw new DTypeException("a filter takes numbers, not " + operand.dtype());
      }
    }
    DType dtype = Nd.resultType((Object[]) operands);
    return dtype.isFloat() || dtype.isComplex() ? dtype.promote(DType.FLOAT32) : DType.FLOAT64;
  }

  private List<NdArray> apply(NdArray given, int axis, @Nullable NdArray state) {
    NdArray initial = state != null ? state : Nd.zeros(dtype).broadcastTo(stateShape(given, axis));
    if (!dtype.isComplex() && (given.dtype().isComplex() || initial.dtype().isComplex())) {
      return applyToParts(
          Casts.to(given, DType.COMPLEX128), axis, Casts.to(initial, DType.COMPLEX128));
    }
    NdArray x = Casts.to(given, dtype);
    if (x.size() == 0) {
      return List.of(x.copy(), initial.copy());
    }
    boolean isMostlyConvolution = order >= CONVOLVED_ORDER && b.size() > a.size();
    if (a.size() == 1 || isMostlyConvolution) {
      return convolvedFirst(x, axis, state);
    }
    return recur(axis, x, Casts.to(initial, dtype), allTaps(b), allTaps(a));
  }

  /**
   * Applies b to all samples at once, and then the feedback. A state is what the past adds to the
   * coming sums, so it adds to the convolution's start, and the convolution's end adds to it.
   */
  private List<NdArray> convolvedFirst(NdArray x, int axis, @Nullable NdArray state) {
    long length = x.shape(axis);
    NdArray weights = AxisMoves.withTrailingAxes(b, x.ndim() - 1 - axis);
    while (weights.ndim() < x.ndim()) {
      weights = Nd.expandDims(weights, 0);
    }
    NdArray sums =
        Convolution.of(x, weights, ConvolveMode.FULL, ConvolveMethod.DIRECT, Axes.of(axis));
    sums = state == null ? sums : sums.add(extended(state, axis, length + order));
    NdArray now = AxisMoves.range(sums, axis, 0, length);
    NdArray later = AxisMoves.range(sums, axis, length, length + order);
    if (a.size() == 1) {
      return List.of(axis == 0 ? now : now.copy(), later.copy());
    }
    List<NdArray> fedBack = new LinearFilter(Nd.ones(1), a).apply(now, axis, null);
    return List.of(fedBack.getFirst(), later.add(extended(fedBack.getLast(), axis, order)));
  }

  /** Real coefficients never mix the parts of a complex signal. */
  private List<NdArray> applyToParts(NdArray x, int axis, NdArray state) {
    List<NdArray> real = apply(x.real(), axis, state.real());
    List<NdArray> imag = apply(x.imag(), axis, state.imag());
    return IntStream.range(0, real.size())
        .mapToObj(i -> ComplexParts.join(x.dtype(), real.get(i), imag.get(i)))
        .toList();
  }

  private long[] stateShape(NdArray x, int axis) {
    long[] shape = x.shape();
    shape[axis] = order;
    return shape;
  }

  private NdArray allTaps(NdArray coefficients) {
    return extended(coefficients, 0, order + 1);
  }

  /** With zeros at the end of an axis. */
  private static NdArray extended(NdArray array, int axis, long length) {
    long[][] widths = new long[array.ndim()][2];
    widths[axis][1] = length - array.shape(axis);
    return widths[axis][1] == 0 ? array : Nd.pad(array, widths, 0);
  }

  private static NdArray coefficients(String name, NdArray given, DType dtype) {
    if (given.ndim() > 1 || given.size() == 0) {
      throw new IllegalArgumentException(
          "a filter's coefficients %s must be a vector that is not empty, unlike shape %s"
              .formatted(name, Shapes.format(given.shape())));
    }
    return Casts.to(given.ravel(), dtype);
  }

  /** The argument of a traced function has no value to check. */
  private static boolean isKnownZero(NdArray number) {
    return !ArrayHandle.of(number).isSymbolic() && number.equal(0).toBoolean();
  }
}
