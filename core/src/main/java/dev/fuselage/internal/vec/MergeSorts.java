package dev.fuselage.internal.vec;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Columns;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.ops.index.IndexedArray;
import dev.fuselage.internal.ops.index.Offsets;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Captures;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts by a relation that tells whether one element comes before another. */
final class MergeSorts {
  private MergeSorts() {}

  /** The stable order of a vector. */
  static NdArray argsort(Overload before, NdArray vector) {
    if (Words.isWide(vector.dtype())) {
      // Offsets are sorted in the records' place, so that only the fields compared are loaded.
      NdArray table = before.captures().readable(vector);
      return argsort(ofOffsets(before, table), Offsets.of(ArrayHandle.of(table).layout()));
    }
    if (vector.dtype() instanceof StructType && before.captures().fallback() == null) {
      return argsortByUsedScalars(before, vector);
    }
    return argsort(before.function(), before.captures(), List.of(vector));
  }

  /** Each pass of a merge sort moves all that it is given, so it gets only what is compared. */
  private static NdArray argsortByUsedScalars(Overload before, NdArray structs) {
    ScalarFunction function = before.function();
    List<NdArray> columns = Columns.lazy(structs);
    int count = columns.size();
    BitSet used = function.usedParameters();
    int[] kept =
        IntStream.range(0, count).filter(i -> used.get(i) || used.get(count + i)).toArray();
    if (kept.length == 0 || kept.length == count) {
      return argsort(function, before.captures(), List.of(structs));
    }
    IntPredicate isKept = i -> i >= 2 * count || Arrays.binarySearch(kept, i % count) >= 0;
    return argsort(
        Functions.cached(
            List.of("compared scalars", function, count), () -> keeping(function, isKept)),
        before.captures(),
        Arrays.stream(kept).mapToObj(columns::get).toList());
  }

  private static ScalarFunction keeping(ScalarFunction function, IntPredicate isKept) {
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> arguments = new ArrayList<>();
    for (ScalarType type : function.parameters()) {
      arguments.add(
          isKept.test(arguments.size()) ? builder.parameter(type) : builder.fromBits(type, 0));
    }
    return builder.build(
        builder.inline(function, arguments, builder.constant(true), table -> table));
  }

  private static NdArray argsort(ScalarFunction before, Captures captures, List<NdArray> keys) {
    Algorithm sort =
        new Algorithm.ArgsortBy(before, captures.scalars().size(), captures.tableCount());
    return captures.build(
        keys,
        inputs ->
            Forms.call(
                DType.INT64,
                keys.getFirst().shape(),
                sort,
                Stream.concat(captures.after(inputs).stream(), captures.tables().stream())
                    .toList()));
  }

  private static Overload ofOffsets(Overload relation, NdArray vector) {
    IndexedArray elements = new IndexedArray(relation.captures().tableCount(), vector.dtype());
    return relation
        .around(
            List.of(DType.INT64, DType.INT64),
            DType.BOOL,
            (inner, x) -> {
              Value always = x.getFirst().getFirst().builder().constant(true);
              return List.of(
                  inner.test(
                      elements.load(always, x.get(0).getFirst()),
                      elements.load(always, x.get(1).getFirst())));
            })
        .withTable(vector);
  }
}
