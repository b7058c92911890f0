package dev.fuselage;

import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.shape.AxisMoves;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A polynomial that is fitted to points by least squares. For a matrix of values, each result has a
 * last axis with an entry for each of its columns.
 *
 * {@snippet :
 * NdArray x = Nd.arange(5);
 * PolynomialFit line = Nd.polyfitAll(x, x.mul(2).add(1), 1, null, null);
 * assert Nd.allclose(line.coefficients(), new double[] {2, 1}) && line.rank().toInt() == 2;
 * }
 */
public final class PolynomialFit {
  private final NdArray design;

  /** The lengths that the design's columns had. Making them equal improves its condition. */
  private final NdArray scales;

  private final Linalg.LeastSquares fit;
  private final double rcond;
  private final int seriesAxes;

  PolynomialFit(
      NdArray x, NdArray y, int degree, @Nullable NdArray weights, @Nullable Double rcond) {
    check(x, y, degree, weights);
    NdArray points = x.add(0.0);
    NdArray powers = Nd.vander(points, degree + 1L);
    NdArray values = y.add(0.0);
    this.seriesAxes = y.ndim() - 1;
    if (weights != null) {
      powers = powers.mul(weights.reshape(-1, 1));
      values = values.mul(AxisMoves.withTrailingAxes(weights, seriesAxes)).astype(values.dtype());
    }
    double epsilon = Nd.ones(points.dtype()).real().spacing().toDouble();
    this.rcond = rcond != null ? rcond : (double) x.size() * epsilon;
    this.scales = Nd.norm(powers, Axes.of(0));
    this.design = powers.div(scales);
    this.fit = Linalg.lstsq(design, values, this.rcond);
  }

  /** The coefficients, with the highest power first. */
  public NdArray coefficients() {
    return fit.solution().div(AxisMoves.withTrailingAxes(scales, seriesAxes));
  }

  /** The sum of the squared, weighted residuals, as {@link Linalg.LeastSquares#residuals} is. */
  public NdArray residuals() {
    return fit.residuals();
  }

  /** The rank of the scaled Vandermonde matrix. Under the degree plus 1, the fit is not unique. */
  public NdArray rank() {
    return fit.rank();
  }

  /** The singular values of that matrix. */
  public NdArray singularValues() {
    return fit.singularValues();
  }

  /** The share of the largest singular value, up to which others were taken as zero. */
  public double rcond() {
    return rcond;
  }

  /** The covariance of the coefficients, where the residuals tell how noisy the values are. */
  public NdArray covariance() {
    long freedom = design.shape(0) - design.shape(1);
    if (freedom <= 0) {
      throw new IllegalArgumentException(
          "a scaled covariance needs more points than the %d coefficients, not %d"
              .formatted(design.shape(1), design.shape(0)));
    }
    return unscaledCovariance().mul(residuals().div(freedom));
  }

  /** The same, where each weight is the reciprocal of a value's standard deviation. */
  public NdArray unscaledCovariance() {
    NdArray inverse = Linalg.inv(design.transpose().matmul(design));
    return AxisMoves.withTrailingAxes(inverse.div(Nd.outer(scales, scales)), seriesAxes);
  }

  /** All but the first are a {@code TypeError} in NumPy. */
  private static void check(NdArray x, NdArray y, int degree, @Nullable NdArray weights) {
    if (degree < 0) {
      throw new IllegalArgumentException("the degree cannot be negative: " + degree);
    }
    if (x.ndim() != 1 || x.size() == 0 || y.ndim() < 1 || y.ndim() > 2 || y.shape(0) != x.size()) {
      throw new DTypeException(
          "polyfit takes a vector of points and a value or a row for each, not shapes %s and %s"
              .formatted(Shapes.format(x.shape()), Shapes.format(y.shape())));
    }
    if (weights != null && !Arrays.equals(weights.shape(), x.shape())) {
      throw new DTypeException(
          "weights of shape %s do not suit %d points"
              .formatted(Shapes.format(weights.shape()), x.size()));
    }
  }
}
