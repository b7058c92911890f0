package dev.fuselage.internal.ops.product;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.ComplexParts;
import dev.fuselage.type.DType;

/** How variables, one in each row, vary together. */
public final class Covariances {
  private Covariances() {}

  public static NdArray cov(NdArray variables, double ddof) {
    if (variables.ndim() > 2) {
      throw new IllegalArgumentException(
          "the variables must be the rows of a matrix, unlike shape "
              + Shapes.format(variables.shape()));
    }
    NdArray rows =
        (variables.ndim() == 2 ? variables : variables.reshape(1, variables.size()))
            .astype(Nd.resultType(variables, DType.FLOAT64));
    NdArray centred = rows.sub(rows.mean(Axes.of(1).keepDims()));
    return centred
        .matmul(centred.transpose().conj())
        .mul(1 / Math.max(rows.shape(1) - ddof, 0))
        .squeeze();
  }

  public static NdArray corrcoef(NdArray variables) {
    NdArray covariance = cov(variables, 1);
    if (covariance.ndim() == 0) {
      return covariance.div(covariance);
    }
    NdArray deviations = covariance.diagonal().real().sqrt();
    NdArray ratios = covariance.div(deviations.reshape(-1, 1)).div(deviations);
    return ComplexParts.map(ratios, part -> part.clip(-1, 1));
  }
}
