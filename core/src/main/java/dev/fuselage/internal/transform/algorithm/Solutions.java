package dev.fuselage.internal.transform.algorithm;

import static dev.fuselage.internal.ops.linalg.MatrixCall.adjoint;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.ops.linalg.Systems;
import dev.fuselage.internal.ops.shape.Diagonals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The X of AX = B, which moves by the solution for dB - dA X. */
record Solutions(NdArray a, NdArray x, Part part, boolean isMasked) implements Derivative.TwoWay {
  /** What is read of A. */
  enum Part {
    ALL,
    LOWER,
    UPPER;

    NdArray of(NdArray matrices) {
      return this == ALL ? matrices : Diagonals.triangle(matrices, 0, this == LOWER);
    }

    NdArray solve(NdArray a, NdArray b, boolean isTransposed) {
      return this == ALL
          ? Systems.solve(a, b)
          : Systems.solveTriangular(a, b, (this == LOWER) != isTransposed);
    }
  }

  @Override
  public List<@Nullable NdArray> tangents(List<@Nullable NdArray> ofOperands) {
    NdArray shift = Linear.map(ofOperands.get(0), da -> part.of(da).matmul(x).neg());
    return Linear.listOf(part.solve(a, Linear.sum(ofOperands.get(1), shift), false));
  }

  @Override
  public List<@Nullable NdArray> cotangents(List<@Nullable NdArray> ofResults) {
    NdArray ofB = part.solve(adjoint(a), Linear.only(ofResults), true);
    // A right-hand side that a selection has passed over may hold anything.
    NdArray used =
        isMasked
            ? Nd.where(ofB.notEqual(0).any(Axes.of(-2).keepDims()).logicalOr(x.isfinite()), x, 0)
            : x;
    // An outer product is a map, which fuses.
    NdArray ofA = x.shape(-1) == 1 ? ofB.neg().mul(adjoint(used)) : ofB.neg().matmul(adjoint(used));
    return Linear.listOf(part.of(ofA), ofB);
  }
}
