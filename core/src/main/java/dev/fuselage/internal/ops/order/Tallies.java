package dev.fuselage.internal.ops.order;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.ShortCounts;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.internal.ufunc.Neutral;
import dev.fuselage.internal.ufunc.Requirement;
import dev.fuselage.type.Casting;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums into numbered bins. */
public final class Tallies {
  private static final Failure STRAY = _ -> new Stray();

  /** Gives a bin's number, and fails unless that is under a count. */
  private static final ScalarFunction WITHIN =
      ScalarFunction.of(
          List.of(ScalarType.I64, ScalarType.I64),
          (f, x) -> {
            f.failIf(x.get(0).to(ScalarType.U64).ge(x.get(1).to(ScalarType.U64)), STRAY);
            return List.of(x.get(0));
          });

  /**
   * The offset of an 8-byte bin under a count. Wrapped memory may have changed since that was
   * found.
   */
  private static final ScalarFunction OFFSET_OR_SKIP =
      ScalarFunction.of(
          List.of(ScalarType.I64, ScalarType.I64),
          (f, x) ->
              List.of(
                  x.get(0)
                      .to(ScalarType.U64)
                      .lt(x.get(1).to(ScalarType.U64))
                      .select(x.get(0).mul(Long.BYTES), x.get(0).like(-1))));

  private static final class Stray extends RuntimeException {}

  private Tallies() {}

  /**
   * The sum of the values for each bin. Bin numbers are under {@code count}; a negative one is
   * skipped.
   */
  public static NdArray add(long count, NdArray bins, NdArray values) {
    DType dtype = values.dtype();
    return Forms.scatter(
        Nd.zeros(dtype, count),
        Casts.to(bins, DType.INT64).mul(dtype.byteSize()),
        values,
        sumOf(dtype));
  }

  public static NdArray bincount(NdArray bins, @Nullable NdArray weights, long minLength) {
    Searching.requireVector(bins, "the bins");
    if (bins.size() > 0) {
      Casts.require(bins.dtype(), DType.INT64, Casting.SAME_KIND, "the bins");
    }
    if (minLength < 0) {
      throw new IllegalArgumentException("the least length cannot be negative: " + minLength);
    }
    NdArray numbers = Casts.to(bins, DType.INT64);
    NdArray values =
        weights == null
            ? Constants.of(1)
            : Arguments.float64(weightsOf(bins, weights), "the weights");
    if (bins.size() == 0) {
      return Nd.zeros(values.dtype(), minLength);
    }
    if (weights == null && ShortCounts.of(numbers, minLength) instanceof NdArray counts) {
      return counts;
    }
    if (minLength > 0 && ArrayHandle.of(numbers).isSymbolic()) {
      NdArray fits = numbers.greaterEqual(0).logicalAnd(numbers.less(minLength));
      Requirement within =
          new Requirement("a traced bincount takes values from 0 to under its least length");
      return add(minLength, within.guard(numbers.clip(0, minLength - 1), fits), values);
    }
    if (minLength > 0 && minLength < bins.size() && !ArrayHandle.of(values).isSymbolic()) {
      // The length given is usually enough, and trying it saves a pass to find the range.
      try {
        return add(
                minLength,
                Forms.map(DType.INT64, WITHIN, List.of(numbers, Constants.of(minLength))),
                values)
            .eval();
      } catch (Stray _) {
        // Find the range after all.
      }
    }
    // As unsigned, a negative number is greater than all others.
    long highest = numbers.view(DType.UINT64).max().at().getLong();
    if (highest < 0) {
      throw new IllegalArgumentException(
          "bincount takes no negative values, and one is " + numbers.min().toLong());
    }
    long count = Math.max(Math.addExact(highest, 1), minLength);
    NdArray offsets = Forms.map(DType.INT64, OFFSET_OR_SKIP, List.of(numbers, Constants.of(count)));
    return Forms.scatter(Nd.zeros(values.dtype(), count), offsets, values, sumOf(values.dtype()));
  }

  public static Combiner sumOf(DType dtype) {
    return Functions.cached(
        List.of("tally", dtype),
        () -> new Combiner(Builtin.ADD.on(dtype).function(), Neutral.ZERO.bits(dtype)));
  }

  static NdArray weightsOf(NdArray array, NdArray weights) {
    if (!Arrays.equals(array.shape(), weights.shape())) {
      throw new IllegalArgumentException(
          "weights of shape "
              + Shapes.format(weights.shape())
              + " do not match shape "
              + Shapes.format(array.shape()));
    }
    return weights;
  }
}
