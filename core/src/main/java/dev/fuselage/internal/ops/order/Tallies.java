package dev.fuselage.internal.ops.order;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Neutral;
import dev.fuselage.type.Casting;
import dev.fuselage.type.DType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sums into numbered bins. */
public final class Tallies {
  private Tallies() {}

  /**
   * The sum of the values for each bin. Bin numbers are under {@code count}; a negative one is
   * skipped.
   */
  public static NdArray add(long count, NdArray bins, NdArray values) {
    DType dtype = values.dtype();
    Combiner sum = new Combiner(Builtin.ADD.on(dtype).function(), Neutral.ZERO.bits(dtype));
    return Forms.scatter(
        Nd.zeros(dtype, count), Casts.to(bins, DType.INT64).mul(dtype.byteSize()), values, sum);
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
        weights == null ? Constants.of(1) : Casts.to(weightsOf(bins, weights), DType.FLOAT64);
    if (bins.size() == 0) {
      return Nd.zeros(values.dtype(), minLength);
    }
    if (minLength > 0 && minLength < bins.size()) {
      // The length given is usually enough. One more bin counts the strays, and saves a pass to
      // find the range.
      NdArray stray = numbers.less(0).logicalOr(numbers.greaterEqual(minLength));
      NdArray sums =
          add(minLength + 1, Nd.where(stray, minLength, numbers), Nd.where(stray, 1, values));
      if (!sums.get(-1).toBoolean()) {
        return sums.slice(Index.to(-1));
      }
    }
    NdArray lowest = numbers.min();
    NdArray highest = numbers.max();
    Nd.eval(lowest, highest);
    if (lowest.toLong() < 0) {
      throw new IllegalArgumentException(
          "bincount takes no negative values, and one is " + lowest.toLong());
    }
    long count = Math.max(Math.addExact(highest.toLong(), 1), minLength);
    // Wrapped memory may change before the counts are computed.
    return add(count, Nd.where(numbers.less(count), numbers.maximum(-1), -1), values);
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
