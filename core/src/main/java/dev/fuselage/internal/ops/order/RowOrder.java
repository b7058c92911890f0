package dev.fuselage.internal.ops.order;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.ops.index.IndexedArray;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.type.DType;
import java.util.Collections;
import java.util.List;

/** Sorts the rows of a matrix as a dictionary does words. */
public final class RowOrder {
  private RowOrder() {}

  /** The stable order of the rows. A comparison reads only as far as they agree. */
  public static NdArray argsort(NdArray matrix) {
    if (matrix.size() == 0) {
      return Forms.positions(matrix.shape(0));
    }
    NdArray keys = Words.isWide(matrix.dtype()) ? ranks(matrix) : matrix;
    DType dtype = keys.dtype();
    long[] strides = keys.strides();
    ScalarFunction before =
        Functions.cached(
            List.of("row before", dtype),
            () ->
                ScalarFunction.of(
                    Collections.nCopies(4, ScalarType.I64), (f, x) -> compare(dtype, f, x)));
    return Forms.call(
        DType.INT64,
        new long[] {keys.shape(0)},
        new Algorithm.ArgsortBy(before, 2, DTypes.element(dtype).fieldCount()),
        List.of(
            Forms.positions(keys.shape(0)).mul(strides[0]),
            Constants.of(keys.shape(1)),
            Constants.of(strides[1]),
            keys));
  }

  private static NdArray ranks(NdArray structs) {
    return WideOrder.ranks(structs.ravel()).reshape(structs.shape());
  }

  /** Takes the offsets of two rows, their length, and the stride along them. */
  private static List<Value> compare(DType dtype, FunctionBuilder f, List<Value> x) {
    IndexedArray table = new IndexedArray(0, dtype);
    return f.loop(
            f.constant(true),
            List.of(f.constant(false), f.constant(ScalarType.I64, 0)),
            (active, state) -> {
              Value along = state.get(1).mul(x.get(3));
              List<Value> a = table.load(active, x.get(0).add(along));
              List<Value> b = table.load(active, x.get(1).add(along));
              Value less = SortOrder.before(dtype, a, b);
              Value isTied = less.or(SortOrder.before(dtype, b, a)).not();
              Value next = state.get(1).add(1);
              return new FunctionBuilder.Next(isTied.and(next.lt(x.get(2))), List.of(less, next));
            })
        .subList(0, 1);
  }
}
