package dev.fuselage.internal.ops.product;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.index.IndexedArray;
import dev.fuselage.internal.ops.product.Overlap.Slide;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Padding times an infinite weight is NaN, so a NaN near an edge is summed again without it. */
final class EdgeSums {
  private final FunctionBuilder f = new FunctionBuilder();
  private final DType dtype;
  private final IndexedArray signal;
  private final IndexedArray weights;
  private final List<Window> windows = new ArrayList<>();

  /**
   * The taps that lie on the signal along one slide.
   *
   * @param start the position of tap 0 in the signal
   */
  private record Window(Value start, Value first, Value end, Value signalStep, Value weightStep) {}

  private EdgeSums(DType dtype) {
    this.dtype = dtype;
    this.signal = new IndexedArray(0, dtype);
    this.weights = signal.next(dtype);
  }

  /** With {@code weights} already reversed. */
  static NdArray mended(NdArray sums, Overlap overlap, NdArray weights) {
    NdArray signal = overlap.signal();
    List<NdArray> operands = new ArrayList<>(List.of(sums));
    int rank = sums.ndim();
    long sliding = Subscripts.setOf(overlap.axes());
    for (int axis = 0; axis < rank; axis++) {
      operands.add(AxisMoves.withTrailingAxes(Forms.positions(sums.shape(axis)), rank - 1 - axis));
      operands.add(stride(signal, axis));
      operands.add(stride(weights, axis));
    }
    for (Slide slide : overlap.slides()) {
      operands.add(Constants.of(slide.before()));
      operands.add(Constants.of(slide.length()));
      operands.add(Constants.of(slide.width()));
    }
    DType dtype = sums.dtype();
    ScalarFunction mending =
        Functions.cached(
            List.of("mend convolution", dtype, rank, sliding),
            () -> new EdgeSums(dtype).build(rank, sliding));
    return Forms.map(dtype, mending, operands, List.of(signal, weights));
  }

  private static NdArray stride(NdArray array, int axis) {
    return Constants.of(array.shape(axis) == 1 ? 0 : ArrayHandle.of(array).layout().stride(axis));
  }

  private ScalarFunction build(int rank, long sliding) {
    List<Value> sum = f.parameters(DTypes.element(dtype).types());
    List<List<Value>> axes = new ArrayList<>();
    while (axes.size() < rank) {
      axes.add(List.of(integer(), integer(), integer()));
    }
    Value inSignal = f.constant(ScalarType.I64, 0);
    Value inWeights = inSignal;
    Value isAtEdge = f.constant(false);
    for (int axis = 0; axis < rank; axis++) {
      Value index = axes.get(axis).get(0);
      Value signalStep = axes.get(axis).get(1);
      Value weightStep = axes.get(axis).get(2);
      if (Shapes.has(sliding, axis)) {
        Value start = index.sub(integer());
        Value rest = integer().sub(start);
        Value width = integer();
        Window window =
            new Window(start, start.neg().max(0), rest.min(width), signalStep, weightStep);
        isAtEdge = isAtEdge.or(window.end.sub(window.first).lt(width));
        windows.add(window);
      } else {
        inSignal = inSignal.add(index.mul(signalStep));
        inWeights = inWeights.add(index.mul(weightStep));
      }
    }
    Value isSpoiled = Builtin.named("isnan").inline(dtype, sum).getFirst().and(isAtEdge);
    List<Value> initial = sum.stream().map(part -> isSpoiled.select(part.like(0), part)).toList();
    List<Value> mended = add(0, isSpoiled, inSignal, inWeights, initial);
    // Both are sums of the same terms, and the first has the cheaper derivative.
    return f.build(
        IntStream.range(0, sum.size()).mapToObj(i -> mended.get(i).following(sum.get(i))).toList());
  }

  /** Adds the terms along the slides from {@code slide} on, where the guard holds. */
  private List<Value> add(
      int slide, Value guard, Value inSignal, Value inWeights, List<Value> sum) {
    if (slide == windows.size()) {
      List<Value> factors =
          Lists.concat(signal.load(guard, inSignal), weights.load(guard, inWeights));
      return Builtin.ADD.inline(dtype, Lists.concat(sum, Builtin.MULTIPLY.inline(dtype, factors)));
    }
    Window window = windows.get(slide);
    List<Value> last =
        f.loop(
            guard,
            Lists.concat(List.of(window.first), sum),
            (active, state) -> {
              Value tap = state.getFirst();
              List<Value> next =
                  add(
                      slide + 1,
                      active,
                      inSignal.add(window.start.add(tap).mul(window.signalStep)),
                      inWeights.add(tap.mul(window.weightStep)),
                      state.subList(1, state.size()));
              return new FunctionBuilder.Next(
                  tap.add(1).lt(window.end), Lists.concat(List.of(tap.add(1)), next));
            });
    return last.subList(1, last.size());
  }

  private Value integer() {
    return f.parameter(ScalarType.I64);
  }
}
