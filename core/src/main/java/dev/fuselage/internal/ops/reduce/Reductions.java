package dev.fuselage.internal.ops.reduce;

import static java.util.Objects.requireNonNull;

import dev.fuselage.Axes;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.ElementFunction;
import dev.fuselage.internal.ufunc.Folding;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.internal.ufunc.Requirement;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Folds an array with a binary element function: a ufunc's {@code reduce} and {@code accumulate}.
 */
public final class Reductions {
  /**
   * For each built-in that commutes, by the dtype of its operand. A lost race only repeats the
   * work.
   */
  private static final Map<Builtin, @Nullable Usual[]> USUAL = new ConcurrentHashMap<>();

  /** How an array of numbers is folded where no dtype is asked for. */
  private record Usual(DType dtype, Fold fold) {}

  private Reductions() {}

  /** Reduces along {@code axes}; a null dtype is NumPy's default for the function. */
  public static NdArray reduce(
      ElementFunction function, NdArray array, Axes axes, @Nullable DType wanted) {
    AxisSet set = AxisSet.of(axes, array);
    Usual usual = wanted == null ? usual(function, array.dtype()) : null;
    DType dtype = usual != null ? usual.dtype : resultType(function, array.dtype(), wanted);
    NdArray values = Casts.to(array, dtype);
    NdArray tracedMask =
        function.neutral() == null || function.identity() != null ? null : set.tracedMaskOf(values);
    if (function.identity() == null && tracedMask == null) {
      set.requireElements(values, function.name());
    }
    if (function.neutral() != null) {
      Fold fold = usual != null ? usual.fold : fold(function, dtype);
      NdArray total = set.finish(Forms.reduce(dtype, List.of(widened(values)), set.bits(), fold));
      return tracedMask == null
          ? total
          : new Requirement(
                  function.name() + " has no identity, so it cannot reduce an empty selection")
              .guard(total, tracedMask.any());
    }
    if (set.count() > 1 && function instanceof Builtin) {
      throw new IllegalArgumentException(
          function.name()
              + " depends on the order of its operands, so it reduces one axis, not "
              + set.count());
    }
    Folding folding = leftToRight(function, dtype);
    return set.finish(
        set.count() == 1
            ? folding.reduce(dtype, List.of(values), set.first())
            : folding
                .reduce(dtype, List.of(asRows(values, set)), 1)
                .reshape(Shapes.reduced(values.shape(), set.bits())));
  }

  /** The running results along {@code axis}; a null dtype is NumPy's default for the function. */
  public static NdArray accumulate(
      ElementFunction function, NdArray array, int axis, @Nullable DType wanted) {
    int along = Axes.resolve(axis, array.ndim());
    Usual usual = wanted == null ? usual(function, array.dtype()) : null;
    DType dtype = usual != null ? usual.dtype : resultType(function, array.dtype(), wanted);
    NdArray values = Casts.to(array, dtype);
    return function.neutral() == null
        ? leftToRight(function, dtype).scan(dtype, List.of(values), along)
        : Forms.scan(
            dtype,
            List.of(widened(values)),
            along,
            usual != null ? usual.fold : fold(function, dtype),
            List.of());
  }

  /** Folds in float32 for float16, which would lose whole terms. */
  static DType accumulator(DType dtype) {
    return dtype == DType.FLOAT16 ? DType.FLOAT32 : dtype;
  }

  static NdArray widened(NdArray values) {
    return Casts.to(values, accumulator(values.dtype()));
  }

  /** How a commutative function folds the accumulators of {@code dtype}. */
  static Fold fold(ElementFunction function, DType dtype) {
    DType accumulator = accumulator(dtype);
    ScalarFunction operator = function.on(accumulator).function();
    Combiner combiner =
        new Combiner(operator, requireNonNull(function.neutral()).bits(accumulator));
    return new Fold(combiner, Casts.function(accumulator, dtype), List.of());
  }

  private static @Nullable Usual usual(ElementFunction function, DType given) {
    if (!(function instanceof Builtin builtin)
        || builtin.neutral() == null
        || given instanceof StructType) {
      return null;
    }
    @Nullable Usual[] byDType = USUAL.get(builtin);
    if (byDType == null) {
      byDType = new Usual[DTypes.INDEXES];
      USUAL.put(builtin, byDType);
    }
    Usual usual = byDType[DTypes.indexOf(given)];
    if (usual == null) {
      DType dtype = resultType(builtin, given, null);
      usual = new Usual(dtype, fold(builtin, dtype));
      byDType[DTypes.indexOf(given)] = usual;
    }
    return usual;
  }

  private static Folding leftToRight(ElementFunction function, DType dtype) {
    return new Folding(closed(function, dtype), false);
  }

  /** The function of two operands of {@code dtype}, which it gives too. */
  static Overload closed(ElementFunction function, DType dtype) {
    Overload operator = function.on(dtype);
    return operator.around(
        List.of(dtype, dtype),
        dtype,
        (inner, x) ->
            inner.apply(
                x.get(0).getFirst().builder().constant(true),
                Casts.convert(x.get(0), dtype, operator.parameters().get(0)),
                Casts.convert(x.get(1), dtype, operator.parameters().get(1))));
  }

  static DType resultType(ElementFunction function, DType given, @Nullable DType wanted) {
    if (function.arity() != 2) {
      throw new IllegalArgumentException(
          "only a binary function can reduce or accumulate, which " + function.name() + " is not");
    }
    boolean widens = function == Builtin.ADD || function == Builtin.MULTIPLY;
    DType operand = wanted != null ? wanted : widens ? sumType(given) : given;
    DType result = function.on(operand).result();
    Overload closed = function.on(result);
    boolean compares =
        function instanceof Builtin builtin && builtin.compares() && operand != DType.BOOL;
    if (compares || (wanted != null && !result.equals(wanted)) || !closed.result().equals(result)) {
      throw new DTypeException(
          function.name() + " cannot fold " + operand + ", since it gives " + result);
    }
    return result;
  }

  private static DType sumType(DType dtype) {
    return switch (dtype.kind()) {
      case BOOL, SIGNED -> DType.INT64;
      case UNSIGNED -> DType.UINT64;
      default -> dtype;
    };
  }

  /** One row for each result, holding its elements in C order. */
  private static NdArray asRows(NdArray values, AxisSet set) {
    int[] order = new int[values.ndim()];
    int kept = 0;
    int reduced = order.length - set.count();
    for (int axis = 0; axis < order.length; axis++) {
      order[Shapes.has(set.bits(), axis) ? reduced++ : kept++] = axis;
    }
    return values
        .transpose(order)
        .reshape(Shapes.size(values.shape(), ~set.bits()), set.extent(values));
  }
}
