package dev.fuselage.internal.random;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * The distributions whose draw is a vector, which lies along a last axis. Bad arguments are refused
 * before they use up a key.
 */
public final class Multivariate {
  /** NumPy's allowance for the rounding of probabilities. */
  private static final double GREATEST_TOTAL = 1 + 1e-12;

  private Multivariate() {}

  /** Gamma draws over their sum, by way of logarithms, since all of them may underflow. */
  public static NdArray dirichlet(Supplier<RandomKey> key, Object alpha, long[] shape) {
    NdArray weights = vector(Arguments.float64(alpha, "alpha"), "alpha");
    Population gammas = Population.of(Distribution.DIRICHLET, weights);
    long[] whole = gammas.shapeFor(withLast(shape, weights.size()));
    NdArray logs = gammas.draw(key.get(), whole);
    if (weights.size() == 0) {
      return logs;
    }
    // The bounds leave zeros where every weight is 0.
    NdArray greatest = Nd.maximum(column(logs.max(-1)), -Double.MAX_VALUE);
    NdArray shares = logs.sub(greatest).mul(1 / Gammas.EXPONENT_SCALE).exp();
    return shares.div(Nd.maximum(column(total(shares)), 1));
  }

  public static NdArray multinomial(
      Supplier<RandomKey> key, Object trials, Object pvals, long[] shape) {
    NdArray given = Arguments.float64(pvals, "pvals");
    if (given.ndim() == 0 || given.shape(-1) == 0) {
      throw new IllegalArgumentException(
          "pvals needs a last axis with at least one probability, not shape "
              + Shapes.format(given.shape()));
    }
    NdArray counted = Parameter.count("n").convert(trials);
    boolean isFew =
        ArrayHandle.of(counted).constantBits().orElse(Long.MAX_VALUE) < Counts.FEW_TRIALS;
    NdArray n = Parameter.count("n").checked("multinomial", counted);
    NdArray leading =
        along(Parameter.probability("pvals").checked("multinomial", given), Index.to(-1));
    NdArray total =
        Parameter.within("the sum of pvals[:-1]", "<= 1", x -> x.gt(GREATEST_TOTAL))
            .checked("multinomial", total(leading));
    NdArray last = Nd.maximum(total.neg().add(1), 0);
    long[] batch = Population.shapeFor(Shapes.broadcast(n.shape(), total.shape()), shape);
    NdArray weights = Nd.concatenate(List.of(leading, column(last)), -1);
    return new Halving(Distribution.BINOMIAL, key.get(), batch, n, isFew).share(weights);
  }

  public static NdArray hypergeometric(
      Supplier<RandomKey> key, Object colors, long sample, long[] shape) {
    String name = "multivariate hypergeometric";
    NdArray given = vector(Arguments.array(colors), "colors");
    if (given.size() > 0 && !given.dtype().isInteger()) {
      throw new IllegalArgumentException("colors must be integers, not " + given.dtype());
    }
    Parameter each = Parameter.countUnder("colors", Distribution.URN_LIMIT);
    NdArray counts = each.checked(name, given.astype(DType.INT64));
    Parameter all = Parameter.countUnder("the sum of colors", Distribution.URN_LIMIT);
    NdArray total = all.checked(name, counts.sum());
    NdArray wanted = Parameter.count("nsample").checked(name, sample);
    NdArray rest = Parameter.count("sum(colors) - nsample").checked(name, total.sub(wanted));
    Shapes.check(shape, 1);
    RandomKey spent = key.get();
    if (counts.size() == 0) {
      return Nd.zeros(DType.INT64, withLast(shape, 0));
    }
    boolean isFew = sample < Counts.FEW_TRIALS;
    return new Halving(Distribution.HYPERGEOMETRIC, spent, shape, total.sub(rest), isFew)
        .share(counts);
  }

  /**
   * The sum of values from 0 to 1 along the last axis, with the same bits on every device. Each is
   * cut into two parts, on grids so coarse that no order of adding them rounds.
   */
  private static NdArray total(NdArray values) {
    double bound = 2.0 * (double) Long.highestOneBit(values.shape(-1));
    double lowBound = bound * bound * 0x1p-52;
    NdArray high = values.add(bound).sub(bound);
    NdArray low = values.sub(high).add(lowBound).sub(lowBound);
    return high.sum(-1).add(low.sum(-1));
  }

  static NdArray vector(NdArray array, String name) {
    if (array.ndim() != 1) {
      throw new IllegalArgumentException(
          name + " must have one axis, not shape " + Shapes.format(array.shape()));
    }
    return array;
  }

  static long[] withLast(long[] shape, long extent) {
    long[] longer = Arrays.copyOf(shape, shape.length + 1);
    longer[shape.length] = extent;
    return longer;
  }

  static NdArray along(NdArray array, Index last) {
    return array.slice(Index.ellipsis(), last);
  }

  static NdArray column(NdArray array) {
    return along(array, Index.newAxis());
  }
}
