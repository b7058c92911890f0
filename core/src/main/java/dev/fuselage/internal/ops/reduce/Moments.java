package dev.fuselage.internal.ops.reduce;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Elementwise;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Means and variances. A variance takes two passes, as NumPy's does, so nothing cancels. */
public final class Moments {
  private Moments() {}

  /** A null dtype is the array's own, or float64 for integers. */
  public static NdArray mean(NdArray array, Axes axes, @Nullable DType wanted) {
    DType dtype = wanted != null ? wanted : inexact(array.dtype());
    return average(Casts.to(array, dtype), axes, 0);
  }

  /** Divides the squared deviations by their count less {@code ddof}. */
  public static NdArray variance(NdArray array, Axes axes, double ddof, @Nullable DType wanted) {
    DType dtype = wanted != null ? wanted : inexact(array.dtype());
    NdArray mean = mean(array, axes.keepDims(), dtype);
    // Only a 0-d operand leaves a masked selection unbuilt.
    NdArray squares = squaredDistance(array, mean.size() == 1 ? mean.reshape() : mean);
    return average(wanted == null ? squares : Casts.to(squares, wanted), axes, ddof);
  }

  /** The root of a variance, in its dtype. */
  public static NdArray deviation(NdArray variance) {
    return Casts.to(variance.sqrt(), variance.dtype());
  }

  /** {@code sum(a * weights) / sum(weights)}. The weights have the array's shape, or the axes'. */
  public static NdArray weightedMean(NdArray array, Axes axes, NdArray given) {
    NdArray weights =
        Casts.to(laidAlong(array, axes, given), inexact(array.dtype()).promote(given.dtype()));
    NdArray total = weights.sum(axes);
    if (!ArrayHandle.of(total).isSymbolic() && total.eval().equal(0).any().toBoolean()) {
      throw new ArithmeticException("the weights of an average add up to zero");
    }
    return array.mul(weights).sum(axes).div(total);
  }

  /** Weights of the array's shape or that of its axes, so that they broadcast with it. */
  public static NdArray laidAlong(NdArray array, Axes axes, NdArray weights) {
    if (Arrays.equals(weights.shape(), array.shape())) {
      return weights;
    }
    int[] along = axes.resolve(array.ndim());
    if (!Arrays.equals(weights.shape(), Arrays.stream(along).mapToLong(array::shape).toArray())) {
      throw new IllegalArgumentException(
          "weights of shape %s do not fit %s of shape %s"
              .formatted(Shapes.format(weights.shape()), axes, Shapes.format(array.shape())));
    }
    return AxisMoves.move(
        AxisMoves.withTrailingAxes(weights, array.ndim() - along.length),
        IntStream.range(0, along.length).toArray(),
        along);
  }

  static DType inexact(DType dtype) {
    return dtype.kind().compareTo(DType.Kind.FLOAT) < 0 ? DType.FLOAT64 : dtype;
  }

  static NdArray squaredDistance(NdArray array, NdArray centre) {
    return Elementwise.apply("squared_magnitude", array.sub(centre));
  }

  /** Divides in float64, so that a count which float32 cannot hold is still exact. */
  static NdArray divide(NdArray total, NdArray count, DType dtype) {
    return Casts.to(total.div(Casts.to(count, DType.FLOAT64)), dtype);
  }

  private static NdArray average(NdArray values, Axes axes, double ddof) {
    DType dtype = values.dtype();
    AxisSet set = AxisSet.of(axes, values);
    Optional<Forms.Unfiltered> selection =
        set.bits() == 1 ? Forms.unfiltered(values) : Optional.empty();
    if (selection.isPresent()) {
      // The mask is counted in the same pass as the sum.
      NdArray count = Nd.maximum(selection.get().mask().sum().sub(ddof), 0);
      return divide(values.sum(axes, Reductions.accumulator(dtype)), count, dtype);
    }
    Fold sum = Reductions.fold(Builtin.ADD, dtype);
    long divisor = Double.doubleToRawLongBits(Math.max(set.extent(values) - ddof, 0));
    ScalarFunction finish = Functions.cached(List.of("mean", dtype), () -> quotient(dtype));
    return set.finish(
        Forms.reduce(
            dtype,
            List.of(Reductions.widened(values)),
            set.bits(),
            new Fold(sum.combiner(), finish, List.of(divisor))));
  }

  /** Takes the fields of a sum, and then the bits of a float64 divisor. */
  private static ScalarFunction quotient(DType dtype) {
    List<ScalarType> types = DTypes.element(dtype).types();
    return Overload.of(
            List.of(Reductions.accumulator(dtype), DType.INT64),
            dtype,
            (f, x) -> {
              Value divisor = x.getLast().bitcast(ScalarType.F64);
              List<Value> fields = new ArrayList<>();
              for (int i = 0; i < types.size(); i++) {
                fields.add(x.get(i).to(ScalarType.F64).div(divisor).to(types.get(i)));
              }
              return fields;
            })
        .function();
  }
}
