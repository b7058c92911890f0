package dev.fuselage.internal.ops.order;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Side;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.index.IndexedArray;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.util.List;

/** Bisection in a sorted vector, and what is built on it. */
public final class Searching {
  private Searching() {}

  /** Tells whether the element at a position lies before the place that is sought. */
  @FunctionalInterface
  public interface Probe {
    Value liesBefore(Value active, Value position);
  }

  /**
   * The first position under {@code length} at which {@code probe} is false, or else the length.
   */
  public static Value bisect(Value length, Probe probe) {
    return length
        .builder()
        .loop(
            length.gt(0),
            List.of(length.like(0), length),
            (active, bounds) -> {
              Value middle = bounds.get(0).add(bounds.get(1)).shiftRight(1);
              Value goesOn = probe.liesBefore(active, middle);
              Value low = goesOn.select(middle.add(1), bounds.get(0));
              Value high = goesOn.select(bounds.get(1), middle);
              return new FunctionBuilder.Next(low.lt(high), List.of(low, high));
            })
        .getFirst();
  }

  public static NdArray places(NdArray sorted, Object wanted, Side side) {
    requireVector(sorted, "the sorted array");
    NdArray values = Arguments.array(wanted);
    DType dtype = sorted.dtype().promote(values.dtype());
    if (Words.isWide(dtype)) {
      NdArray ranks = WideOrder.ranks(Nd.concatenate(sorted, values.ravel()));
      NdArray sought = ranks.slice(Index.from(sorted.size())).reshape(values.shape());
      return places(ranks.slice(Index.to(sorted.size())), sought, side);
    }
    ArrayHandle table = ArrayHandle.of(Casts.to(sorted, dtype));
    ScalarFunction search =
        Functions.cached(List.of("searchsorted", dtype, side), () -> search(dtype, side));
    return Forms.map(
        DType.INT64,
        search,
        List.of(
            Constants.of(table.size()),
            Constants.of(table.layout().stride(0)),
            Casts.to(values, dtype)),
        List.of(table));
  }

  static void requireVector(NdArray array, String name) {
    if (array.ndim() != 1) {
      throw new IllegalArgumentException(
          name + " must have one axis, not the shape " + Shapes.format(array.shape()));
    }
  }

  /** Takes the table's length and stride, and the value. */
  private static ScalarFunction search(DType dtype, Side side) {
    return Overload.of(
            List.of(DType.INT64, DType.INT64, dtype),
            DType.INT64,
            (f, x) -> {
              List<Value> value = x.subList(2, x.size());
              return List.of(
                  bisect(
                      x.get(0),
                      (active, position) -> {
                        List<Value> element =
                            new IndexedArray(0, dtype).load(active, position.mul(x.get(1)));
                        return side == Side.LEFT
                            ? SortOrder.before(dtype, element, value)
                            : SortOrder.before(dtype, value, element).not();
                      }));
            })
        .function();
  }
}
