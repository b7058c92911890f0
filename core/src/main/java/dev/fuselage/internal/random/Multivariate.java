package dev.fuselage.internal.random;

import dev.fuselage.Axes;
import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;

/** The distributions whose draw is a vector, which lies along a last axis. */
public final class Multivariate {
  /** NumPy's allowance for the rounding of probabilities. */
  private static final double GREATEST_TOTAL = 1 + 1e-12;

  private Multivariate() {}

  /** Gamma draws over their sum, by way of logarithms, since all of them may underflow. */
  public static NdArray dirichlet(RandomKey key, Object alpha, long[] shape) {
    NdArray weights = vector(Arguments.float64(alpha, "alpha"), "alpha");
    NdArray logs =
        Population.of(Distribution.DIRICHLET, weights).draw(key, withLast(shape, weights.size()));
    if (weights.size() == 0) {
      return logs;
    }
    // The bounds leave zeros where every weight is 0.
    Axes last = Axes.of(-1).keepDims();
    NdArray greatest = Nd.maximum(logs.max(last), -Double.MAX_VALUE);
    NdArray shares = logs.sub(greatest).mul(1 / Gammas.EXPONENT_SCALE).exp();
    return shares.div(Nd.maximum(shares.sum(last), 1));
  }

  public static NdArray multinomial(RandomKey key, Object trials, Object pvals, long[] shape) {
    NdArray given = Arguments.float64(pvals, "pvals");
    if (given.ndim() == 0 || given.shape(-1) == 0) {
      throw new IllegalArgumentException(
          "pvals needs a last axis with at least one probability, not shape "
              + Shapes.format(given.shape()));
    }
    NdArray n = Parameter.count("n").checked("multinomial", trials);
    NdArray leading =
        along(Parameter.probability("pvals").checked("multinomial", given), Index.to(-1));
    NdArray total =
        Parameter.within("the sum of pvals[:-1]", "<= 1", x -> x.gt(GREATEST_TOTAL))
            .checked("multinomial", leading.sum(-1));
    NdArray last = Nd.maximum(total.neg().add(1), 0);
    long[] batch = Population.shapeFor(Shapes.broadcast(n.shape(), total.shape()), shape);
    return distribute(
        key,
        column(n.broadcastTo(batch)),
        Nd.concatenate(List.of(leading, column(last)), -1),
        (count, left, right) ->
            Population.trusting(
                Distribution.BINOMIAL,
                count,
                left.div(Nd.maximum(left.add(right), Double.MIN_VALUE))));
  }

  public static NdArray hypergeometric(RandomKey key, Object colors, long sample, long[] shape) {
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
    if (counts.size() == 0) {
      return Nd.zeros(DType.INT64, withLast(shape, 0));
    }
    return distribute(
        key,
        total.sub(rest).broadcastTo(withLast(shape, 1)),
        counts,
        (count, left, right) ->
            Population.trusting(Distribution.HYPERGEOMETRIC, left, right, count));
  }

  /** How many of {@code count} fall to the left of two weights. */
  @FunctionalInterface
  private interface Split {
    Population of(NdArray count, NdArray left, NdArray right);
  }

  /**
   * Shares each total among pairs of neighbouring categories, and then within each pair. So there
   * are as many steps as halvings, and each draws from a child of the key.
   */
  private static NdArray distribute(RandomKey key, NdArray totals, NdArray weights, Split split) {
    long width = weights.shape(-1);
    if (width == 1) {
      return totals.copy();
    }
    NdArray even =
        width % 2 == 0
            ? weights
            : Nd.concatenate(List.of(weights, Nd.zerosLike(along(weights, Index.to(1)))), -1);
    NdArray left = along(even, Index.all().step(2));
    NdArray right = along(even, Index.from(1).step(2));
    NdArray pairs = distribute(key, totals, left.add(right), split);
    NdArray lefts = split.of(pairs, left, right).draw(key.split(width), pairs.shape());
    long[] shape = pairs.shape().clone();
    shape[shape.length - 1] = even.shape(-1);
    NdArray both = Nd.stack(List.of(lefts, pairs.sub(lefts)), -1).reshape(shape);
    return width % 2 == 0 ? both : along(both, Index.to(width)).copy();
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

  private static NdArray along(NdArray array, Index last) {
    return array.slice(Index.ellipsis(), last);
  }

  private static NdArray column(NdArray array) {
    return along(array, Index.newAxis());
  }
}
