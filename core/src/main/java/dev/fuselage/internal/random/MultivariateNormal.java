package dev.fuselage.internal.random;

import dev.fuselage.Linalg;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Arguments;
import java.util.Arrays;
import java.util.List;

/**
 * Correlated normal draws: independent ones, times the symmetric square root of the correlations,
 * times the deviations. Unlike other factors that root is unique, so a seed's draws do not depend
 * on the order or the signs of eigenvectors, and it exists for a singular matrix too.
 */
public final class MultivariateNormal {
  /**
   * A variance under this share of the greatest may be mere rounding, so it is no unit of scale.
   */
  private static final double LEAST_SCALE = 0x1p-26;

  /** How many times a draw can be differentiated in its covariance. */
  private static final int EXACT_ORDERS = 2;

  private static final Rule SEMIDEFINITE =
      new Rule(
          new Rule.Refusal(
              Rule.Fault.MATRIX,
              "a covariance must be symmetric and positive semi-definite, but this one is off by "),
          List::getFirst,
          x -> x.getFirst().ne(0));

  private final NdArray mean;

  /** Its transpose times itself is the covariance. */
  private final NdArray factor;

  private MultivariateNormal(NdArray mean, NdArray factor) {
    this.mean = mean;
    this.factor = factor;
  }

  public static MultivariateNormal of(Object mean, Object covariance) {
    NdArray centre = Multivariate.vector(Arguments.float64(mean, "the mean"), "the mean");
    NdArray given = Arguments.array(covariance);
    long size = centre.size();
    if (size == 0 || !Arrays.equals(given.shape(), new long[] {size, size})) {
      throw new IllegalArgumentException(
          "a mean of length "
              + size
              + " needs a square covariance of that side, from 1 up, not one of shape "
              + Shapes.format(given.shape()));
    }
    NdArray matrix = Arguments.float64(given, "the covariance");
    NdArray factor = factorOf(matrix);
    NdArray misfit = SEMIDEFINITE.checked(misfit(factor, matrix, Choices.tolerance(given.dtype())));
    // The misfit is 0, but a traced check runs only if its result is used.
    return new MultivariateNormal(centre, factor.add(misfit));
  }

  public NdArray draw(RandomKey key, long[] shape) {
    long[] whole = Multivariate.withLast(shape, mean.size());
    Shapes.check(whole, Double.BYTES);
    NdArray rows = key.standardNormal(Shapes.size(shape), mean.size());
    return Nd.matmul(rows, factor).add(mean).reshape(whole);
  }

  private static NdArray factorOf(NdArray covariance) {
    NdArray variances = covariance.diagonal();
    NdArray least = Nd.maximum(covariance.abs().max().mul(LEAST_SCALE), Double.MIN_NORMAL);
    NdArray scales = Nd.maximum(variances, least).sqrt();
    NdArray correlations = covariance.div(Nd.outer(scales, scales));
    Linalg.Eigen eigen = Linalg.eigh(correlations.stopGradient());
    // The root of an eigenvalue that is only rounding would move draws 1e-8 off their subspace.
    NdArray noise = eigen.values().max().mul(variances.size() * 0x1p-51);
    NdArray roots = Nd.where(eigen.values().greater(noise), eigen.values().sqrt(), 0);
    NdArray left = eigen.vectors().mul(roots);
    if (ArrayHandle.of(covariance).isSymbolic()) {
      left = left.add(eigen.vectors().matmul(changeOfRoot(correlations, eigen.vectors(), roots)));
    }
    return Nd.matmul(left, eigen.vectors().transpose()).mul(scales);
  }

  /**
   * Zeros that have the root's derivatives, in the basis of the eigenvectors. Those of the vectors
   * themselves do not exist where two eigenvalues meet, as in the identity. A change E moves the
   * root R by the X with {@code RX + XR + XX = E}, and each pass towards that X gains one order.
   */
  private static NdArray changeOfRoot(NdArray matrix, NdArray vectors, NdArray roots) {
    NdArray moved = matrix.sub(matrix.stopGradient());
    NdArray change =
        vectors.transpose().matmul(moved.add(moved.transpose()).mul(0.5)).matmul(vectors);
    NdArray sums = Multivariate.column(roots).add(roots);
    NdArray shares = Nd.where(sums.greater(0), sums.reciprocal(), 0);
    NdArray root = change.mul(shares);
    for (int order = 1; order < EXACT_ORDERS; order++) {
      root = change.sub(root.matmul(root)).mul(shares);
    }
    return Unyielding.past(EXACT_ORDERS, root, "a multivariate normal draw, in its covariance,");
  }

  /** The greatest error in the covariance that a factor gives, of those that exceed rounding. */
  private static NdArray misfit(NdArray factor, NdArray covariance, double tolerance) {
    NdArray deviations = covariance.diagonal().abs().sqrt();
    NdArray size = Nd.outer(deviations, deviations).add(Nd.minimum(covariance.abs().max(), 1));
    NdArray errors = Nd.matmul(factor.transpose(), factor).sub(covariance).abs();
    return Nd.where(errors.lessEqual(size.mul(tolerance)), 0.0, errors).max();
  }
}
