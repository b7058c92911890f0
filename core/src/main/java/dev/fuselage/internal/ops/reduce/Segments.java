package dev.fuselage.internal.ops.reduce;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.index.Coordinates;
import dev.fuselage.internal.ops.index.IndexedArray;
import dev.fuselage.internal.ops.index.Offsets;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.ElementFunction;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A ufunc's {@code reduceat}: each result is a loop over one stretch of an axis. */
public final class Segments {
  /** Where order is free, so many terms are folded apart, which keeps a long float sum accurate. */
  private static final long BLOCK = 256;

  private Segments() {}

  /** A null dtype is NumPy's default for the function. */
  public static NdArray reduce(
      ElementFunction function,
      NdArray array,
      Object indices,
      int wantedAxis,
      @Nullable DType wanted) {
    if (array.ndim() == 0) {
      throw new DTypeException("reduceat needs an array with at least one axis");
    }
    int axis = Axes.resolve(wantedAxis, array.ndim());
    DType dtype = Reductions.resultType(function, array.dtype(), wanted);
    NdArray starts = starts(indices, axis, array.shape(axis));
    long[] shape = array.shape();
    shape[axis] = starts.size();
    if (Shapes.size(shape) == 0) {
      return Nd.zeros(dtype, shape);
    }
    NdArray stops = Nd.concatenate(starts.slice("1:"), Nd.full(new long[] {1}, array.shape(axis)));
    NdArray values = Reductions.widened(Casts.to(array, dtype));
    Layout layout = ArrayHandle.of(values).layout();
    long[] along = Shapes.reduced(shape, ~(1L << axis));
    NdArray firsts =
        Offsets.of(layout.slice(axis, 0, 1, 1)).add(starts.reshape(along).mul(layout.stride(axis)));
    NdArray counts = stops.sub(starts).reshape(along);
    Overload loop = loop(function, values.dtype()).withTable(values);
    return Casts.to(loop.map(List.of(firsts, counts, Constants.of(layout.stride(axis)))), dtype);
  }

  private static NdArray starts(Object indices, int axis, long extent) {
    NdArray starts = Coordinates.integers(indices);
    if (starts.ndim() != 1) {
      throw new IllegalArgumentException(
          "reduceat takes a vector of indices, not shape " + Shapes.format(starts.shape()));
    }
    // Nothing counts from the end here. As unsigned, a negative index is out of range.
    return Offsets.along(starts.astype(DType.UINT64), axis, extent, 1);
  }

  /** Takes the offset of the first term, the number of terms, and their stride. */
  private static Overload loop(ElementFunction function, DType dtype) {
    Overload operator = Reductions.closed(function, dtype);
    IndexedArray table = new IndexedArray(operator.captures().tableCount(), dtype);
    boolean blocks = function.neutral() != null && (dtype.isFloat() || dtype.isComplex());
    Supplier<Overload> build =
        () ->
            operator.around(
                Collections.nCopies(3, DType.INT64),
                dtype,
                (inner, x) -> {
                  Value count = x.get(1).getFirst();
                  Terms terms =
                      (active, at) ->
                          table.load(active, x.get(0).getFirst().add(at.mul(x.get(2).getFirst())));
                  Terms fours = paired(inner, paired(inner, terms, 1, count), 2, count);
                  Terms totals =
                      (active, at) -> fold(inner, fours, active, at, at.add(BLOCK).min(count), 4);
                  Value always = count.builder().constant(true);
                  return blocks
                      ? fold(inner, totals, always, count.like(0), count, BLOCK)
                      : fold(inner, terms, always, count.like(0), count, 1);
                });
    return function instanceof Builtin
        ? Functions.cached(List.of("reduceat", function.name(), dtype), build)
        : build.get();
  }

  private interface Terms {
    List<Value> get(Value active, Value position);
  }

  /** Each term with the one some way on, if there is one, so that fewer wait for the total. */
  private static Terms paired(Overload.Inner operator, Terms terms, long gap, Value count) {
    return (active, at) -> {
      Value hasNext = active.and(at.add(gap).lt(count));
      List<Value> first = terms.get(active, at);
      List<Value> both = operator.apply(hasNext, first, terms.get(hasNext, at.add(gap)));
      return hasNext.select(both, first);
    };
  }

  /** Folds the term at {@code from} with those after it that come before {@code to}. */
  private static List<Value> fold(
      Overload.Inner operator, Terms terms, Value guard, Value from, Value to, long step) {
    List<Value> initial = new ArrayList<>(terms.get(guard, from));
    int fields = initial.size();
    initial.add(from.add(step));
    return guard
        .builder()
        .loop(
            guard.and(from.add(step).lt(to)),
            initial,
            (active, state) -> {
              Value at = state.getLast();
              List<Value> next =
                  new ArrayList<>(
                      operator.apply(active, state.subList(0, fields), terms.get(active, at)));
              next.add(at.add(step));
              return new FunctionBuilder.Next(at.add(step).lt(to), next);
            })
        .subList(0, fields);
  }
}
