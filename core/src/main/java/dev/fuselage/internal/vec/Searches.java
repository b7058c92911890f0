package dev.fuselage.internal.vec;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Side;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.ops.index.IndexedArray;
import dev.fuselage.internal.ops.order.Searching;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Folding;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds positions in vectors. */
public final class Searches {
  private static final long FIRST_PART = Threshold.FIRST_SEARCHED.value();

  private Searches() {}

  /**
   * The first position at which a mask is true, or -1. It looks in growing parts, so an early match
   * is cheap.
   */
  public static long firstTrue(NdArray mask) {
    for (long start = 0, length = FIRST_PART; start < mask.size(); start += length, length *= 4) {
      NdArray part = mask.slice(Index.range(start, start + length));
      long found = Nd.where(part, Forms.positions(part.size()), Long.MAX_VALUE).min().toLong();
      if (found != Long.MAX_VALUE) {
        return start + found;
      }
    }
    return -1;
  }

  /** The first position at which two vectors are not the same, or at which only one has ended. */
  public static long mismatch(Overload same, NdArray a, NdArray b) {
    Index common = Index.to(Math.min(a.size(), b.size()));
    long found = firstTrue(same.map(List.of(a.slice(common), b.slice(common))).logicalNot());
    return found >= 0 || a.size() == b.size() ? found : Math.min(a.size(), b.size());
  }

  /** The position of the first element that none comes before, or -1 if there are none. */
  public static long least(Overload before, NdArray vector) {
    if (vector.size() == 0) {
      return -1;
    }
    DType dtype = vector.dtype();
    Overload lesser =
        Derived.around(
            "lesser",
            before,
            List.of(dtype, DType.INT64, dtype, DType.INT64),
            dtype,
            (inner, x) -> {
              Value later = inner.test(x.get(2), x.get(0));
              return Stream.concat(
                      later.select(x.get(2), x.get(0)).stream(),
                      later.select(x.get(3), x.get(1)).stream())
                  .toList();
            });
    return new Folding(lesser, true)
        .reduce(DType.INT64, List.of(vector, Forms.positions(vector.size())), 0)
        .toLong();
  }

  /** For each value, the first place in {@code sorted} where it could go, or the last. */
  public static NdArray bounds(Overload before, NdArray sorted, NdArray values, Side side) {
    return bisect(
        before,
        sorted,
        List.of(values),
        (inner, active, element, value) ->
            side == Side.LEFT
                ? inner.apply(active, element, value).getFirst()
                : inner.apply(active, value, element).getFirst().not());
  }

  /** The length of the leading elements that pass a test, which none of the others does. */
  public static long partitionPoint(Overload test, NdArray vector) {
    return bisect(
            test,
            vector,
            List.of(),
            (inner, active, element, _) -> inner.apply(active, element, List.of()).getFirst())
        .toLong();
  }

  /**
   * The positions in the two sorted vectors, joined, that merge them. Of equal elements the first
   * vector's come first.
   */
  public static NdArray mergeOrder(Overload before, NdArray first, NdArray second) {
    NdArray places =
        Nd.concatenate(
            bounds(before, second, first, Side.LEFT).add(Forms.positions(first.size())),
            bounds(before, first, second, Side.RIGHT).add(Forms.positions(second.size())));
    return Forms.scatter(
        Nd.zeros(DType.INT64, places.size()),
        places.mul(Long.BYTES),
        Forms.positions(places.size()),
        null);
  }

  private interface Probe {
    Value liesBefore(Overload.Inner inner, Value active, List<Value> element, List<Value> value);
  }

  private static NdArray bisect(
      Overload function, NdArray vector, List<NdArray> values, Probe probe) {
    NdArray table = function.captures().readable(vector);
    List<NdArray> operands =
        new ArrayList<>(
            List.of(
                Constants.of(table.size()),
                Constants.of(ArrayHandle.of(table).layout().stride(0))));
    operands.addAll(values);
    IndexedArray elements = new IndexedArray(function.captures().tableCount(), table.dtype());
    return function
        .around(
            operands.stream().map(NdArray::dtype).toList(),
            DType.INT64,
            (inner, x) ->
                List.of(
                    Searching.bisect(
                        x.get(0).getFirst(),
                        (active, position) ->
                            probe.liesBefore(
                                inner,
                                active,
                                elements.load(active, position.mul(x.get(1).getFirst())),
                                x.getLast()))))
        .withTable(table)
        .map(operands);
  }
}
