package dev.fuselage.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.TracedFunction;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.transform.batch.Batching;
import dev.fuselage.internal.ufunc.Casts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The derivatives that users ask for, of a function of the arrays that it is differentiated in.
 * Complex cotangents are conjugated here, as JAX has them.
 */
public final class Transformations {
  private Transformations() {}

  /** The first result, its gradient in each array, and the other results. */
  public static List<NdArray> valueAndGrad(
      UnaryOperator<List<NdArray>> function, List<NdArray> at) {
    Derivatives.Derived derived =
        Derivatives.vjp(
            function, at, results -> List.of(Nd.onesLike(scalarOf(results))), Masking.NONE);
    List<NdArray> all = new ArrayList<>(derived.results());
    all.addAll(1, conjugates(Derivatives.orZeros(derived.derivatives(), at)));
    return all;
  }

  /** The results, and then a tangent for each. */
  public static List<NdArray> jvp(
      UnaryOperator<List<NdArray>> function, List<NdArray> at, List<NdArray> tangents) {
    Derivatives.Derived derived =
        Derivatives.jvp(function, at, conformed("tangent", tangents, at), Masking.NONE);
    return Lists.concat(
        derived.results(), Derivatives.orZeros(derived.derivatives(), derived.results()));
  }

  /** The results, and then a cotangent for each array, from those of the first few results. */
  public static List<NdArray> vjp(
      UnaryOperator<List<NdArray>> function, List<NdArray> at, List<NdArray> cotangents) {
    Derivatives.Derived derived =
        Derivatives.vjp(
            function,
            at,
            results -> conjugates(conformed("cotangent", cotangents, results)),
            Masking.NONE);
    return Lists.concat(
        derived.results(), conjugates(Derivatives.orZeros(derived.derivatives(), at)));
  }

  /** The first result's Jacobian in each array, and the other results. */
  public static List<NdArray> jacobian(UnaryOperator<List<NdArray>> function, List<NdArray> at) {
    return TracedFunction.onDeviceOf(
        at,
        () -> {
          TracedFunction traced = Derivatives.trace(function, at);
          List<NdArray> jacobians = inTheBetterMode(traced, at);
          List<NdArray> others = traced.results().subList(1, traced.results().size());
          return Lists.concat(jacobians, traced.bind(at, others));
        });
  }

  /** Whether an array's dtype has a derivative, in some field at least. */
  public static boolean isDifferentiable(NdArray array) {
    return DTypes.element(array.dtype()).types().stream().anyMatch(ScalarType::isFloat);
  }

  /** A pass gives a column or a row, so the mode with fewer of them wins, if both are possible. */
  private static List<NdArray> inTheBetterMode(TracedFunction traced, List<NdArray> at) {
    NdArray result = firstOf(traced.results(), "jacobian");
    boolean takesReals = at.stream().allMatch(array -> array.dtype().isFloat());
    if (!result.dtype().isFloat() && !(result.dtype().isComplex() && takesReals)) {
      throw new DTypeException(
          "jacobian needs a first result of floats, or a complex one of real arguments, not "
              + result.dtype()
              + (result.dtype().isComplex() ? "; take its real and imaginary parts apart" : ""));
    }
    if (takesReals
        && (result.dtype().isComplex()
            || at.stream().mapToLong(NdArray::size).sum() < result.size())) {
      return byColumns(traced, at);
    }
    try {
      return byRows(traced, at);
    } catch (NotDifferentiableException inReverse) {
      if (!takesReals) {
        throw inReverse;
      }
      return byColumns(traced, at); // a loop of unknown length has only forward mode
    }
  }

  private static List<NdArray> byColumns(TracedFunction traced, List<NdArray> at) {
    NdArray result = traced.results().getFirst();
    List<NdArray> jacobians = new ArrayList<>();
    for (NdArray array : at) {
      int index = jacobians.size();
      UnaryOperator<List<NdArray>> column =
          unit -> {
            List<@Nullable NdArray> tangents = Derivatives.nulls(at.size());
            tangents.set(index, unit.getFirst());
            return Derivatives.orZeros(
                Derivatives.jvp(firstResultOf(traced), at, tangents, Masking.NONE).derivatives(),
                List.of(result));
          };
      NdArray columns = overUnits(array, column).getFirst();
      // As reverse mode gives it, so that the dtype does not depend on the sizes.
      columns = result.dtype().isComplex() ? columns : Casts.to(columns, array.dtype());
      jacobians.add(Nd.moveaxis(columns, 0, -1).reshape(shapeOfJacobian(result, array)));
    }
    return jacobians;
  }

  private static List<NdArray> byRows(TracedFunction traced, List<NdArray> at) {
    NdArray result = traced.results().getFirst();
    List<NdArray> rows =
        overUnits(result, unit -> vjp(firstResultOf(traced), at, unit).subList(1, 1 + at.size()));
    return IntStream.range(0, at.size())
        .mapToObj(i -> rows.get(i).reshape(shapeOfJacobian(result, at.get(i))))
        .toList();
  }

  private static UnaryOperator<List<NdArray>> firstResultOf(TracedFunction traced) {
    return arguments -> traced.bind(arguments, traced.results().subList(0, 1));
  }

  /** Applies a function to each array of this shape that has a 1 among zeros. */
  private static List<NdArray> overUnits(NdArray like, UnaryOperator<List<NdArray>> function) {
    long[] column = new long[1 + like.ndim()];
    Arrays.fill(column, 1);
    column[0] = like.size();
    NdArray units = Forms.positions(column).equal(Forms.positions(like.shape()));
    return Batching.vmap(
        function, List.of(units.astype(like.dtype())), BitSet.valueOf(new long[] {1}));
  }

  private static long[] shapeOfJacobian(NdArray result, NdArray argument) {
    return LongStream.concat(Arrays.stream(result.shape()), Arrays.stream(argument.shape()))
        .toArray();
  }

  private static NdArray scalarOf(List<NdArray> results) {
    NdArray first = firstOf(results, "grad");
    if (first.ndim() > 0 || !first.dtype().isFloat()) {
      throw new DTypeException(
          "grad needs a first result that is one real float, but it is %s of shape %s; %s"
              .formatted(
                  first.dtype(),
                  Shapes.format(first.shape()),
                  first.ndim() > 0 ? "sum it, or use jacobian" : "convert it, or use jvp"));
    }
    return first;
  }

  private static NdArray firstOf(List<NdArray> results, String transformation) {
    if (results.isEmpty()) {
      throw new IllegalArgumentException(transformation + " needs a result, but there is none");
    }
    return results.getFirst();
  }

  /** Each seed in its value's dtype. Only a number is broadcast. */
  private static List<NdArray> conformed(String kind, List<NdArray> seeds, List<NdArray> values) {
    if (seeds.size() > values.size()) {
      throw new IllegalArgumentException(
          "there are %d %ss for %d results".formatted(seeds.size(), kind, values.size()));
    }
    List<NdArray> all = new ArrayList<>();
    for (NdArray seed : seeds) {
      NdArray value = values.get(all.size());
      String mismatch =
          "%s %d is %s of shape %s, but its value is %s of shape %s"
              .formatted(
                  kind,
                  all.size(),
                  seed.dtype(),
                  Shapes.format(seed.shape()),
                  value.dtype(),
                  Shapes.format(value.shape()));
      if (seed.dtype().isComplex() && !value.dtype().isComplex()) {
        throw new DTypeException(mismatch);
      }
      if (seed.ndim() > 0 && !Arrays.equals(seed.shape(), value.shape())) {
        throw new IllegalArgumentException(mismatch);
      }
      all.add(Casts.to(seed, value.dtype()).broadcastTo(value.shape()));
    }
    return all;
  }

  private static List<NdArray> conjugates(List<NdArray> arrays) {
    return arrays.stream().map(array -> array.dtype().isComplex() ? array.conj() : array).toList();
  }
}
