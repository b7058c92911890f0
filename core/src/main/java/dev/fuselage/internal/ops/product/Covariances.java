package dev.fuselage.internal.ops.product;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.ComplexParts;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.type.DType;
import org.jspecify.annotations.Nullable;

/** How variables, one in each row, vary together. */
public final class Covariances {
  private Covariances() {}

  public static NdArray cov(
      NdArray variables, double ddof, @Nullable NdArray counts, @Nullable NdArray weights) {
    if (variables.ndim() > 2) {
      throw new IllegalArgumentException(
          "the variables must be the rows of a matrix, unlike shape "
              + Shapes.format(variables.shape()));
    }
    NdArray rows =
        (variables.ndim() == 2 ? variables : variables.reshape(1, variables.size()))
            .astype(Nd.resultType(variables, DType.FLOAT64));
    if (counts != null || weights != null) {
      return weighted(rows, ddof, checked(counts, rows, true), checked(weights, rows, false));
    }
    NdArray centred = rows.sub(rows.mean(Axes.of(1).keepDims()));
    return centred
        .matmul(centred.transpose().conj())
        .mul(1 / Math.max(rows.shape(1) - ddof, 0))
        .squeeze();
  }

  private static NdArray weighted(NdArray rows, double ddof, NdArray counts, NdArray weights) {
    NdArray shares = counts.mul(weights);
    NdArray total = shares.sum();
    NdArray centred = rows.sub(rows.mul(shares).sum(Axes.of(1).keepDims()).div(total));
    NdArray freedom = total.sub(shares.mul(weights).sum().mul(ddof).div(total)).maximum(0);
    return centred.matmul(centred.mul(shares).transpose().conj()).div(freedom).squeeze();
  }

  private static NdArray checked(@Nullable NdArray given, NdArray rows, boolean areCounts) {
    NdArray weights = given == null ? Nd.ones(rows.shape(1)) : Arguments.float64(given, "weights");
    if (weights.ndim() != 1 || weights.size() != rows.shape(1)) {
      throw new IllegalArgumentException(
          "weights of shape %s do not suit %d observations"
              .formatted(Shapes.format(weights.shape()), rows.shape(1)));
    }
    if (!ArrayHandle.of(weights).isSymbolic()) {
      if (areCounts && !Nd.arrayEqual(weights, weights.rint())) {
        throw new DTypeException("the frequencies of observations must be whole numbers");
      }
      if (weights.less(0).any().toBoolean()) {
        throw new IllegalArgumentException("the weight of an observation cannot be negative");
      }
    }
    return weights;
  }

  public static NdArray corrcoef(NdArray variables) {
    NdArray covariance = cov(variables, 1, null, null);
    if (covariance.ndim() == 0) {
      return covariance.div(covariance);
    }
    NdArray deviations = covariance.diagonal().real().sqrt();
    NdArray ratios = covariance.div(deviations.reshape(-1, 1)).div(deviations);
    return ComplexParts.map(ratios, part -> part.clip(-1, 1));
  }
}
