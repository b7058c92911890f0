package dev.fuselage.internal.ops.reduce;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.ShortExtremes;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.internal.ufunc.Neutral;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds where the least or the greatest element is: the first of equals, and any NaN before all.
 */
public enum Extremes {
  LEAST("argmin", "less_equal", Neutral.HIGHEST),
  GREATEST("argmax", "greater_equal", Neutral.LOWEST);

  private final String operation;
  private final String holds;
  private final Neutral worst;

  Extremes(String operation, String holds, Neutral worst) {
    this.operation = operation;
    this.holds = holds;
    this.worst = worst;
  }

  /** Positions along one axis, or counted in C order over several. */
  public NdArray find(NdArray array, Axes axes) {
    AxisSet set = AxisSet.of(axes, array);
    set.requireElements(array, operation);
    if (ShortExtremes.find(array, set.bits(), this == GREATEST) instanceof NdArray found) {
      return set.finish(found);
    }
    NdArray values = Reductions.widened(array);
    NdArray positions = Forms.positions(Shapes.reduced(array.shape(), ~set.bits()));
    Fold fold = Functions.cached(List.of(operation, values.dtype()), () -> fold(values.dtype()));
    return set.finish(Forms.reduce(DType.INT64, List.of(values, positions), set.bits(), fold));
  }

  /** The same among the elements that are not NaN, of which each result needs one. */
  public NdArray findSkippingNaN(NdArray array, Axes axes) {
    if (!NanReductions.mayHoldNaN(array)) {
      return find(array, axes);
    }
    double loser = this == LEAST ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    NdArray found = find(Nd.where(array.isnan(), loser, array), axes);
    if (!ArrayHandle.of(array).isSymbolic() && array.isnan().all(axes).any().toBoolean()) {
      throw new IllegalArgumentException("nan" + operation + " met a slice that is all NaN");
    }
    return found;
  }

  private Fold fold(DType dtype) {
    List<ScalarType> tuple = new ArrayList<>(DTypes.element(dtype).types());
    tuple.add(ScalarType.I64);
    List<Long> identity = new ArrayList<>(worst.bits(dtype));
    identity.add(Long.MAX_VALUE);
    List<DType> pair = List.of(dtype, DType.INT64, dtype, DType.INT64);
    ScalarFunction better =
        Overload.of(
                pair,
                dtype,
                (f, x) ->
                    better(dtype, x.subList(0, tuple.size()), x.subList(tuple.size(), x.size())))
            .function();
    return new Fold(
        new Combiner(better, List.copyOf(identity)),
        ScalarFunction.of(tuple, (f, x) -> List.of(x.getLast())),
        List.of());
  }

  private List<Value> better(DType dtype, List<Value> a, List<Value> b) {
    int fields = a.size() - 1;
    List<Value> first = a.subList(0, fields);
    List<Value> second = b.subList(0, fields);
    Value aIsNaN = Builtin.named("isnan").inline(dtype, first).getFirst();
    Value bIsNaN = Builtin.named("isnan").inline(dtype, second).getFirst();
    Value aHolds =
        Builtin.named(holds).inline(dtype, Lists.concat(first, second)).getFirst().or(aIsNaN);
    Value bHolds =
        Builtin.named(holds).inline(dtype, Lists.concat(second, first)).getFirst().or(bIsNaN);
    // Each side holds against a tie, and a NaN against anything.
    Value keepsB = bHolds.and(aHolds.and(a.getLast().lt(b.getLast())).not());
    List<Value> chosen = new ArrayList<>();
    for (int i = 0; i < a.size(); i++) {
      chosen.add(keepsB.select(b.get(i), a.get(i)));
    }
    return chosen;
  }
}
